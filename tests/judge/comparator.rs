//! Compare modes, checkers and failure feedback.
//! Most tests judge `cat`, so a case's input is the actual output.

use crate::support::{
    get_binary_path, join, parse_json_field, CommandOutput, Random, TempDir, STDERR_LABEL,
};
use std::process::Command;

/// A reference implementation of each compare mode. `stored` is the expected-output file.
fn matches_reference_comparator(mode: &str, actual: &str, stored: &str) -> bool {
    let normalized = stored.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let expected = if normalized.is_empty() || normalized.ends_with('\n') {
        normalized.clone()
    } else {
        format!("{normalized}\n")
    };
    let canonicalize = |text: &str| match mode {
        "neuq" => text.trim_end_matches('\n').to_string(),
        "lines" => join(text.split('\n').map(str::trim_end), "\n").trim_end().to_string(),
        "luogu" => {
            let lines = text.split('\n').map(|line| line.trim_end_matches([' ', '\r', '\0']));
            join(lines, "\n").trim_end_matches('\n').to_string()
        }
        "tokens" => join(text.split_whitespace(), " "),
        "kattis" => join(text.split_whitespace(), " ").to_ascii_lowercase(),
        _ => text.to_string(),
    };
    actual == stored || actual == normalized || canonicalize(actual) == canonicalize(&expected)
}

#[test]
fn compare_modes_match_the_reference_comparator() {
    let temp_dir = TempDir::new();
    let mut random = Random(1);
    let mut pairs = Vec::new();
    let alphabet = ["a", "A", "b", " ", "\t", "\n", "\n", "\r\n", "\r", "\0"];
    for case_index in 0..700 {
        // The padding makes some pairs cross a token chunk boundary or a read buffer boundary.
        let padding_length = random.choose(&[65_530, 131_064]) + case_index % 9;
        let padding = random.choose(&["x", "x", " ", "\n"]).repeat(if case_index % 3 == 0 {
            padding_length
        } else {
            0
        });
        let mut fragments: Vec<&str> =
            (0..random.next_below(7)).map(|_| random.choose(&alphabet)).collect();
        let stored =
            format!("{}{padding}{}", random.choose(&["", "", "\u{feff}"]), fragments.concat());
        for _ in 0..random.next_below(3) {
            let index = random.next_below(fragments.len() + 1);
            fragments.splice(
                index..fragments.len().min(index + random.next_below(2)),
                [random.choose(&alphabet)].repeat(random.next_below(2)),
            );
        }
        let actual =
            padding + &fragments.concat().replace("\r\n", random.choose(&["\n", "\n", "\r\n"]));
        temp_dir.write(&format!("data/{case_index}.in"), &actual);
        temp_dir.write(&format!("data/{case_index}.out"), &stored);
        pairs.push((actual, stored));
    }
    for mode in ["exact", "neuq", "lines", "luogu", "tokens", "kattis"] {
        let verdicts = parse_json_field(
            &temp_dir.judge_command("cat", &["--json", "--compare", mode]),
            "verdict",
        );
        assert_eq!(verdicts.len(), pairs.len());
        for ((actual, stored), verdict) in pairs.iter().zip(verdicts) {
            // For Luogu, a NUL is whitespace.
            let replace_nul =
                |text: &str| text.replace('\0', if mode == "luogu" { " " } else { "\0" });
            let failure_verdict = if matches_reference_comparator(
                "tokens",
                &replace_nul(actual),
                &replace_nul(stored),
            ) {
                "PE"
            } else {
                "WA"
            };
            let expected = if matches_reference_comparator(mode, actual, stored) {
                "AC"
            } else {
                failure_verdict
            };
            assert_eq!(
                verdict,
                expected,
                "{mode}: {:?}",
                [actual, stored].map(|text| &text[text.len().saturating_sub(40)..])
            );
        }
    }
}

#[test]
fn feedback_gives_position_and_kind_of_mismatch() {
    let prefix = "a".repeat(70_000);
    let suffix = "z".repeat(70_000);
    let long_actual = format!("{prefix}1{suffix}\n");
    let long_expected = format!("{prefix}2{suffix}\n");
    let truncated_line = format!("actual:   ...{}1{}...\n", &prefix[..36], &suffix[..35]);
    for (actual, expected, substrings) in [
        (
            "a\nbc\n",
            "a\nbd\n",
            &[
                "WA ",
                "line 2, column 2",
                "expected: bd\\n\n     actual:   bc\\n\n                ^",
            ][..],
        ),
        ("a\r\n", "a\n", &["PE ", "carriage return", r"a\r\n"]),
        ("a \n", "a\n", &["PE ", "the output has a trailing space", r"a \n"]),
        ("a\n", "a \n", &["PE ", "the expected output has a trailing space"]),
        ("a", "a\n", &["PE ", "missing newline at the end", "a<end>"]),
        ("a\n", "a\nb\nc\n", &["WA ", "line 2, column 1: 2 missing lines"]),
        ("a\n\n", "a\n", &["PE ", "1 extra line"]),
        (
            "b\nc\n",
            "a\n",
            &["line 1, column 1: the text differs\n", "the whole output has 1 extra line"],
        ),
        ("", "a\n", &["WA ", "the output is empty"]),
        ("\u{feff}a\n", "a\n", &["byte-order mark", r"\u{feff}a"]),
        ("\x1b[2J\u{a0}\n", "a\n", &[r"\x1b[2J\u{a0}\n"]),
        ("汉诺塔\n", "汉诺塘\n", &["column 3", "actual:   汉诺塔\\n\n                   ^"]),
        ("a \nb\n", "a\nc\n", &["WA ", "trailing space", "line 2, column 1"]),
        (&long_actual, &long_expected, &["column 70001", &truncated_line]),
    ] {
        TempDir::with_case(actual, expected)
            .judge_command("cat", &[])
            .assert_output(1, substrings)
            .assert_output(1, &["0 passed, 1 failed"]);
    }
}

#[test]
fn numbers_may_differ_by_the_tolerance() {
    for (actual, expected, options, verdict) in [
        ("0.3334 x\n", "0.3333333 x\n", "-e 1e-3", "AC"),
        ("0.3354\n", "0.3333333\n", "-e 1e-3", "WA"),
        ("1000900\n", "1e6\n", "--error 1e-3", "AC"),
        ("1001100\n", "1e6\n", "--error 1e-3", "WA"),
        ("-0.0009", "0\n", "-e 1e-3", "AC"),
        ("1 2 3\n", "1 2\n", "-e 1e-3", "WA"),
        ("nan\n", "1\n", "-e 0.99", "WA"),
        ("inf\n", "1e308\n", "-e 0.99", "WA"),
        ("9007199254740993\n", "9007199254740992\n", "-e 0", "WA"),
        ("9007199254740993\n", "9007199254740992\n", "-e 1e-17", "WA"),
        ("9007199254740993\n", "9007199254740992\n", "-e 2e-16", "AC"),
        ("0.10000000000000000000000001\n", "0.1\n", "-e 0", "WA"),
        ("1e-999999999\n", "0\n", "-e 0", "WA"),
        ("1e-999999999\n", "0\n", "-e 1e-9", "AC"),
        ("-0.0 +1.50e2 .05\n", "0 150 5E-2\n", "-e 0", "AC"),
        ("-0.0000006\n", "0.0000005\n", "-e 1e-6", "WA"),
        ("1.0 NO\n", "1 no\n", "-e 0", "WA"),
        ("1.0 NO\n", "1 no\n", "-e 0 --compare kattis", "AC"),
        ("1.0 2\n", "1\n2\n", "-e 0 --compare lines", "PE"),
    ] {
        let options: Vec<&str> = options.split(' ').chain(["--json"]).collect();
        let output = TempDir::with_case(actual, expected).judge_command("cat", &options);
        assert_eq!(parse_json_field(&output, "verdict"), [verdict], "{actual}");
    }
}

#[test]
fn tolerance_bound_is_inclusive_and_exact() {
    let format_numbers = |extra_digits: &str, offset| {
        join((0..1000).map(|i| format!("0.{:06}{extra_digits}\n", 997 * i + offset)), "")
    };
    TempDir::with_case(format_numbers("", 1), format_numbers("", 0))
        .judge_command("cat", &["-e", "1e-6"])
        .assert_output(0, &[]);
    TempDir::with_case(format_numbers("", 0), format_numbers("", 1))
        .judge_command("cat", &["-e", "1e-6"])
        .assert_output(0, &[]);
    let temp_dir = TempDir::new();
    let out_of_tolerance = format_numbers("0000000001", 1);
    for (case_index, (actual, expected)) in
        out_of_tolerance.lines().zip(format_numbers("", 0).lines()).take(100).enumerate()
    {
        temp_dir.write(&format!("data/{case_index}.in"), actual);
        temp_dir.write(&format!("data/{case_index}.out"), expected);
    }
    temp_dir.judge_command("cat", &["-e", "1e-6"]).assert_output(1, &["\n0 passed, 100 failed"]);
}

/// The tool's data segment limit (`ulimit -d`) is smaller than either file.
#[test]
#[cfg(target_os = "linux")]
fn large_output_is_compared_in_bounded_memory() {
    let lines = "Move sheet 1 from A to C\n".repeat(1_400_000);
    let one_token = "7".repeat(lines.len()) + "\n";
    for text in [lines, one_token] {
        let temp_dir = TempDir::with_case(&text, text.trim_end());
        let judge_with_data_limit = |options: &str| {
            let script = format!(r#"ulimit -d 32000; exec "$0" test -j1 {options} data"#);
            let mut shell = Command::new("sh");
            shell.args(["-c", &script]).arg(get_binary_path("judge")).current_dir(&temp_dir.path);
            CommandOutput::from(shell.output().unwrap())
        };
        for mode in ["exact", "neuq", "lines", "tokens", "kattis"] {
            judge_with_data_limit(&format!("-c cat --compare {mode}"))
                .assert_output(0, &["1 passed"]);
        }
        judge_with_data_limit("-c 'cat; echo more' -e 1e-6").assert_output(1, &["1 extra line"]);
    }
}

#[test]
fn input_and_stderr_are_shown_once_per_failure_signature() {
    let temp_dir = TempDir::new();
    for case in 1..=5 {
        temp_dir.write(&format!("data/{case}.in"), format!("case {case}\n{}", "x\n".repeat(500)));
        temp_dir.write(&format!("data/{case}.out"), "correct\n");
    }
    let substrings =
        ["input: case 1\n", "input: ...\n", &format!("{STDERR_LABEL}: note\n"), "ms of CPU time"];
    let output =
        temp_dir.judge_command("echo note >&2; echo wrong", &[]).assert_output(1, &substrings);
    assert!(
        output
            .stdout
            .contains("WA   data/2.in\nWA   data/3.in\nWA   data/4.in\nWA   data/5.in\nsmallest input with WA: data/1.in\n"),
        "{}",
        output.stdout
    );

    let mixed_verdicts = temp_dir
        .judge_command("if grep -q 'case [24]'; then exit 1; fi", &[])
        .assert_output(1, &["input: case 2\n"]);
    assert_eq!(mixed_verdicts.stdout.matches("rerun: ").count(), 2);

    let crashing_command = "if grep -q 'case [24]'; then kill -ABRT $$; else kill -SEGV $$; fi";
    temp_dir.judge_command(crashing_command, &[]).assert_output(1, &["SIGSEGV", "SIGABRT"]);

    let exit_status_message = "the output is correct, but the exit status is 7, not 0";
    temp_dir
        .judge_command("echo correct; exit 7", &[])
        .assert_output(1, &["RE ", exit_status_message]);
    let merged_streams = temp_dir
        .judge_command("echo wrong; exit 7", &["--compare", "neuq"])
        .assert_output(1, &["RE "]);
    merged_streams.assert_stdout_excludes(&[STDERR_LABEL, exit_status_message]);
}

#[test]
fn first_failure_of_each_problem_is_shown_in_detail() {
    let output = TempDir::new().run_cases(&["two_eggs", "egg_drop", "-c", "echo wrong"]);
    let report =
        output.assert_output(1, &["run_cases.sh two_eggs -c", "run_cases.sh egg_drop -c"]).stdout;
    assert_eq!(report.matches("rerun: ").count(), 2);
}

#[test]
fn only_neuq_merges_stderr_with_stdout() {
    let temp_dir = TempDir::with_case("a\n", "a\n");
    temp_dir.judge_command("cat; echo debug >&2", &[]).assert_output(0, &[]);
    temp_dir
        .judge_command("cat; echo debug >&2", &["--compare", "neuq"])
        .assert_output(1, &["WA ", "debug"]);
}

#[test]
fn rejects_utf16_expected_output() {
    TempDir::with_case("1\n", b"\xff\xfe1\0\n\0")
        .judge_command("cat", &[])
        .assert_output(2, &["save the file as UTF-8"]);
}

#[test]
fn checker_determines_the_verdict() {
    let temp_dir = TempDir::with_case("input\n", "answer\n");
    temp_dir.write("check.sh", r#"cat "$@" | tr '\n' ,; test "$(cat "$2")" != bad"#);
    temp_dir.judge_command("echo good", &["--checker", "sh check.sh"]).assert_output(0, &[]);
    temp_dir
        .judge_command("echo bad", &["--checker", "sh 'check.sh'"])
        .assert_output(1, &["WA ", "checker: input,bad,answer,"]);
}

#[test]
fn checker_error_exits_with_status_2() {
    let temp_dir = TempDir::with_case("input\n", "answer\n");
    temp_dir.write("crash.sh", "grep -q answer $2 || exit 3");
    for checker in ["sh no_such_file.sh", "exit 2; :", "sh crash.sh", "false"] {
        let output = temp_dir
            .judge_command("cat", &["--checker", checker])
            .assert_output(2, &["checker error"]);
        assert_eq!(output.stdout, "");
    }
    temp_dir
        .judge_command("cat", &["--checker", "./missing"])
        .assert_output(2, &["cannot start ./missing"]);
    temp_dir
        .judge_command("cat", &["--checker", "kill -9 $$; :"])
        .assert_output(2, &["checker result: killed by signal"]);
}

#[test]
fn special_characters_in_case_names_are_escaped_and_shell_quoted() {
    for name in ["it's a \"case\"", "$(touch injected) 汉", "new\nline\x1b[31m", "back\\slash"] {
        let temp_dir = TempDir::new();
        temp_dir.write(&format!("data/{name}.in"), "1\n");
        temp_dir.write(&format!("data/{name}.out"), "2\n");
        let report = temp_dir
            .judge_command("cat | cat", &["--checker", "sh -c 'cmp \"$1\" \"$2\"'"])
            .assert_output(1, &[])
            .stdout;
        assert!(!report.contains('\x1b'));
        let rerun = report.lines().find_map(|line| line.trim().strip_prefix("rerun: ")).unwrap();
        let rerun_output =
            Command::new("bash").args(["-c", rerun]).current_dir(&temp_dir.path).output().unwrap();
        CommandOutput::from(rerun_output)
            .assert_output(1, &["checker result: exited with status 1", "0 passed, 1 failed"]);
        assert!(!temp_dir.path.join("injected").exists());
    }
}

#[test]
fn json_has_one_line_per_case() {
    let temp_dir = TempDir::new();
    temp_dir.write("data/\"\t.in", "1\n");
    temp_dir.write("data/\"\t.out", "\\\n");
    let line = temp_dir
        .judge_command(get_binary_path("two_eggs").to_str().unwrap(), &["--json"])
        .assert_output(1, &[])
        .stdout;
    assert!(line.starts_with(r#"{"problem":null,"program":"/"#), "{line}");
    assert!(line.contains(r#"two_eggs","case":"data/\"\u0009.in","verdict":"WA","cpu_ms":"#));
    let detail = r#""detail":"line 1, column 1: the text differs\nexpected: \\\\\\n\nactual:   1\\n\n          ^"}"#;
    assert!(line.ends_with(&format!("{detail}\n")), "{line}");
}
