//! `judge stress`.

use crate::support::{
    format_length_prefixed, get_binary_path, project_root, run_solution, skip_if_missing,
    CommandOutput, Random, TempDir,
};

#[test]
fn shrinks_counterexample_for_binary_search_with_duplicates() {
    let temp_dir = TempDir::new();
    temp_dir.compile(&project_root().join("tests/judge/fixtures/wrong_answer.rs"), "mistaken");
    let reference = get_binary_path("magic_index");
    let candidate = "./mistaken magic_index binary_search";
    for (case_number, range, separator) in [(1, 0..=200, " "), (2, -100..=300, "\n")] {
        for seed in 1..=50 {
            let values = Random(seed).generate_sorted(200, range.clone());
            temp_dir.write(
                &format!("seeds/{seed}"),
                format_length_prefixed(&values).replace(' ', separator),
            );
        }
        let args = [
            "stress",
            "--gen",
            "cd seeds; cat",
            "--validator",
            reference.to_str().unwrap(),
            reference.to_str().unwrap(),
            candidate,
        ];
        temp_dir.run_judge(&args).assert_output(
            1,
            &["input:", "reference:", "candidate:", &format!("WA   stress-found/{case_number}.in")],
        );
        let input = temp_dir.read(&format!("stress-found/{case_number}.in"));
        assert!(input.split_whitespace().count() <= 1 + 5, "{input}");
        let unshrunk_input = temp_dir.read(&format!("stress-found/{case_number}.unshrunk.in"));
        assert!((1..=50).any(|seed| temp_dir.read(&format!("seeds/{seed}")) == unshrunk_input));
        assert_eq!(
            temp_dir.read(&format!("stress-found/{case_number}.out")),
            run_solution("magic_index", &input)
        );
    }
    temp_dir
        .run_judge(&["test", "-c", candidate, "stress-found"])
        .assert_output(1, &["0 passed, 4 failed"]);
}

#[test]
fn shrinking_removes_lines_and_minimizes_numbers() {
    let temp_dir = TempDir::new();
    let candidate = "awk '{ for (i = 1; i <= NF; i++) if ($i + 0 >= 137) exit 9 }'";
    let generator = r"printf 'one two\n5 -8\n3 98765 word\n%s\n'";
    temp_dir
        .run_judge(&[
            "stress",
            "--gen",
            generator,
            "--validator=true",
            "--save",
            "out",
            "true",
            candidate,
        ])
        .assert_output(1, &["RE ", "seed 1"]);
    assert_eq!(temp_dir.read("out/1.in"), "137\n");
}

#[test]
fn only_valid_inputs_are_saved() {
    let temp_dir = TempDir::new();
    temp_dir.write("gen.sh", "seq $((100 + ($1 - 4) * ($1 - 4))) | tail -n +98; echo end");
    let run_stress = |options: &[&str]| {
        let args = ["stress", "--runs=9", "--gen", "sh gen.sh", "echo yes", "echo no"];
        temp_dir.run_judge(&[&args, options].concat())
    };
    // Without a validator, the shortest failing input is saved unshrunk.
    run_stress(&[]).assert_output(1, &["seed 4 fails"]);
    assert_eq!(temp_dir.read("stress-found/1.in"), "98\n99\n100\nend\n");
    run_stress(&["--validator", "grep -q end"]).assert_output(1, &["2.unshrunk.in"]);
    assert_eq!(temp_dir.read("stress-found/2.in"), "end\n");
    run_stress(&["--validator", "false"])
        .assert_output(2, &["on seed 1, the validator failed: exited with status 1"]);
    assert!(!temp_dir.path.join("stress-found/3.in").exists());
}

#[test]
fn matching_outputs_pass_and_helper_errors_exit_with_status_2() {
    let temp_dir = TempDir::new();
    let run_stress = |generator, reference, candidate| {
        temp_dir.run_judge(&["stress", "--runs", "3", "--gen", generator, reference, candidate])
    };
    run_stress("echo", "tee -a seen", "cat").assert_output(0, &["3 passed, 0 failed"]);
    assert_eq!(temp_dir.read("seen"), "1\n2\n3\n");
    run_stress("false", "cat", "cat")
        .assert_output(2, &["on seed 1, the generator failed: exited with status 1"]);
    run_stress("true", "cat", "cat").assert_output(2, &["the generator's output is empty"]);
    run_stress("echo", "false", "cat").assert_output(2, &["on seed 1, the reference failed"]);
    run_stress("echo", "cat", "./missing").assert_output(2, &["cannot start"]);
    assert!(!temp_dir.path.join("stress-found").exists());
}

#[test]
fn problem_operand_applies_its_stored_options() {
    if skip_if_missing("python3") {
        return;
    }
    let temp_dir = TempDir::with_project();
    temp_dir.write("cases/options", "--compare tokens --validator hanoi");
    temp_dir.write("gen.py", "print(5)");
    temp_dir.write("spaces.py", "print(' Move sheet 1 from A to C ' * min(1, int(input())))");
    let args = ["stress", "--gen", "gen.py", "hanoi", "spaces.py"];
    temp_dir.run_judge(&args).assert_output(1, &["reference: Move sheet 1 from A to B\n"]);
    assert_eq!(temp_dir.read("stress-found/1.in"), "2\n");
    temp_dir.write("spaces.py", "print(");
    temp_dir.run_judge(&args).assert_output(1, &["CE   spaces.py"]);
}

#[test]
fn shrinking_preserves_the_verdict() {
    let temp_dir = TempDir::new();
    // The candidate gets WA for values from 50 up, and RE for smaller values.
    let candidate = "awk '$1 >= 50 { big = 1 } END { print \"no\"; exit !big }'";
    let args = ["stress", "--gen", "echo 900", "--validator=true", "echo yes", candidate];
    temp_dir.run_judge(&args).assert_output(1, &["WA   stress-found/1.in"]);
    assert_eq!(temp_dir.read("stress-found/1.in"), "50\n");

    // A truncated output also counts as a different failure.
    let candidate = "awk '$1 >= 50 { print \"no\" }'";
    temp_dir
        .run_judge(&["stress", "--gen", "echo 900", "--validator=true", "echo yes", candidate])
        .assert_output(1, &[]);
    assert_eq!(temp_dir.read("stress-found/2.in"), "50\n");
}

#[test]
#[cfg(target_os = "linux")]
fn shrinking_memory_is_proportional_to_input_size() {
    let temp_dir = TempDir::new();
    temp_dir.write("input", "7\n".repeat(2_000_000) + "x\n");
    let script = r#"ulimit -d 40000; exec "$0" stress --gen 'cat input; :' --validator true true 'grep x; true'"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script]).arg(get_binary_path("judge")).current_dir(&temp_dir.path);
    CommandOutput::from(shell.output().unwrap()).assert_output(1, &["stress-found/1.in"]);
    assert_eq!(temp_dir.read("stress-found/1.in"), "x\n");
}

#[test]
fn rejects_generator_that_ignores_its_seed() {
    let temp_dir = TempDir::new();
    let run_stress = |generator: &str, run_count: &str| {
        temp_dir.run_judge(&["stress", "--runs", run_count, "--gen", generator, "cat", "cat"])
    };
    let substrings = ["the generator ignores its seed", "srand(atoi(argv[argc - 1]));"];
    run_stress("echo 5; :", "1000").assert_output(2, &substrings);
    run_stress("echo 5; :", "10").assert_output(2, &substrings);
    // This output changes once in 20 seeds, like that of a generator with `srand(time(0))`.
    run_stress("f() { echo $(($1 / 20)); }; f", "1000").assert_output(2, &substrings);
    run_stress("f() { echo $(($1 / 5)); }; f", "100").assert_output(0, &["\n21 passed"]);
}

#[test]
fn duplicate_inputs_are_skipped() {
    let temp_dir = TempDir::new();
    let generator = "f() { echo $(($1 % 3)); }; f";
    let args = ["stress", "--runs=60", "--gen", generator, "cat", "tee -a seen"];
    temp_dir
        .run_judge(&args)
        .assert_output(0, &["60 seeds gave 3 distinct inputs\n3 passed, 0 failed"]);
    assert_eq!(temp_dir.read("seen"), "1\n2\n0\n");
}

#[test]
fn magic_index_generator_fails_only_the_wrong_solution() {
    let temp_dir = TempDir::new();
    temp_dir.compile(&project_root().join("tests/judge/fixtures/wrong_answer.rs"), "mistaken");
    let run_stress = |bug: &str| {
        let candidate = format!("./mistaken magic_index {bug}");
        let mut command = temp_dir.create_command(&["stress", "--runs=300", "--gen"]);
        command
            .arg(project_root().join("tests/generators/magic_index.c"))
            .arg(get_binary_path("magic_index"));
        CommandOutput::from(command.arg(candidate).output().unwrap())
    };
    run_stress("none").assert_output(0, &[" 0 failed"]);
    run_stress("binary_search").assert_output(1, &["WA "]);
}

#[test]
fn short_counterexample_is_printed_in_full_and_long_one_is_truncated() {
    let temp_dir = TempDir::new();
    let make_lines = |line_count: usize, width: usize| -> Vec<String> {
        (1..=line_count).map(|number| format!("{number:0width$}")).collect()
    };
    let mut oversized_lines = make_lines(32, 63);
    oversized_lines[31].push('0');
    // The limits are 50 lines and 2,048 bytes, which is 32 lines of 64 bytes.
    for (lines, is_full) in [
        (make_lines(50, 2), true),
        (make_lines(51, 2), false),
        (make_lines(32, 63), true),
        (oversized_lines, false),
    ] {
        temp_dir.write("input", lines.join("\n") + "\n");
        let args = ["stress", "--runs=1", "--gen", "cat input; :", "cat", "tr 1 x"];
        let output = temp_dir.run_judge(&args).assert_output(1, &["WA "]);
        let list_printed_lines = |prefix: &str| -> Vec<&str> {
            let report_lines = output.stdout.lines().map(str::trim_start);
            report_lines.filter_map(|line| line.strip_prefix(prefix)).collect()
        };
        let mut expected = lines;
        if !is_full {
            expected.truncate(5);
            expected.push("...".into());
        }
        assert_eq!(list_printed_lines("input: "), expected);
        assert_eq!(list_printed_lines("reference: "), expected);
        assert_eq!(
            list_printed_lines("candidate: ").join("\n"),
            expected.join("\n").replace('1', "x")
        );
    }
}
