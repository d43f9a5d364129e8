//! The text report's choice of failures and statistics, and `--fail-fast`.

use crate::support::{parse_json_field, TempDir};

const PROMPT_DIAGNOSTIC: &str = "prompt";

/// Creates the cases `data/1`, `data/2`, ... Each expected output equals its input.
fn create_identity_cases(inputs: &[&str]) -> TempDir {
    let temp_dir = TempDir::new();
    for (number, input) in (1..).zip(inputs) {
        temp_dir.write(&format!("data/{number}.in"), format!("{input}\n"));
        temp_dir.write(&format!("data/{number}.out"), format!("{input}\n"));
    }
    temp_dir
}

fn list_shown_inputs(report: &str) -> Vec<&str> {
    report.lines().filter_map(|line| line.trim().strip_prefix("input: ")).collect()
}

#[test]
fn shows_the_smallest_input_of_each_verdict_smallest_first() {
    let temp_dir = create_identity_cases(&["92 3", "9 3", "1000", "3 2", "2 1", "500"]);
    let command = "read x; case $x in '2 1') echo $x;; *00) exit 1;; *) echo 0;; esac";
    let verdict_lines =
        "WA   data/1.in\nWA   data/2.in\nRE   data/3.in\nWA   data/4.in\nRE   data/6.in\n";
    let headings = ["smallest input with WA: data/4.in\n", "smallest input with RE: data/6.in\n"];
    let report = temp_dir.judge_command(command, &[]).assert_output(1, &headings).stdout;
    assert!(report.starts_with(verdict_lines), "{report}");
    assert_eq!(list_shown_inputs(&report), ["3 2", "500"]);
}

#[test]
fn a_presentation_error_is_shown_and_diagnosed_last() {
    let temp_dir = create_identity_cases(&["1", "22"]);
    let command = r#"read x; case $x in 1) echo " $x";; *) echo "Enter n: $x";; esac"#;
    let report = temp_dir.judge_command(command, &[]).assert_output(1, &["PE   data/1.in"]).stdout;
    assert_eq!(list_shown_inputs(&report), ["22", "1"]);
    let diagnostics = report.split_once("diagnosis of data/2.in:\n").expect(&report).1;
    assert!(diagnostics.contains(PROMPT_DIAGNOSTIC), "{report}");

    // The same holds if the presentation error is in an earlier group.
    let project = TempDir::with_project();
    project.write("cases/1.out", "1\n");
    project.write("src/bin/second.rs", "");
    project.write("cases/second/1.in", "22\n");
    project.write("cases/second/1.out", "22\n");
    let output = project.run_judge(&["test", "hanoi", "second", "-c", command]);
    output.assert_output(
        1,
        &["PE   cases/1.in", "diagnosis of cases/second/1.in:\n", PROMPT_DIAGNOSTIC],
    );
}

#[test]
fn statistics_name_the_slowest_and_the_largest_run() {
    let temp_dir = create_identity_cases(&["idle", "busy", "idle"]);
    let busy_work = "y=$(head -c 21000000 /dev/zero | tr '\\0' x)";
    let command = format!("read x; if [ $x = busy ]; then {busy_work}; fi; echo $x");
    let expected = [" ms of CPU time, data/2.in\npeak memory: ", " MB, data/2.in\n"];
    temp_dir.judge_command(&command, &["-t10"]).assert_output(0, &expected);
}

#[test]
fn fail_fast_reports_the_first_failure_in_case_order() {
    let temp_dir = create_identity_cases(&["1", "2", "3", "4", "5"]);
    // With several threads, case 3 fails before case 2 does.
    let command =
        r#"read x; case $x in 2) sleep 0.2; echo "Enter n: $x";; 3) exit 1;; *) echo $x;; esac"#;
    for thread_option in ["-j1", "-j5"] {
        let options = ["--fail-fast", "-t10", thread_option];
        let expected = [
            "WA   data/2.in\n",
            "  1 of 5",
            "\n1 passed, 1 failed, 3 not run\n",
            PROMPT_DIAGNOSTIC,
        ];
        temp_dir.judge_command(command, &options).assert_output(1, &expected);
        let output = temp_dir.judge_command(command, &[&options[..], &["--json"]].concat());
        assert_eq!(parse_json_field(&output, "verdict"), ["AC", "WA"]);
        assert_eq!(
            (output.status, output.stderr.as_str()),
            (1, "judge: --fail-fast: 3 cases not run\n")
        );
    }
    temp_dir.judge_command("cat", &["--fail-fast"]).assert_output(0, &["\n5 passed, 0 failed\n"]);
}

#[test]
fn fail_fast_kills_running_cases_and_starts_no_others() {
    let temp_dir = create_identity_cases(&["1", "2", "3"]);
    let command = "read x; touch started$x; \
        if [ $x = 1 ]; then until [ -e started2 ]; do sleep 0.01; done; exit 1; fi; \
        sleep 30; touch finished$x";
    temp_dir
        .judge_command(command, &["--fail-fast", "-j2", "-t60"])
        .assert_output(1, &["2 not run"]);
    let markers = ["started2", "finished2", "started3"];
    assert_eq!(markers.map(|name| temp_dir.path.join(name).exists()), [true, false, false]);
}

#[test]
fn fail_fast_stops_each_program_of_a_batch_separately() {
    let temp_dir = create_identity_cases(&["1", "2", "3"]);
    temp_dir.write("broken.c", "syntax error");
    let options = ["--fail-fast", "broken.c", "-c", "cat", "-c", "false"];
    let expected = [
        "WA on data/2.in, 1 not run\n",
        "RE on data/1.in, 2 not run\n",
        "\n4 passed, 3 failed, 5 not run\n",
    ];
    temp_dir.judge_command("echo 1", &options).assert_output(1, &expected);
    let output = temp_dir.judge_command("echo 1", &[&options[..], &["--json"]].concat());
    assert_eq!(parse_json_field(&output, "verdict"), ["AC", "WA", "CE", "AC", "AC", "AC", "RE"]);
}

#[test]
fn fail_fast_skips_the_programs_later_problems() {
    let project = TempDir::with_project();
    project.write("src/bin/second.rs", "");
    project.write("cases/second/1.in", "");
    project.write("cases/second/1.out", "");
    let output = project.run_judge(&["test", "--fail-fast", "hanoi", "second", "-c", "true"]);
    output.assert_output(1, &["FAIL hanoi", "skip second", "\n0 passed, 1 failed, 1 not run\n"]);
}
