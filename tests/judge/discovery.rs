//! Discovery of test cases and problems.

use crate::support::{
    get_binary_path, list_builtin_problems, list_inputs, parse_json_field, project_root,
    skip_if_missing, CommandOutput, TempDir,
};
use std::fs;
use std::process::Command;

#[test]
fn cases_are_found_in_natural_order() {
    let temp_dir = TempDir::new();
    let expected_names =
        ["1.in", "2.IN", "10.in", "a 汉.in", "sample/2.in", "secret/g2/1.in", "secret/g10/1.in"];
    for (input, extension) in expected_names.iter().zip(["out", "ANS", "Out", "ans"].iter().cycle())
    {
        fs::write(temp_dir.write(&format!("data/{input}"), "").with_extension(extension), "")
            .unwrap();
    }
    for ignored_name in
        [".3.in", "3.in~", "3.in.bak", "#3.in#", ".git/3.in", "old~/3.in", "notes.txt"]
    {
        temp_dir.write(&format!("data/{ignored_name}"), "");
    }
    fs::copy("/bin/sh", temp_dir.path.join("data/a.out")).unwrap();
    std::os::unix::fs::symlink("..", temp_dir.path.join("data/sample/loop")).unwrap();
    for job_count in ["1", "5"] {
        let output =
            temp_dir.judge_command("cat", &["--json", "-j", job_count]).assert_output(0, &[]);
        assert_eq!(
            parse_json_field(&output, "case"),
            expected_names.map(|name| format!("data/{name}"))
        );
    }
}

#[test]
fn finds_every_naming_layout_in_one_directory() {
    let pairs = [
        ("01", "01.a"),
        ("in_1.in", "in_1.ans"),
        ("out_1.in", "out_1.out"),
        ("task.in.1a", "task.out.1a"),
        ("test_input_001.txt", "test_output_001.txt"),
        ("Input/Input1.TXT", "Output/Output1.txt"),
        ("atcoder/in/max_in_row", "atcoder/out/max_in_row"),
        ("atcoder/in/sample.in", "atcoder/out/sample.in"),
        ("hacker/input/input00.txt", "hacker/output/output00.txt"),
        ("in/old.in", "in/old.out"),
        ("pairs/in/zoom_in.txt", "pairs/out/zoom_in.txt"),
        ("pairs/in/zoom_out.txt", "pairs/out/zoom_out.txt"),
        ("poi/in/main1.in", "poi/out/main1.out"),
    ];
    let temp_dir = TempDir::new();
    for (input, expected_output) in pairs {
        temp_dir.write(&format!("data/{input}"), input);
        temp_dir.write(&format!("data/{expected_output}"), input);
    }
    for unrelated_file in
        ["README", "atcoder/in/README.md", "input.txt", "input_gen2.py", "in/notes.txt"]
    {
        temp_dir.write(&format!("data/{unrelated_file}"), "");
    }
    let inputs = pairs.map(|pair| format!("data/{}", pair.0));
    assert_eq!(
        parse_json_field(&temp_dir.judge_command("cat", &["--json"]).assert_output(0, &[]), "case"),
        inputs
    );
    for input in &inputs {
        temp_dir.run_judge(&["test", "-c", "cat", input]).assert_output(0, &["1 passed"]);
    }
}

#[test]
fn rejects_unpaired_case_files() {
    for (files, message) in [
        (&["notes.txt"][..], "data contains no test case"),
        (
            &["1.in", "1.out", "2.in"],
            "data/2.in has no expected-output file; looked for data/2.out, ",
        ),
        (&["01", "01.a", "02"], "data/02 has no expected-output file; looked for data/02.a"),
        (
            &["in/a", "out/a", "in/b"],
            "data/in/b has no expected-output file; looked for data/out/b",
        ),
        (&["1.in", "1.out", "test_input_2.txt"], "looked for data/test_output_2.txt"),
        (&["1.in", "1.out", "deep/2.ans"], "data/deep/2.ans has no input"),
        (&["1.in", "1.out", "1.ans"], "are both expected outputs of one input"),
        (
            &["input/input1", "output/input1", "output/output1"],
            "are both expected outputs of one input",
        ),
        (
            &["1/input.txt", "1/output.txt", "2/input.txt"],
            "data/2/input.txt has no expected-output file",
        ),
        (&["1/input.txt", "1/output.txt", "2/output.txt"], "data/2/output.txt has no input"),
        (
            &["a/in/1.txt", "a/out/1.txt", "b/in/1.txt"],
            "data/b/in/1.txt has no expected-output file",
        ),
        (&["01", "01.a", "02.a"], "data/02.a has no input"),
        (&["t9", "t9.a", "t10"], "data/t10 has no expected-output file"),
        (&["in/1.txt", "out/1.txt", "out/2.txt"], "data/out/2.txt has no input"),
        (&["in/small", "out/small", "out/large"], "data/out/large has no input"),
        (&["t.in.1a", "t.out.1a", "t.out.2b"], "data/t.out.2b has no input"),
    ] {
        let temp_dir = TempDir::new();
        files.iter().for_each(|file| drop(temp_dir.write(&format!("data/{file}"), "")));
        temp_dir.judge_command("cat", &[]).assert_output(2, &[message]);
    }
    let temp_dir = TempDir::with_case("", "");
    temp_dir.run_judge(&["test", "-c", "cat"]).assert_output(2, &["name a problem or a path"]);
    temp_dir
        .run_judge(&["test", "-c", "cat", "gone"])
        .assert_output(2, &["no such problem or path: gone"]);
    temp_dir.run_judge(&["test"]).assert_output(2, &["needs the project's checkout"]);
}

#[test]
fn unrelated_files_are_not_unpaired_cases() {
    for files in [
        ["in/1.txt", "out/1.txt", "notes.txt", "out/notes.txt"],
        ["1/input.txt", "1/output.txt", "notes.txt", "1/notes.txt"],
        ["01", "01.a", "notes2", "libtest.a"],
    ] {
        let temp_dir = TempDir::new();
        files.iter().for_each(|file| drop(temp_dir.write(&format!("data/{file}"), "")));
        temp_dir.judge_command("cat", &[]).assert_output(0, &["\n1 passed"]);
    }
}

#[test]
fn duplicate_case_paths_run_once() {
    let temp_dir = TempDir::with_case("", "");
    temp_dir.write("polygon/01", "");
    temp_dir.write("polygon/01.a", "");
    for paths in [
        &["data/1.in", "data/1.out"][..],
        &["data/1.out"],
        &["data", "./data/1.out", "data/../data/1.in", "data/"],
        &["polygon/01", "polygon/01.a"],
    ] {
        temp_dir
            .run_judge(&[&["test", "-c", "cat"], paths].concat())
            .assert_output(0, &["\n1 passed"]);
    }
}

#[test]
fn symlinked_directories_are_visited_once() {
    let temp_dir = TempDir::new();
    for source in 1..=12 {
        temp_dir.write(&format!("data/{source}/a.in"), "");
        temp_dir.write(&format!("data/{source}/a.out"), "");
        for target in 1..=12 {
            let link = temp_dir.path.join(format!("data/{source}/to{target}"));
            std::os::unix::fs::symlink(format!("../{target}"), link).unwrap();
        }
    }
    let cases: Vec<String> = (1..=12).map(|name| format!("data/{name}/a.in")).collect();
    assert_eq!(
        parse_json_field(&temp_dir.judge_command("cat", &["--json"]).assert_output(0, &[]), "case"),
        cases
    );
}

#[test]
fn invalid_project_exits_with_status_2() {
    let temp_dir = TempDir::with_project();
    temp_dir.run_judge(&["test", "hanio"]).assert_output(2, &["did you mean hanoi?"]);
    temp_dir.write("cases/orphan/1.in", "");
    temp_dir.write("cases/orphan/1.out", "");
    temp_dir.run_judge(&["test"]).assert_output(2, &["cases/orphan: no such problem: orphan"]);
    temp_dir.write("src/bin/orphan.rs", "fn main() { missing() }");
    temp_dir.run_judge(&["test", "orphan"]).assert_output(2, &["the build failed", "missing"]);
    temp_dir.run_judge(&["test", "hanoi"]).assert_output(0, &["1 passed"]);
    temp_dir.write("src/bin/bare.rs", "fn main() {}");
    temp_dir.run_judge(&["test"]).assert_output(2, &["the problem bare has no test cases"]);

    temp_dir.write("src/lib.rs", "broken");
    run_script(&temp_dir, &[]).assert_output(2, &["the build failed"]);
    let old_rustc = temp_dir.write("rustc", "#!/bin/sh\necho 'rustc 1.70.0'");
    fs::set_permissions(&old_rustc, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let stderr = run_script(&temp_dir, &[("RUSTC", old_rustc.to_str().unwrap())])
        .assert_output(2, &[])
        .stderr;
    assert_eq!(stderr, "run_cases.sh: this needs Rust 1.75 or later, and you have 1.70\n");
}

/// Runs the copy of `run_cases.sh` in `temp_dir`, with the environment variables `variables`.
fn run_script(temp_dir: &TempDir, variables: &[(&str, &str)]) -> CommandOutput {
    let mut command = Command::new(temp_dir.path.join("run_cases.sh"));
    command.env_remove("CARGO_TARGET_DIR").envs(variables.iter().copied()).output().unwrap().into()
}

#[test]
fn runs_the_executable_that_cargo_reports() {
    let workspace = TempDir::new();
    let project = TempDir::with_project();
    workspace.write("Cargo.toml", "[workspace]");
    let nested_project = TempDir { path: workspace.path.join("a \"quoted\" name") };
    fs::rename(&project.path, &nested_project.path).unwrap();
    nested_project.run_judge(&["test"]).assert_output(0, &["1 passed"]);

    nested_project.write("src/bin/hanoi.rs", "fn main() {}");
    let version = CommandOutput::from(Command::new("rustc").arg("-vV").output().unwrap()).stdout;
    let host = version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap();
    run_script(&nested_project, &[("CARGO_BUILD_TARGET", host)])
        .assert_output(1, &["0 passed, 1 failed"]);
}

#[test]
#[cfg(target_os = "linux")]
fn script_builds_only_a_changed_judge_and_announces_that_on_a_terminal() {
    const ANNOUNCEMENT: &str = "building the judge";
    if skip_if_missing("script") {
        return;
    }
    let project = TempDir::with_project();
    let write_judge = |text: &str| {
        project.write("src/judge/main.rs", format!("fn main() {{ println!({text:?}); }}"))
    };
    let run_on_terminal = || {
        let mut command = Command::new("script");
        command.args(["-qec", "./run_cases.sh", "/dev/null"]).current_dir(&project.path);
        CommandOutput::from(command.env_remove("CARGO_TARGET_DIR").output().unwrap())
    };
    write_judge("first");
    assert_eq!(
        run_on_terminal().assert_output(0, &[ANNOUNCEMENT, "first"]).stdout.lines().count(),
        2
    );
    run_on_terminal().assert_output(0, &["first"]).assert_stdout_excludes(&[ANNOUNCEMENT]);
    write_judge("second");
    assert_eq!(run_script(&project, &[]).assert_output(0, &["second"]).stderr, "");
    project.write("src/judge/main.rs", "mistake");
    run_script(&project, &[]).assert_output(2, &["mistake", "the build failed"]);
}

#[test]
fn run_cases_selects_cases_from_any_working_directory() {
    let temp_dir = TempDir::with_case("100 2\n", "14\n");
    let format_summary = |problems: &[&str]| {
        format!(
            "\n{} passed, 0 failed\n",
            problems.iter().map(|problem| list_inputs(problem).len()).sum::<usize>()
        )
    };
    let all_problems = list_builtin_problems();
    let cases_root = project_root().join("cases").display().to_string();
    let all_problems: Vec<&str> = all_problems.iter().map(String::as_str).collect();
    // This also runs the problems that a user has added, each with its stored options.
    temp_dir.run_cases(&[]).assert_output(0, &["ok   hanoi ", "ok   two_eggs_dp "]);
    temp_dir.run_cases(&all_problems).assert_output(0, &[&format_summary(&all_problems)]);
    temp_dir
        .run_cases(&["hanoi", "egg_drop"])
        .assert_output(0, &[&format_summary(&["hanoi", "egg_drop"])]);
    temp_dir.run_cases(&["hanoi", &cases_root]).assert_output(0, &[&format_summary(&["hanoi"])]);
    temp_dir
        .run_cases(&[&format!("{cases_root}/two_eggs/")])
        .assert_output(0, &[&format_summary(&["two_eggs"])]);
    temp_dir
        .run_cases(&[&format!("{cases_root}/3.in")])
        .assert_output(0, &["ok   hanoi", "\n1 passed"]);
    temp_dir.run_cases(&["egg_drop", "egg_drop_dp", "data"]).assert_output(0, &["\n2 passed"]);
    temp_dir
        .run_cases(&["egg_eagle", "data"])
        .assert_output(1, &["run_cases.sh egg_eagle data/1.in\n"]);
    temp_dir.run_cases(&["hanoi", "-c", "true"]).assert_output(1, &["FAIL hanoi", "\n0 passed"]);
    temp_dir.run_cases(&["data"]).assert_output(2, &["data is outside cases/"]);
}

#[test]
fn a_numeric_name_alone_does_not_mark_an_input() {
    let temp_dir = TempDir::new();
    for path in ["data/1", "data/secret/001-1.in", "data/secret/001-1.ans"] {
        temp_dir.write(path, "");
    }
    temp_dir.judge_command("cat", &["--judge", "kattis"]).assert_output(0, &["  1 of 1"]);
}

#[test]
fn a_case_shared_by_symbolic_links_runs_once() {
    let temp_dir = TempDir::new();
    temp_dir.write("data/a/1.in", "1\n");
    temp_dir.write("data/a/1.ans", "1\n");
    // This case shares only its input, so it is a different case.
    temp_dir.write("data/c/1.ans", "2\n");
    fs::create_dir(temp_dir.path.join("data/b")).unwrap();
    for (target, link) in [("1.in", "b/1.in"), ("1.ans", "b/1.ans"), ("1.in", "c/1.in")] {
        std::os::unix::fs::symlink(format!("../a/{target}"), temp_dir.path.join("data").join(link))
            .unwrap();
    }
    let output = temp_dir.judge_command("cat", &["--json"]).assert_output(1, &[]);
    assert_eq!(parse_json_field(&output, "case"), ["data/a/1.in", "data/c/1.in"]);
    let args = ["test", "-c", "cat", "data/a", "data/b"];
    temp_dir.run_judge(&args).assert_output(0, &["\n1 passed"]);
}

#[test]
fn a_kattis_package_has_cases_only_in_sample_and_secret() {
    let temp_dir = TempDir::new();
    for path in [
        "problem.yaml",
        "attachments/large.in",
        "data/1",
        "data/gen.py",
        "data/invalid_input/negative.in",
        "data/invalid_output/1.in",
        "data/invalid_output/1.ans",
        "data/invalid_output/1.out",
        "data/sample/1.in",
        "data/sample/1.ans",
        "data/sample/1.out",
        "data/sample/1.in.statement",
        "data/secret/group1/01.in",
        "data/secret/group1/01.ans",
        "data/secret/group1/01.desc",
        "manual_data/secret1.in",
        "submissions/accepted/sum.cc",
    ] {
        temp_dir.write(&format!("sum/{path}"), "");
    }
    let list_cases = |path| {
        let output = temp_dir.run_judge(&["test", "--json", "-c", "cat", path]);
        parse_json_field(&output.assert_output(0, &[]), "case")
    };
    let inputs = ["sum/data/sample/1.in", "sum/data/secret/group1/01.in"];
    assert_eq!(list_cases("sum"), inputs);
    assert_eq!(list_cases("sum/data"), inputs);
    assert_eq!(list_cases(inputs[0]), inputs[..1]);

    temp_dir.write("sum/data/secret/2.in", "");
    let message = "sum/data/secret/2.in has no expected-output file";
    temp_dir.run_judge(&["test", "-c", "cat", "sum"]).assert_output(2, &[message]);
}

#[test]
fn discovery_of_many_file_operands_is_not_quadratic() {
    let temp_dir = TempDir::new();
    for number in 0..5000 {
        temp_dir.write(&format!("data/{number}.in"), "");
        temp_dir.write(&format!("data/{number}.out"), "");
    }
    // Listing the directory once for each operand takes more than a minute of CPU time.
    let script = r#"ulimit -t 10; exec "$0" test --fail-fast -c false data/*.in"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).arg(get_binary_path("judge")).current_dir(&temp_dir.path);
    CommandOutput::from(shell.output().unwrap()).assert_output(1, &["1 failed, 4999 not run"]);
}

#[test]
fn documented_loop_writes_missing_outputs_and_replaces_none() {
    let manual = fs::read_to_string(project_root().join("docs/checking.md")).unwrap();
    let script = manual[manual.find("for input in").unwrap()..].split("```").next().unwrap();
    let temp_dir = TempDir::with_case("1\n", "existing\n");
    temp_dir.write("data/2.in", "2\n");
    let run_loop = || {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", script])
            .env("TMPDIR", &temp_dir.path)
            .current_dir(&temp_dir.path)
            .output()
            .unwrap()
    };
    run_loop();
    assert!(!temp_dir.path.join("data/2.out").exists(), "the reference is missing");
    let reference = temp_dir.write("reference", "#!/bin/sh\nexec cat");
    fs::set_permissions(reference, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    run_loop();
    assert_eq!([temp_dir.read("data/1.out"), temp_dir.read("data/2.out")], ["existing\n", "2\n"]);
}
