//! The stored inputs satisfy the constraints in `docs/problems.md`, and reach each bound.

mod formats;

use crate::support::validator::{Bound, InputValidator, UNBOUNDED};
use crate::support::{
    list_builtin_problems, list_files, list_inputs, list_problems, project_root, OTHER_JUDGES,
};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// The maximum total size of `cases/` and `tests/cases/`.
const MAX_STORED_BYTES: u64 = 20_000_000;

#[test]
fn cases_of_each_problem_reach_its_bounds() {
    for problem in list_builtin_problems() {
        assert_inputs_reach_bounds(&problem, &list_inputs(&problem));
    }
}

#[test]
fn cases_of_each_other_judge_reach_its_bounds() {
    for judge in OTHER_JUDGES {
        assert_inputs_reach_bounds(judge.name, &list_files(&judge.case_directory(), "in"));
    }
}

#[test]
fn stored_cases_fit_size_limit() {
    let mut byte_count = compute_directory_size(&project_root().join("cases"));
    byte_count += compute_directory_size(&project_root().join("tests/cases"));
    // The cases of a user's own problems do not count.
    for problem in list_problems() {
        let case_directory = project_root().join("cases").join(&problem);
        if case_directory.is_dir() && !list_builtin_problems().contains(&problem) {
            byte_count -= compute_directory_size(&case_directory);
        }
    }
    assert!(byte_count < MAX_STORED_BYTES, "{byte_count}");
}

fn assert_inputs_reach_bounds(name: &str, inputs: &[PathBuf]) {
    let bounds = validate_inputs(name, inputs);
    let mut checked_bounds = Vec::new();
    for (quantity, bound) in bounds {
        let min = *bound.allowed.start();
        let max = *bound.allowed.end();
        assert_eq!(bound.observed_min, min, "{name}: no case has the minimum {quantity}");
        if max != UNBOUNDED {
            assert_eq!(bound.observed_max, max, "{name}: no case has the maximum {quantity}");
        }
        checked_bounds.extend([min, max]);
    }
    for number in parse_documented_bounds(name) {
        assert!(
            checked_bounds.contains(&number),
            "{name}: the manual's bound {number} is not checked"
        );
    }
}

/// Panics if one of `inputs` violates the format or the constraints of the problem `name`.
fn validate_inputs(name: &str, inputs: &[PathBuf]) -> BTreeMap<&'static str, Bound> {
    let mut validator = InputValidator::default();
    for path in inputs {
        println!("{}", path.display());
        validator.load_input(&fs::read_to_string(path).unwrap());
        formats::validate_input(name, &mut validator);
        assert!(validator.is_eof(), "expected EOF");
    }
    validator.bounds
}

/// Parses the numbers in the second column of the row for `name` in the manual's constraint tables.
fn parse_documented_bounds(name: &str) -> Vec<i64> {
    let manual = fs::read_to_string(project_root().join("docs/problems.md")).unwrap();
    let (_, tables) = manual.split_once("## The stored cases").unwrap();
    let is_problem_row = |row: &&str| {
        row.starts_with(&format!("| `{name}` |")) || row.contains(&format!("tests/cases/{name}` |"))
    };
    let row = tables.lines().find(is_problem_row).expect("a row in the manual");
    let bounds = row.split('|').nth(2).unwrap().replace(',', "");
    let tokens =
        bounds.split(|character: char| !character.is_ascii_digit() && !"·^".contains(character));
    let numbers: Vec<i64> = tokens.filter(|token| !token.is_empty()).map(parse_bound).collect();
    assert!(!numbers.is_empty(), "{row}");
    numbers
}

/// Parses a number such as `45`, `10^6` or `2·10^9`.
fn parse_bound(text: &str) -> i64 {
    if let Some((factor, power)) = text.split_once('·') {
        parse_bound(factor) * parse_bound(power)
    } else if let Some((base, exponent)) = text.split_once('^') {
        parse_bound(base).pow(exponent.parse().unwrap())
    } else {
        text.parse().unwrap()
    }
}

fn compute_directory_size(path: &Path) -> u64 {
    if path.is_dir() {
        fs::read_dir(path)
            .unwrap()
            .map(|entry| compute_directory_size(&entry.unwrap().path()))
            .sum()
    } else {
        path.metadata().unwrap().len()
    }
}
