//! Batch mode: several submissions in one run.

use crate::support::{join, parse_json_field, TempDir, DOUBLING_C_SOURCE};

#[test]
fn prints_one_row_per_submission_in_order() {
    let temp_dir = TempDir::with_doubling_cases();
    temp_dir.write("accepted.c", DOUBLING_C_SOURCE);
    temp_dir.write("broken.c", "int main() { return missing; }");
    let args = ["test", "accepted.c", "-c", "echo 4", "broken.c", "-c", "false", "data"];
    let report = temp_dir.run_judge(&args).assert_output(1, &[]).stdout;
    let lines: Vec<String> =
        report.lines().map(|line| join(line.split_whitespace(), " ")).collect();
    let expected = [
        ("ok accepted.c 2 of 2 ", " MB"),
        ("FAIL echo 4 1 of 2 ", " MB WA on data/2.in"),
        ("FAIL broken.c 0 of 2 ", " MB CE: broken.c:1:21: error: "),
        ("FAIL false 0 of 2 ", " MB RE on data/1.in"),
        ("3 passed, 5 failed", ""),
    ];
    assert_eq!(lines.len(), expected.len(), "{report}");
    for (line, (prefix, substring)) in lines.iter().zip(expected) {
        assert!(line.starts_with(prefix) && line.contains(substring), "{line}");
    }
    let json = temp_dir.run_judge(&[&args[..], &["--json"]].concat()).assert_output(1, &[]);
    assert_eq!(parse_json_field(&json, "program")[3..6], ["echo 4", "broken.c", "broken.c"]);
    assert_eq!(
        parse_json_field(&json, "verdict"),
        ["AC", "AC", "AC", "WA", "CE", "CE", "RE", "RE"]
    );
}

#[test]
fn directory_with_source_files_and_no_cases_is_a_batch() {
    let temp_dir = TempDir::with_doubling_cases();
    for name in
        ["submissions/10.c", "submissions/2.c", "submissions/ann/main.c", "submissions/.old/a.c"]
    {
        temp_dir.write(name, DOUBLING_C_SOURCE);
    }
    for name in ["submissions/notes.txt", "submissions/ann/in.txt", "submissions/empty/report.pdf"]
    {
        temp_dir.write(name, "");
    }
    let judge_paths = |paths: &[&str]| temp_dir.run_judge(&[&["test", "--json"], paths].concat());
    let explicit_paths = [
        "submissions/2.c",
        "submissions/10.c",
        "submissions/ann",
        "submissions/empty",
        "submissions/notes.txt",
        "data",
    ];
    let format_skipped_entry = |name| {
        format!("judge: skipped submissions/{name}: no source file in a supported language\n")
    };
    let skip_warning =
        "judge: ignored unrecognized paths: submissions/empty, submissions/notes.txt\n".to_string()
            + &format_skipped_entry("ann/in.txt");
    let skipped_entries = format_skipped_entry("empty") + &format_skipped_entry("notes.txt");
    for (paths, expected_stderr) in
        [(&["submissions", "data"][..], skipped_entries), (&explicit_paths, skip_warning)]
    {
        let output = judge_paths(paths).assert_output(0, &[]);
        let mut programs = parse_json_field(&output, "program");
        programs.dedup();
        assert_eq!(programs, ["submissions/2.c", "submissions/10.c", "submissions/ann/main.c"]);
        assert_eq!(output.stderr, expected_stderr);
    }
    judge_paths(&["-c", "cat", "submissions/empty"])
        .assert_output(2, &["submissions/empty contains no test case"]);
    temp_dir.write("unpaired/1.in", "");
    judge_paths(&["submissions", "data", "unpaired"])
        .assert_output(2, &["unpaired/1.in has no expected-output file"]);
}

#[test]
fn table_aligns_columns_and_shows_the_linker_error() {
    let temp_dir = TempDir::with_doubling_cases();
    temp_dir.write("submissions/张三.c", DOUBLING_C_SOURCE);
    temp_dir.write("submissions/a_name_that_is_longer_than_others.c", DOUBLING_C_SOURCE);
    temp_dir.write("submissions/error.c", "int helper(void);\nint main(void) { return helper(); }");
    let report = temp_dir.run_judge(&["test", "submissions", "data"]).assert_output(1, &[]).stdout;
    // Each Chinese character has a display width of two columns.
    let table = report.replace("张三", "zhsa");
    let column_offsets: Vec<usize> = table.lines().filter_map(|line| line.find(" of 2")).collect();
    assert_eq!(column_offsets, [column_offsets[0]; 3], "{report}");
    assert!(
        report.to_lowercase().contains("undefined") && !report.contains("collect2"),
        "{report}"
    );
}

#[test]
fn names_each_top_level_entry_without_a_program() {
    let temp_dir = TempDir::with_doubling_cases();
    temp_dir.write("class/a/main.c", DOUBLING_C_SOURCE);
    for path in ["class/b/main.c.txt", "class/c/homework.zip", "class/d\x1b.zip", "class/.DS_Store"]
    {
        temp_dir.write(path, "");
    }
    let assert_skipped_rows = || {
        let report = temp_dir.run_judge(&["test", "class", "data"]).assert_output(0, &[]).stdout;
        let rows = report.lines().filter_map(|line| line.strip_prefix("skip "));
        let entries: Vec<_> = rows.filter_map(|row| row.split(' ').next()).collect();
        assert_eq!(entries, ["class/b", "class/c", r"class/d\x1b.zip"], "{report}");
    };
    assert_skipped_rows();
    // With a second program, the batch reporter replaces the text reporter.
    temp_dir.write("class/e.c", DOUBLING_C_SOURCE);
    assert_skipped_rows();
}

#[test]
fn skips_virtual_environments_and_cmake_build_directories() {
    let temp_dir = TempDir::with_doubling_cases();
    let programs = ["class/a/main.c", "class/b/main.c", "class/c/main.c", "class/d/lib/main.c"];
    for program in programs {
        temp_dir.write(program, DOUBLING_C_SOURCE);
    }
    for path in [
        "a/venv/pyvenv.cfg",
        "a/venv/lib/python3/site-packages/six.py",
        "a/venv/Scripts/activate_this.py",
        "a/conda/conda-meta/history",
        "a/conda/lib/os.py",
        "a/build/CMakeCache.txt",
        "a/build/_deps/library.cpp",
        "a/build/in.txt",
        "a/build/out.txt",
        // `cmake .` and `python3 -m venv .` write beside the source files.
        "b/CMakeCache.txt",
        "b/CMakeLists.txt",
        "b/CMakeFiles/3.25/CompilerIdC/CMakeCCompilerId.c",
        "c/pyvenv.cfg",
        "c/bin/activate_this.py",
    ] {
        temp_dir.write(&format!("class/{path}"), "");
    }
    let output =
        temp_dir.run_judge(&["test", "--json", "class", "data/1.in"]).assert_output(0, &[]);
    assert_eq!(parse_json_field(&output, "program"), programs);
}

#[test]
fn memory_column_shows_each_programs_peak() {
    let temp_dir = TempDir::with_identity_case();
    let allocate_20_mb = "x=$(head -c 21000000 /dev/zero | tr '\\0' x); cat";
    let report =
        temp_dir.judge_command("cat", &["-t10", "-c", allocate_20_mb]).assert_output(0, &[]).stdout;
    let parse_megabytes = |row: &str| row.strip_suffix(" MB")?.rsplit(' ').next()?.parse().ok();
    let megabytes: Vec<f64> = report.lines().filter_map(parse_megabytes).collect();
    assert!(matches!(megabytes[..], [small, large] if small < 20.0 && large >= 20.0), "{report}");
}

#[test]
fn row_of_a_file_that_is_not_utf8_says_so() {
    let temp_dir = TempDir::with_identity_case();
    temp_dir.write("gbk.rs", b"// \xc4\xe3\nfn main() {}");
    let output = temp_dir.run_judge(&["test", "gbk.rs", "-c", "cat", "data"]);
    output.assert_output(1, &["CE: gbk.rs is not UTF-8 text"]);
}
