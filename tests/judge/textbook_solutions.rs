//! The standalone solutions in `tests/c` and `tests/rust` pass the stored test cases.

use crate::support::{get_extended_case_directory, project_root, CommandOutput, TempDir};
use std::process::Command;

#[test]
fn c_solutions_are_strict_c99_and_pass() {
    let temp_dir = TempDir::new();
    for problem in ["hanoi", "two_eggs", "egg_drop", "egg_drop_dp", "magic_index"] {
        let source = project_root().join(format!("tests/c/{problem}.c"));
        let mut cc = Command::new("cc");
        cc.args(["-std=c99", "-pedantic", "-Wall", "-Werror", "-fsyntax-only"]).arg(&source);
        CommandOutput::from(cc.output().unwrap()).assert_output(0, &[]);
        temp_dir.run_cases(&[problem, source.to_str().unwrap()]).assert_output(0, &[]);
    }
}

#[test]
fn c_magic_index_handles_empty_arrays_and_64_bit_values() {
    let source = project_root().join("tests/c/magic_index.c");
    let case_directory = get_extended_case_directory("magic_index");
    let args = ["test", source.to_str().unwrap(), case_directory.to_str().unwrap()];
    TempDir::new().run_judge(&args).assert_output(0, &[" 0 failed"]);
}

#[test]
fn rust_solution_passes() {
    let source = project_root().join("tests/rust/hanoi.rs");
    TempDir::new().run_cases(&["hanoi", source.to_str().unwrap()]).assert_output(0, &[" 0 failed"]);
}
