//! When diagnosis runs, and its time and memory limits.

use crate::support::{
    judge_with_compiler_prelude, make_c_program, skip_without_sanitizers, CommandOutput, TempDir,
    NOT_CHECKED,
};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

#[test]
fn debug_build_runs_only_for_text_report_of_one_submission() {
    let temp_dir = TempDir::with_identity_case();
    let log = temp_dir.write("log", "");
    let compiler = temp_dir.write("cc.sh", format!(r#"echo >> {}; exec cc "$@""#, log.display()));
    temp_dir.write("my.c", make_c_program("", "puts(\"4\");"));
    let count_builds = |options: &[&str]| {
        temp_dir.write("log", "");
        let mut command = temp_dir.create_command(&[&["test", "my.c", "data"], options].concat());
        command.env("CC", format!("sh {}", compiler.display()));
        CommandOutput::from(command.output().unwrap()).assert_output(1, &[]);
        temp_dir.read("log").len()
    };
    assert_eq!(count_builds(&["--json"]), 1);
    assert_eq!(count_builds(&["-c", "cat"]), 1);
    assert!(count_builds(&[]) > 1);
}

#[test]
fn diagnosis_follows_the_verdict_and_reports_a_stopped_build() {
    let temp_dir = TempDir::with_identity_case();
    temp_dir.write("my.c", make_c_program("", "puts(\"3\");"));
    // The debug build waits for the summary, and then exceeds its output limit.
    let script = r#"case "$*" in *-Wall*) until [ -e "$0.go" ]; do sleep 0.05; done; exec yes;; esac; exec cc "$@""#;
    let compiler = temp_dir.write("cc.sh", script);
    let mut command = temp_dir.create_command(&["test", "my.c", "data"]);
    command.env("CC", format!("sh {}", compiler.display())).stdout(Stdio::piped());
    let mut judge = command.spawn().unwrap();
    let mut lines = BufReader::new(judge.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line == "1 passed, 0 failed"));
    temp_dir.write("cc.sh.go", "");
    let diagnostics: Vec<String> = lines.collect();
    let expected =
        format!("{NOT_CHECKED}undefined behavior, because the debug build stopped: output limit");
    assert!(matches!(&diagnostics[..], [line] if line.starts_with(&expected)), "{diagnostics:?}");
    assert_eq!(judge.wait().unwrap().code(), Some(0));
}

#[test]
fn missing_sanitizers_are_reported_after_a_pass_and_a_failure() {
    let prelude = r#"case "$*" in *-fsanitize*) exit 1;; esac"#;
    for (body, status) in [("puts(\"3\");", 0), ("puts(\"4\");", 1)] {
        judge_with_compiler_prelude(&make_c_program("", body), prelude).assert_output(
            status,
            &[NOT_CHECKED, "AddressSanitizer and UBSan may not be installed"],
        );
    }
}

#[test]
fn debug_run_memory_is_proportional_to_the_memory_limit() {
    if skip_without_sanitizers() {
        return;
    }
    let temp_dir = TempDir::with_identity_case();
    let log = temp_dir.write("megabytes", "");
    let allocation = "memset(block = malloc(1 << 20), 1, 1 << 20); fputc('x', log); fflush(log);";
    let body = format!("FILE *log = fopen({log:?}, \"w\"); for (;;) {{ {allocation} }}");
    temp_dir.write(
        "my.c",
        make_c_program("#include <stdlib.h>\n#include <string.h>\nchar *volatile block;", &body),
    );
    temp_dir.run_judge(&["test", "-m16", "my.c", "data"]).assert_output(1, &["MLE "]);
    // The debug run's limit is 160 MB. The program can exceed it between two memory samples.
    let allocated_megabytes = temp_dir.read("megabytes").len();
    assert!((1..600).contains(&allocated_megabytes), "{allocated_megabytes}");
}

#[test]
fn diagnoses_the_failure_with_the_smallest_input_after_the_verdicts() {
    let temp_dir = TempDir::with_case("Enter a long number: 3\n", "3\n");
    temp_dir.write("data/2.in", "n: 3\n");
    temp_dir.write("data/2.out", "3\n");
    let report = temp_dir.judge_command("cat", &[]).assert_output(1, &[]).stdout;
    let (verdicts, diagnostics) = report.split_once("0 passed, 2 failed\n").unwrap();
    assert!(verdicts.contains("smallest input with WA: data/2.in\n     input: n: 3"), "{report}");
    assert!(diagnostics.contains("Remove the prompt"), "{report}");
}

#[test]
fn command_runs_once_per_case() {
    for command in ["echo 4", "echo 3; echo note >&2", "echo 3", "exit 1"] {
        let temp_dir = TempDir::with_identity_case();
        let report = temp_dir
            .judge_command(&format!("echo >> runs; {command}"), &["--judge", "neuq"])
            .stdout;
        assert_eq!(temp_dir.read("runs"), "\n");
        for substring in ["counts it as part of the output", "stderr: note\n"] {
            assert_eq!(report.contains(substring), command.contains("note"), "{report}");
        }
    }
}
