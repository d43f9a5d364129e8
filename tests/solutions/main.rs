//! Tests of the solutions and the library, against stored cases and brute force.

#![allow(clippy::incompatible_msrv)]

mod arrays;
mod eggs;
mod hanoi;
mod hanoi_counts;
mod input_validators;
mod invalid_input;
mod io_api;
mod io_fuzz;
mod magic_index;
mod streams;
mod support;

use std::fs;
use support::{
    get_binary_path, list_all_inputs, list_builtin_problems, list_inputs, project_root,
    run_with_stdin, CommandOutput,
};

#[test]
fn solutions_match_expected_output_exactly() {
    for problem in list_builtin_problems() {
        assert!(!list_inputs(&problem).is_empty(), "{problem} has no cases");
        for input in list_all_inputs(&problem) {
            let stdout = fs::read_to_string(input.with_extension("out")).unwrap();
            let output = run_with_stdin(&get_binary_path(&problem), &fs::read(&input).unwrap());
            assert_eq!(
                output,
                CommandOutput { status: 0, stdout, stderr: String::new() },
                "{input:?}"
            );
        }
    }
}

#[test]
fn readme_lists_every_problem() {
    let readme = fs::read_to_string(project_root().join("README.md")).unwrap();
    let rows =
        readme.lines().filter_map(|line| line.strip_prefix("| [`")?.split_once("`](src/bin/"));
    let mut listed_problems = Vec::new();
    for (name, link) in rows {
        assert!(link.starts_with(&format!("{name}.rs)")), "{name} links to the wrong file");
        listed_problems.push(name);
    }
    for problem in list_builtin_problems() {
        assert!(listed_problems.contains(&problem.as_str()), "{problem} is not in the README");
    }
}
