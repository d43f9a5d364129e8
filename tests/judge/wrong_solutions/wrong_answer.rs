//! The stored test cases expose each bug of `fixtures/wrong_answer.rs`, on a tiny input if possible.

use super::support::get_fixture_path;
use crate::support::{
    get_extended_case_directory, list_builtin_problems, list_inputs, CommandOutput, TempDir,
};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

/// A tiny input, which can be traced on paper, exceeds neither of these limits.
const MAX_TINY_BYTES: u64 = 32;
const MAX_TINY_MAGNITUDE: u64 = 10;

/// Egg-dropping bugs that show with exactly two eggs.
const TWO_EGG_BUGS: &[&str] = &[
    "wrong_base_case",
    "wrong_subproblem_index",
    "retests_broken_floor",
    "best_case",
    "uncounted_drop",
    "reuses_broken_egg",
    "discards_intact_egg",
    "always_bisects",
    "ignores_egg_count",
    "strict_inequality",
    "truncated_root",
];
/// Egg-dropping bugs that need the number of eggs in the input.
const EGG_COUNT_BUGS: &[&str] = &["swapped_arguments", "at_most_two_eggs"];

/// Lists the bugs of `problem` that a tiny input can expose.
fn list_bugs(problem: &str) -> Vec<&'static str> {
    match problem {
        "two_eggs" | "two_eggs_dp" => TWO_EGG_BUGS.to_vec(),
        "egg_batteries" => [TWO_EGG_BUGS, &["tests_top_level"]].concat(),
        "egg_drop" | "egg_drop_dp" | "egg_eagle" | "egg_power" => {
            [TWO_EGG_BUGS, EGG_COUNT_BUGS].concat()
        }
        "egg_mailbox" => vec!["memoizes_by_length", "ignores_destroyed_branch"],
        "hanoi_cost" => vec!["direct_only", "direct_base_case", "indirect_base_only", "transposed"],
        "hanoi_between" => vec!["direct_only"],
        "magic_index" => vec!["binary_search", "last_match", "adds_value", "unsigned_cast"],
        "magic_index_queries" => vec!["last_match", "zero_based", "subtracts_offset"],
        _ => Vec::new(),
    }
}

/// Orders inputs by file size, then by the magnitudes of their integers.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct InputSize {
    byte_count: u64,
    magnitudes: Vec<u64>,
}

impl InputSize {
    fn from_path(input: &Path) -> InputSize {
        let text = fs::read_to_string(input).unwrap();
        let integers = text.split_whitespace().filter_map(|token| token.parse().ok());
        let magnitudes = integers.map(i64::unsigned_abs).collect();
        InputSize { byte_count: text.len() as u64, magnitudes }
    }

    fn is_tiny(&self) -> bool {
        self.byte_count <= MAX_TINY_BYTES
            && self.magnitudes.iter().all(|&magnitude| magnitude <= MAX_TINY_MAGNITUDE)
    }
}

/// The compiled `fixtures/wrong_answer.rs`.
struct WrongSolution {
    temp_dir: TempDir,
}

impl WrongSolution {
    fn new() -> WrongSolution {
        let temp_dir = TempDir::new();
        temp_dir.compile(get_fixture_path("wrong_answer.rs").as_ref(), "wrong_answer");
        WrongSolution { temp_dir }
    }

    /// Runs `judge test` on `cases`, which are input files or directories.
    fn judge_cases(&self, problem: &str, bug: &str, cases: &[PathBuf]) -> CommandOutput {
        let command = format!("./wrong_answer {problem} {bug}");
        let mut judge = self.temp_dir.create_command(&["test", "-t", "20", "-c", &command]);
        judge.args(cases).output().unwrap().into()
    }

    /// Whether the output for the file `input` differs from the expected output.
    fn fails_on(&self, problem: &str, bug: &str, input: &Path) -> bool {
        let mut command = Command::new(self.temp_dir.path.join("wrong_answer"));
        command.args([problem, bug]).stdin(File::open(input).unwrap());
        let output = CommandOutput::from(command.output().unwrap()).assert_output(0, &[]);
        output.stdout != fs::read_to_string(input.with_extension("out")).unwrap()
    }
}

#[test]
fn every_problem_has_at_least_two_tiny_cases() {
    for problem in list_builtin_problems() {
        let inputs = list_inputs(&problem);
        let tiny_count =
            inputs.iter().filter(|input| InputSize::from_path(input).is_tiny()).count();
        assert!(tiny_count >= 2, "{problem} has {tiny_count} tiny cases");
    }
}

#[test]
fn smallest_failing_case_of_each_bug_is_tiny() {
    let solution = WrongSolution::new();
    for problem in list_builtin_problems() {
        let bugs = list_bugs(&problem);
        if bugs.is_empty() {
            continue;
        }
        let mut inputs = list_inputs(&problem);
        inputs.sort_by_cached_key(|input| InputSize::from_path(input));
        // The control: without a bug, the same program passes.
        solution.judge_cases(&problem, "none", &inputs).assert_output(0, &[" 0 failed"]);
        for bug in bugs {
            let Some(input) = inputs.iter().find(|input| solution.fails_on(&problem, bug, input))
            else {
                panic!("{problem}: no case exposes {bug}");
            };
            assert!(InputSize::from_path(input).is_tiny(), "{bug} first fails on {input:?}");
            solution.judge_cases(&problem, bug, &[input.into()]).assert_output(1, &["WA "]);
        }
    }
}

/// These bugs show only beyond the constraints of the problem statements.
#[test]
fn extended_cases_expose_rounding_error_and_overflow() {
    let solution = WrongSolution::new();
    for (problem, bug) in [("two_eggs", "float_root"), ("egg_drop", "overflow")] {
        let cases = [get_extended_case_directory(problem)];
        solution.judge_cases(problem, "none", &cases).assert_output(0, &[" 0 failed"]);
        solution.judge_cases(problem, bug, &cases).assert_output(1, &["WA "]);
    }
}
