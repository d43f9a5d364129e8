//! `judge new`.

use crate::support::TempDir;

#[test]
fn creates_a_problem_and_rejects_invalid_names() {
    let temp_dir = TempDir::with_project();
    temp_dir.run_judge(&["new", "1001-a_plus_b"]).assert_output(0, &["src/bin/1001-a_plus_b.rs"]);
    // The template solves one test case, and ignores any remaining input.
    temp_dir.write("cases/1001-a_plus_b/more.in", "1 2\n3 4\n");
    temp_dir.write("cases/1001-a_plus_b/more.out", "3\n");
    temp_dir.run_judge(&["test"]).assert_output(0, &["3 passed"]);
    temp_dir.run_judge(&["bundle", "1001-a_plus_b"]).assert_output(0, &["mod oj"]);
    for name in ["hanoi", "HANOI", "1001_a_plus_b", "judge", "deps"] {
        temp_dir.run_judge(&["new", name]).assert_output(2, &["already exists or is reserved"]);
    }
    for name in ["", "../up", "a b", "a.rs", "汉", "_x"] {
        temp_dir.run_judge(&["new", name]).assert_output(2, &["invalid binary name"]);
    }
    temp_dir.write("cases/kept/example.in", "mine");
    temp_dir.run_judge(&["new", "kept"]).assert_output(2, &["exists"]);
    assert_eq!(temp_dir.read("cases/kept/example.in"), "mine");
    assert!(!temp_dir.path.join("src/bin/kept.rs").exists());
}
