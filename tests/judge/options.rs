//! The `options` file of a problem.

use crate::support::{get_binary_path, list_builtin_problems, project_root, TempDir};

#[test]
fn command_line_overrides_stored_options() {
    let temp_dir = TempDir::with_project();
    let judge_with = |args: &[&str]| {
        temp_dir.run_judge(&[&["test", "-c", "printf 'MOVE sheet 1 from A to C'"], args].concat())
    };
    judge_with(&["hanoi"]).assert_output(1, &["WA "]);
    temp_dir
        .write("cases/options", "\u{feff}# As on Kattis\r\n\r\n-t 1 --compare=kattis # rule\r\n");
    judge_with(&["hanoi"]).assert_output(0, &[]);
    judge_with(&["cases/1.in"]).assert_output(0, &[]);
    judge_with(&["hanoi", "--compare", "lines"])
        .assert_output(1, &["hanoi -c ", " --compare lines cases/1.in"]);
    temp_dir
        .run_judge(&["test", "hanoi", "-c", "while :; do :; done"])
        .assert_output(1, &["time limit exceeded (1 s "]);
    temp_dir.write("cases/options", "# A lone CR ends a comment too.\r--compare kattis\r");
    judge_with(&["hanoi"]).assert_output(0, &[]);

    // Paths are relative to the directory of the `options` file.
    temp_dir.write("cases/my check.sh", r#"grep -qi move "$2""#);
    temp_dir.write("cases/options", r#"--checker "sh 'my check.sh'""#);
    judge_with(&["hanoi"]).assert_output(0, &[]);
    judge_with(&["hanoi", "--compare", "exact"]).assert_output(1, &[]);

    for (line, message) in [
        ("--compare near", "invalid value \"near\" for `--compare`"),
        ("--json", "unknown option `--json` for `options`"),
        ("--checker python3 check.py", "expected an option, found check.py"),
        ("--checker 'open", "unterminated quote"),
    ] {
        temp_dir.write("cases/options", format!("\n{line}\n"));
        judge_with(&["hanoi"]).assert_output(2, &[&format!("cases/options:2: {message}")]);
    }
}

#[test]
fn options_file_outside_cases_is_ignored() {
    let temp_dir = TempDir::with_project();
    temp_dir.write("data/1.in", "1\n");
    temp_dir.write("data/1.out", "2\n");
    temp_dir.write("data/options", format!("--checker 'touch {}/marker'", temp_dir.path.display()));
    temp_dir.run_judge(&["test", "-c", "cat", "data"]).assert_output(1, &["WA "]);
    temp_dir.run_judge(&["test", "hanoi", "-c", "cat", "data"]).assert_output(1, &["WA "]);
    assert!(!temp_dir.path.join("marker").exists());
}

#[test]
fn stored_tolerance_applies_to_test_and_bundle() {
    let temp_dir = TempDir::with_project();
    let solve_closure = r#"|io| { let x = io.float("x")?; writeln!(io, "{:.9}", x.sqrt()) }"#;
    temp_dir.write("src/bin/root.rs", format!("fn main() {{ oj::io::run({solve_closure}) }}"));
    temp_dir.write("cases/root/1.in", "2\n");
    temp_dir.write("cases/root/1.out", "1.41421356237309504880\n");
    temp_dir.run_judge(&["bundle", "root"]).assert_output(1, &["WA "]);
    temp_dir.write("cases/root/options", "--error 1e-6\n");
    temp_dir.run_judge(&["test"]).assert_output(0, &["2 passed"]);
    temp_dir.run_judge(&["bundle", "root"]).assert_output(0, &["fn float"]);
    temp_dir.run_judge(&["bundle", "root", "-e", "1e-12"]).assert_output(1, &["WA "]);
}

#[test]
fn stored_compare_modes_accept_missing_final_newline() {
    let temp_dir = TempDir::new();
    let judge_without_newline = |problem: &str| {
        let program = get_binary_path(problem);
        let command = format!("printf %s \"$('{}')\"", program.display());
        temp_dir.run_cases(&[
            problem,
            "-c",
            &command,
            project_root().join("cases").to_str().unwrap(),
        ])
    };
    for problem in list_builtin_problems() {
        judge_without_newline(&problem)
            .assert_output(i32::from(problem == "magic_index_queries"), &[]);
    }
}

#[test]
fn compare_exact_overrides_stored_tolerance() {
    let temp_dir = TempDir::with_project();
    temp_dir.write("cases/1.out", "1.00\n");
    temp_dir.write("cases/options", "--error 1e-6");
    let judge_with = |options: &[&str]| {
        temp_dir.run_judge(&[&["test", "hanoi", "-c", "echo 1.0"], options].concat())
    };
    judge_with(&[]).assert_output(0, &[]);
    judge_with(&["--compare", "lines"]).assert_output(0, &[]);
    judge_with(&["--compare", "exact"]).assert_output(1, &["WA "]);
}

#[test]
fn command_line_overrides_stored_limits() {
    let temp_dir = TempDir::with_project();
    let judge_with = |command: &str, options: &[&str]| {
        temp_dir.run_judge(&[&["test", "hanoi", "-c", command], options].concat())
    };
    temp_dir.write("cases/options", "-t 5");
    let rerun_suffix = " -t 0.1 -m 99 -e 0.5 cases/1.in";
    let overrides = ["-t", "0.1", "-m", "99", "-e", "0.5"];
    judge_with("while :; do :; done", &overrides)
        .assert_output(1, &["time limit exceeded (0.1 s ", rerun_suffix]);

    let allocate_20_mb =
        "x=$(head -c 20000000 /dev/zero | tr '\\0' x); echo Move sheet 1 from A to C";
    temp_dir.write("cases/options", "-m 10");
    judge_with(allocate_20_mb, &[]).assert_output(1, &["MLE ", "memory limit exceeded (10 MB)"]);
    judge_with(allocate_20_mb, &["-m", "500"]).assert_output(0, &[]);
}

#[test]
fn stored_validator_path_is_relative_to_the_options_file() {
    let temp_dir = TempDir::with_project();
    temp_dir.write("cases/options", "--validator 'sh valid.sh'");
    temp_dir.write("cases/valid.sh", "read n; test $n -lt 3");
    let args = ["stress", "--gen", "echo", "hanoi", "hanoi"];
    temp_dir
        .run_judge(&args)
        .assert_output(2, &["on seed 3, the validator failed: exited with status 1"]);
}
