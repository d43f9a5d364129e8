//! Source files as submissions, checkers, generators and validators.

use crate::support::{skip_if_missing, CommandOutput, TempDir, DOUBLING_C_SOURCE};
use std::fs;
use std::os::unix::fs::PermissionsExt;

// Like `DOUBLING_C_SOURCE`, each of these reads a number and prints twice its value.
const DOUBLING_CPP_SOURCE: &str = r#"#include <iostream>
#ifndef ONLINE_JUDGE
#error this would read a file
#endif
int main() { int n; std::cin >> n; std::cout << 2 * n << '\n'; }"#;
const DOUBLING_PYTHON_SOURCE: &str = "import os
assert 'ONLINE_JUDGE' in os.environ and not os.listdir()
open('leftover', 'w')
print(2 * int(input()))";
const DOUBLING_RUST_SOURCE: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", 2 * text.trim().parse::<i32>().unwrap());
}"#;

#[test]
fn each_language_runs_with_any_file_name() {
    for (compiler, name, source) in [
        ("cc", "-a b.c", DOUBLING_C_SOURCE),
        ("c++", "it's \"汉\".cc", DOUBLING_CPP_SOURCE),
        ("python3", "os.py", DOUBLING_PYTHON_SOURCE),
        ("python3", "a.py3", DOUBLING_PYTHON_SOURCE),
        ("rustc", "$(x) 1.rs", DOUBLING_RUST_SOURCE),
    ] {
        if skip_if_missing(compiler) {
            continue;
        }
        let temp_dir = TempDir::with_doubling_cases();
        temp_dir.write(name, format!("\u{feff}{source}").replace('\n', "\r\n"));
        temp_dir.run_judge(&["test", "-j1", "data", "--", name]).assert_output(0, &["2 passed"]);
        temp_dir.judge_command(name, &[]).assert_output(0, &["2 passed"]);
        assert_eq!(temp_dir.path.read_dir().unwrap().count(), 2);
        assert_eq!(temp_dir.path.join("data").read_dir().unwrap().count(), 4);
    }
}

#[test]
fn gbk_python_source_needs_an_encoding_declaration() {
    if skip_if_missing("python3") {
        return;
    }
    let temp_dir = TempDir::with_doubling_cases();
    let source = [b"print(2 * int(input()))\n\n\n", &b"# \xba\xba\xc5\xb5\xcb\xfe\n"[..]].concat();
    temp_dir.write("a.py", &source);
    temp_dir.run_judge(&["test", "a.py", "data"]).assert_output(1, &["CE ", "save it as UTF-8"]);
    temp_dir.write("a.py", [&b"# coding: gbk\n"[..], &source].concat());
    temp_dir.run_judge(&["test", "a.py", "data"]).assert_output(0, &[]);
}

#[test]
fn rejects_unsupported_file_extension() {
    let temp_dir = TempDir::with_doubling_cases();
    for name in ["a.hs", "a.c.txt"] {
        temp_dir.write(name, "");
        let substrings =
            [name, "is neither a test case nor", ".cpp .cc .cxx .c++ .py .py3", "with -c"];
        for args in [&[name][..], &[name, "data"], &["data", name], &["hanoi", name]] {
            temp_dir.run_cases(args).assert_output(2, &substrings);
        }
        temp_dir.run_cases(&["-c", "cat", name]).assert_output(2, &substrings);
    }
}

#[test]
fn builtin_solution_is_not_substituted_for_a_skipped_submission() {
    let temp_dir = TempDir::new();
    temp_dir.write("data/1.in", "1\n");
    temp_dir.write("data/1.out", "Move sheet 1 from A to C\n");
    // On a mounted Windows file system, every file has the executable bit.
    for name in ["a.hs", "a.PAS", "a.c.txt", "a.exe", "mine", "notes.txt"] {
        let file = temp_dir.write(name, "");
        fs::set_permissions(file, fs::Permissions::from_mode(0o755)).unwrap();
    }
    for name in ["a.hs", "a.PAS", "a.c.txt", "a.exe", "mine"] {
        let output = temp_dir.run_cases(&["hanoi", name, "notes.txt", "data"]);
        output.assert_output(2, &[&format!("{name} is neither a test case nor"), "with -c"]);
        // If there is another submission, the file is skipped with a warning.
        temp_dir.run_cases(&["-c", "cat", name, "data"]).assert_output(1, &["ignored", name]);
    }
    temp_dir.write("info", "");
    for name in ["notes.txt", "info"] {
        temp_dir
            .run_cases(&["hanoi", name, "data"])
            .assert_output(2, &[&format!("{name} is neither a test case nor")]);
    }
}

#[test]
fn only_helper_programs_can_include_local_headers() {
    let temp_dir = TempDir::with_doubling_cases();
    temp_dir.write("tools/lib.h", "#define OK 0\n");
    temp_dir.write("tools/stdio.h", "#error this must not hide the real one\n");
    temp_dir.write(
        "tools/a.c",
        "#include <stdio.h>\n#include \"lib.h\"\nint main() { puts(\"1\"); return OK; }",
    );
    temp_dir.judge_command("cat", &["--checker", "tools/a.c"]).assert_output(0, &[]);
    let helper_args = ["--gen", "tools/a.c", "--validator", "tools/a.c"];
    temp_dir
        .run_judge(&[&["stress", "--runs=1", "cat", "cat"][..], &helper_args].concat())
        .assert_output(0, &[]);
    temp_dir.run_judge(&["test", "tools/a.c", "data"]).assert_output(1, &["CE ", "lib.h"]);
}

#[test]
fn compile_error_is_a_verdict_but_missing_compiler_exits_with_status_2() {
    let temp_dir = TempDir::with_doubling_cases();
    temp_dir.write("a.c", "int main() { return missing; }");
    let output = temp_dir
        .run_judge(&["test", "a.c", "data"])
        .assert_output(1, &["CE   a.c", "missing", "0 of 2"]);
    assert_eq!(output.stdout.matches("CE ").count(), 1);
    let single_output =
        temp_dir.create_command(&["test", "a.c", "data"]).env("CC", "no-such-cc").output();
    CommandOutput::from(single_output.unwrap()).assert_output(2, &["cannot start no-such-cc"]);

    temp_dir.write("b.rs", DOUBLING_RUST_SOURCE);
    let batch_output =
        temp_dir.create_command(&["test", "a.c", "b.rs", "data"]).env("CC", "no-such-cc").output();
    CommandOutput::from(batch_output.unwrap())
        .assert_output(2, &["ok   b.rs", "2 passed", "cannot start no-such-cc"]);
}

#[test]
fn source_path_in_src_bin_selects_its_problem() {
    let temp_dir = TempDir::with_project();
    temp_dir.run_judge(&["test", "src/bin/hanoi.rs"]).assert_output(0, &["ok   hanoi"]);
    temp_dir
        .run_judge(&["test", "-c", "./src/bin/hanoi.rs", "cases/1.in"])
        .assert_output(0, &["1 passed"]);
    temp_dir.run_judge(&["test", "hanoi", "-c", "hanoi"]).assert_output(0, &["1 passed"]);
}

#[test]
fn rustc_variable_may_contain_flags_for_test_and_bundle() {
    let temp_dir = TempDir::with_project();
    temp_dir.write("a.rs", include_str!("../rust/hanoi.rs"));
    for args in [&["test", "hanoi", "a.rs"][..], &["bundle", "hanoi"]] {
        let output = temp_dir.create_command(args).env("RUSTC", "rustc -Cdebuginfo=0").output();
        CommandOutput::from(output.unwrap()).assert_output(0, &[]);
    }
}
