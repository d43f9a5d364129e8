//! How `judge test` classifies its operands. Status 0 must mean that the user's programs were
//! judged on the user's data.

use crate::support::{list_inputs, parse_json_field, CommandOutput, TempDir};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

const AMBIGUITY_MESSAGE: &str = "is ambiguous: it contains both source files and test cases";
const SHADOWING_MESSAGE: &str =
    "hanoi means the problem; for the directory of that name, add ./hanoi";
/// Fails every stored case, but passes the student's own `in.txt`.
const WRONG_SOURCE: &str = "#include <stdio.h>\nint main() { puts(\"wrong\"); }";

/// Writes two submissions, one with a leftover input and output, and one test case for `hanoi`.
fn write_fixture(temp_dir: &TempDir) {
    temp_dir.write("class/a/hanoi.c", WRONG_SOURCE);
    temp_dir.write("class/a/in.txt", "1\n");
    temp_dir.write("class/a/out.txt", "wrong\n");
    temp_dir.write("class/b/hanoi.c", WRONG_SOURCE);
    temp_dir.write("data/1.in", "1\n");
    temp_dir.write("data/1.out", "Move sheet 1 from A to C\n");
    temp_dir.write("wrong.c", WRONG_SOURCE);
    temp_dir.write("notes.txt", "");
    fs::create_dir(temp_dir.path.join("empty")).unwrap();
}

fn create_project_fixture() -> TempDir {
    let project = TempDir::with_project();
    write_fixture(&project);
    project
}

/// Runs `judge test` with the space-separated `args`.
fn run_test(temp_dir: &TempDir, args: &str) -> CommandOutput {
    temp_dir.run_judge(&Vec::from_iter(["test"].into_iter().chain(args.split(' '))))
}

/// Runs `judge test --json ARGS`, and returns "PROGRAM CASE VERDICT" for each record.
fn list_records(temp_dir: &TempDir, args: &str) -> Vec<String> {
    let output = run_test(temp_dir, &format!("--json {args}"));
    let fields = ["program", "case", "verdict"].map(|name| parse_json_field(&output, name));
    let format_record =
        |index: usize| format!("{} {} {}", fields[0][index], fields[1][index], fields[2][index]);
    (0..fields[0].len()).map(format_record).collect()
}

/// Runs the shell command that follows `label` in `text`.
fn run_suggested_command(temp_dir: &TempDir, text: &str, label: &str) -> CommandOutput {
    let command = text.lines().find_map(|line| line.trim().strip_prefix(label)).expect(text);
    let mut shell = Command::new("bash");
    shell.args(["-c", command]).current_dir(&temp_dir.path).env_remove("CARGO_MANIFEST_DIR");
    shell.output().unwrap().into()
}

/// Checks that `args`, in both orders and with `--json`, give status 2, `message` and no verdict.
#[track_caller]
fn assert_rejected(temp_dir: &TempDir, args: &[&str], message: &str) {
    let reversed: Vec<&str> = args.iter().rev().copied().collect();
    for args in [args.join(" "), reversed.join(" "), args.join(" ") + " --json"] {
        let output = run_test(temp_dir, &args);
        assert_eq!((output.status, output.stdout.as_str()), (2, ""), "{args}");
        assert!(output.stderr.contains(message), "{args}: {}", output.stderr);
    }
}

#[test]
fn rejects_a_directory_with_both_sources_and_cases() {
    let project = create_project_fixture();
    for args in [
        &["class"][..],
        &["hanoi", "class"],
        &["src/bin/hanoi.rs", "class"],
        &["hanoi", "wrong.c", "class"],
        &["class", "data"],
        &["wrong.c", "class", "data"],
        &["wrong.c", "class", "--cases data"],
        &["wrong.c", "class", "class/a"],
        // The expansions of `class/*` and `class/*/*`.
        &["class/a", "class/b"],
        &["hanoi", "class/a", "class/b"],
        &["hanoi", "class/a/hanoi.c", "class/a/in.txt", "class/a/out.txt", "class/b/hanoi.c"],
        &["data", "class/a/hanoi.c", "class/a/in.txt", "class/a/out.txt"],
    ] {
        assert_rejected(&project, args, AMBIGUITY_MESSAGE);
    }
}

#[test]
fn suggested_commands_resolve_the_ambiguity() {
    let project = create_project_fixture();
    for operands in
        ["hanoi wrong.c class/a", "hanoi class/a/hanoi.c class/a/in.txt class/a/out.txt"]
    {
        let message =
            run_test(&project, &format!("--json {operands}")).assert_output(2, &[]).stderr;
        let output = run_suggested_command(&project, &message, "to judge its source files:");
        output.assert_output(1, &[r#""program":"class/a/hanoi.c","case":"cases/1.in""#]);
        let output = run_suggested_command(&project, &message, "to use its test cases:");
        assert_eq!(parse_json_field(&output.assert_output(0, &[]), "case"), ["class/a/in.txt"]);
    }
}

#[test]
fn submissions_option_judges_every_source_on_the_stored_cases() {
    let temp_dir = TempDir::new();
    write_fixture(&temp_dir);
    let suggestions =
        ["run_cases.sh hanoi --submissions class\n", "run_cases.sh hanoi --cases class\n"];
    temp_dir.run_cases(&["hanoi", "class"]).assert_output(2, &suggestions);
    let totals = format!("\n0 passed, {} failed", 2 * list_inputs("hanoi").len());
    let output = temp_dir.run_cases(&["hanoi", "--submissions", "class"]);
    output.assert_output(1, &["FAIL class/a/hanoi.c", "FAIL class/b/hanoi.c", &totals]);
}

#[test]
fn an_ambiguous_directory_is_data_if_nothing_else_has_cases() {
    let project = create_project_fixture();
    for (args, expected) in [
        ("wrong.c class", "wrong.c class/a/in.txt AC"),
        ("class -c cat", "cat class/a/in.txt WA"),
        ("--submissions class/b class/a", "class/b/hanoi.c class/a/in.txt AC"),
        ("hanoi wrong.c --cases class", "wrong.c class/a/in.txt AC"),
        ("hanoi class/a/hanoi.c class/a/in.txt", "class/a/hanoi.c class/a/in.txt AC"),
        ("class/a/hanoi.c class/a/in.txt class/a/out.txt", "class/a/hanoi.c class/a/in.txt AC"),
    ] {
        assert_eq!(list_records(&project, args), [expected], "{args}");
    }
    for path in ["problem.yaml", "data/secret/1.in", "data/secret/1.ans", "submissions/a.c"] {
        project.write(&format!("package/{path}"), "wrong\n");
    }
    let expected = ["class/b/hanoi.c package/data/secret/1.in AC"];
    assert_eq!(list_records(&project, "class/b package"), expected);
}

#[test]
fn stored_cases_may_contain_a_generator() {
    let project = create_project_fixture();
    project.write("cases/hanoi/generator.c", WRONG_SOURCE);
    project.write("cases/hanoi/2.in", "1\n");
    project.write("cases/hanoi/2.out", "Move sheet 1 from A to C\n");
    project.write("cases/options", "-t 10");
    for args in ["cases/hanoi", "hanoi cases/hanoi", "./cases/hanoi/ cases/options"] {
        run_test(&project, args).assert_output(0, &["1 of 1  src/bin/hanoi.rs\n"]);
    }
    run_test(&project, "cases").assert_output(0, &["2 of 2  src/bin/hanoi.rs\n"]);
    assert_eq!(
        list_records(&project, "hanoi wrong.c cases/hanoi"),
        ["wrong.c cases/hanoi/2.in WA"]
    );

    project.write("data/generator.c", WRONG_SOURCE);
    assert_rejected(&project, &["hanoi", "data"], AMBIGUITY_MESSAGE);
    run_test(&project, "hanoi --cases data").assert_output(0, &["1 of 1  src/bin/hanoi.rs\n"]);
}

#[test]
fn rejects_an_unrecognized_operand_that_may_be_the_program_or_the_data() {
    let project = create_project_fixture();
    fs::set_permissions(project.write("a.out", ""), fs::Permissions::from_mode(0o755)).unwrap();
    project.write("mine.cp", "");
    project.write("data.zip", "");
    project.write("archives/homework.zip", "");
    for path in ["./a.out", "mine.cp", "data.zip", "notes.txt", "empty", "archives"] {
        let message = format!("judge: {path} ");
        assert_rejected(&project, &["hanoi", path, "data"], &message);
        assert_rejected(&project, &["hanoi", path, "--cases data"], &message);
        assert_rejected(&project, &["hanoi", "wrong.c", path], &message);
        assert_rejected(&project, &["hanoi", "class/b", path], &message);
    }
    for args in ["wrong.c notes.txt data", "hanoi wrong.c class/b notes.txt"] {
        let output = run_test(&project, &format!("--json {args}")).assert_output(1, &[]);
        assert_eq!(output.stderr, "judge: ignored unrecognized paths: notes.txt\n");
    }
}

#[test]
fn rejects_invalid_values_of_submissions_and_cases() {
    let project = create_project_fixture();
    for (option, message) in [
        ("--submissions empty", "no source files in empty"),
        ("--submissions data", "no source files in data"),
        ("--submissions wrong.c", "wrong.c is not a directory"),
        ("--submissions missing", "missing is not a directory"),
        ("--submissions=", " is not a directory"),
        ("--cases wrong.c", "no test cases in wrong.c"),
        ("--cases class/b", "no test cases in class/b"),
        ("--cases empty", "no test cases in empty"),
        ("--cases hanoi", "give its name without --cases"),
        ("--cases=", "no such file or directory"),
    ] {
        assert_rejected(&project, &["hanoi", option], message);
        assert_rejected(&project, &["wrong.c", option, "data"], message);
    }
    assert_rejected(&project, &["--submissions class"], "name a problem or a path");
}

#[test]
fn a_repeated_problem_name_means_the_path() {
    let project = create_project_fixture();
    assert_eq!(list_records(&project, "hanoi hanoi wrong.c"), ["wrong.c cases/1.in WA"]);
    project.write("hanoi/main.c", WRONG_SOURCE);
    for args in ["hanoi hanoi", "hanoi ./hanoi", "hanoi hanoi/main.c"] {
        let output = run_test(&project, &format!("--json {args}"));
        let output = output.assert_output(1, &["hanoi/main.c"]);
        assert!(!output.stderr.contains(SHADOWING_MESSAGE), "{args}");
    }
    run_test(&project, "hanoi -c true").assert_output(1, &[SHADOWING_MESSAGE]);

    // The name of a compiled program.
    fs::remove_dir_all(project.path.join("hanoi")).unwrap();
    project.write("hanoi", "");
    assert_rejected(&project, &["hanoi", "hanoi"], "hanoi is neither a test case nor");
}

#[test]
fn a_solution_named_by_its_path_is_judged_beside_other_programs() {
    let project = create_project_fixture();
    let expected = ["src/bin/hanoi.rs cases/1.in AC", "wrong.c cases/1.in WA"];
    assert_eq!(list_records(&project, "src/bin/hanoi.rs wrong.c"), expected);
    assert_eq!(list_records(&project, "src/bin"), ["hanoi cases/1.in AC"]);
}

#[test]
fn summary_names_the_only_program_and_its_rerun_command_works() {
    let project = create_project_fixture();
    for (args, program, input) in [
        ("hanoi class/b", "class/b/hanoi.c", "cases/1.in"),
        ("--submissions class/a --cases data", "class/a/hanoi.c", "data/1.in"),
        ("hanoi -c true --cases class", "true", "class/a/in.txt"),
    ] {
        let expected = [format!("WA   {input}\n"), format!("0 of 1  {program}\n")];
        let expected = [expected[0].as_str(), expected[1].as_str()];
        let report = run_test(&project, args).assert_output(1, &expected).stdout;
        run_suggested_command(&project, &report, "rerun:").assert_output(1, &expected);
    }
}

#[test]
fn own_solution_is_not_judged_instead_of_an_unsupported_program() {
    for (name, contents, is_program) in [
        ("a.go", "", true),
        ("homework.zip", "", true),
        ("a.c.txt", "", true),
        ("sub/solve", "#!/bin/sh", true),
        ("notes.txt", "", false),
        ("problem.conf", "", false),
    ] {
        let temp_dir = TempDir::new();
        temp_dir.write("student/in.txt", "1\n");
        temp_dir.write("student/out.txt", "Move sheet 1 from A to C\n");
        temp_dir.write(&format!("student/{name}"), contents);
        let output = temp_dir.run_cases(&["hanoi", "student"]);
        if is_program {
            output.assert_output(2, &[&format!("{name} may be a program"), "--cases"]);
        } else {
            output.assert_output(0, &["1 passed"]);
        }
        temp_dir.run_cases(&["hanoi", "--cases", "student"]).assert_output(0, &["1 passed"]);
    }
}
