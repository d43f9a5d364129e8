//! The largest test cases reject the solutions in `fixtures/undersized`, whose arrays or numeric
//! types are too small.

use super::support::get_fixture_path;
use crate::support::{list_files, project_root, OtherJudge, TempDir, OTHER_JUDGES};
use std::fs;

/// A solution that is correct within the default constraints, and a case of another judge that
/// rejects it.
struct UndersizedSolution {
    file: &'static str,
    judge: &'static str,
    case: &'static str,
}

const UNDERSIZED_SOLUTIONS: [UndersizedSolution; 5] = [
    UndersizedSolution { file: "six_digit_count.c", judge: "baekjoon_11729", case: "judge_max.in" },
    UndersizedSolution { file: "double_count.c", judge: "baekjoon_1914", case: "past_a_float.in" },
    UndersizedSolution { file: "64_bit_count.c", judge: "baekjoon_1914", case: "past_64_bits.in" },
    UndersizedSolution { file: "small_table.c", judge: "baekjoon_2266", case: "judge_max.in" },
    UndersizedSolution { file: "eagle_table.c", judge: "timus_1597", case: "judge_max.in" },
];

/// Whether the JSON `report` has a WA or RE verdict. An out-of-bounds index can cause either.
fn has_wa_or_re(report: &str) -> bool {
    report.contains(r#""verdict":"WA""#) || report.contains(r#""verdict":"RE""#)
}

#[test]
fn binary_search_passes_only_if_its_array_is_large_enough() {
    let temp_dir = TempDir::new();
    let source = fs::read_to_string(get_fixture_path("undersized/binary_search.c")).unwrap();
    temp_dir.write("large.c", source.replace("ARRAY_SIZE", "1000001"));
    temp_dir.run_cases(&["magic_index_queries", "large.c"]).assert_output(0, &[" 0 failed"]);

    temp_dir.write("small.c", source.replace("ARRAY_SIZE", "10005"));
    let output =
        temp_dir.run_cases(&["--json", "magic_index_queries", "small.c"]).assert_output(1, &[]);
    let report = output.stdout.lines().find(|line| line.contains("judge_max.in")).unwrap();
    assert!(has_wa_or_re(report), "{report}");
}

#[test]
fn undersized_solution_passes_default_cases_and_fails_other_judge() {
    let temp_dir = TempDir::new();
    for solution in UNDERSIZED_SOLUTIONS {
        let judge = OTHER_JUDGES.iter().find(|judge| judge.name == solution.judge).unwrap();
        let source = get_fixture_path(&format!("undersized/{}", solution.file));
        temp_dir.run_cases(&[judge.problem, &source]).assert_output(0, &[" 0 failed"]);

        let case = judge.case_directory().join(solution.case);
        let args = ["--json", judge.problem, &source, case.to_str().unwrap()];
        let report = temp_dir.run_cases(&args).assert_output(1, &[]).stdout;
        assert!(has_wa_or_re(&report), "{report}");
    }
}

#[test]
fn other_judges_are_documented_and_builtin_solutions_pass_them() {
    let manual = fs::read_to_string(project_root().join("docs/problems.md")).unwrap();
    for judge @ OtherJudge { name, problem } in OTHER_JUDGES {
        let command = format!("`./run_cases.sh {problem} mine.c tests/cases/{name}`");
        assert!(manual.contains(&command), "docs/problems.md lacks {command}");

        let case_directory = judge.case_directory();
        let summary = format!("\n{} passed, 0 failed", list_files(&case_directory, "in").len());
        let args = [problem, "--compare=exact", case_directory.to_str().unwrap()];
        TempDir::new().run_cases(&args).assert_output(0, &[&summary]);
    }
}
