//! Warnings for an accepted submission.

use crate::support::{
    judge_source, list_files, make_c_program, project_root, skip_if_missing,
    skip_without_auto_var_init, skip_without_sanitizers, TempDir, NOT_CHECKED, OVERFLOW,
};

const PASS_SUMMARY: &str = "1 passed, 0 failed\n";

/// Judges a program that runs `body` and then prints the expected output.
/// Returns the text after the summary line.
fn get_post_pass_output(name: &str, declarations: &str, body: &str) -> String {
    let output = judge_source(
        name,
        &make_c_program(declarations, &format!("{body} puts(\"3\");")),
        &["-m512"],
    );
    output.assert_output(0, &[PASS_SUMMARY]).stdout.split_once(PASS_SUMMARY).unwrap().1.into()
}

#[test]
fn warns_about_undefined_behavior() {
    if skip_if_missing("c++") || skip_without_sanitizers() {
        return;
    }
    let expected =
        "warning: my.c:6: undefined behavior: array index out of bounds (index 3, length 3); \
        the judge may reject it\n    a[n] = 1; puts(\"3\");\n";
    assert_eq!(get_post_pass_output("my.c", "int a[3];", "a[n] = 1;"), expected);
    for (name, declarations, body, message) in [
        ("my.c", "", "n *= 1000000000;", "6: undefined behavior: integer overflow"),
        (
            "my.c",
            "int a[3]; inline int f(int n) { return n; }",
            "n = 1 << (n + 28); a[f(3)] = n;",
            "6: undefined behavior: array index out",
        ),
        (
            "my.c",
            "#include <stdlib.h>",
            "int *p = malloc(8); free(p); n = *p;",
            "6: undefined behavior: use after free",
        ),
        ("my.c", "", "int unused = 9 / (n - 3);", "6: undefined behavior: division by zero"),
        ("my.c", "", "n = __builtin_ctz(n - 3);", "6: undefined behavior: passing zero"),
        (
            "my.cpp",
            "int f(int n) {\n#ifdef __OPTIMIZE__\nreturn n;\n#endif\n}",
            "f(n);",
            "2: undefined behavior: missing `return`",
        ),
        (
            "my.cpp",
            "#include <vector>",
            "std::vector<int> v(3); n = v[n];",
            "6: undefined behavior: index out",
        ),
        (
            "my.cpp",
            "#include <string>",
            "std::string s; s[n] = 65;",
            "6: undefined behavior: index out",
        ),
        (
            "my.cpp",
            "#include <deque>",
            "std::deque<int> v; n = v.front();",
            "6: undefined behavior: `front`",
        ),
        (
            "my.cpp",
            "#include <optional>",
            "std::optional<int> v; n = *v;",
            "6: undefined behavior: the C++ library's assertion",
        ),
    ] {
        let warning = get_post_pass_output(name, declarations, body);
        assert!(warning.starts_with(&format!("warning: {name}:{message}")), "{warning}");
    }
}

#[test]
fn compiler_finding_is_shown_as_its_warning_and_not_from_a_template() {
    if skip_if_missing("c++") || skip_without_sanitizers() {
        return;
    }
    for (declarations, body, line, message) in [
        ("long long big;", "sscanf(\"1\", \"%d\", &big);", 6, "long long"),
        ("double real;", "sscanf(\"1\", \"%f\", &real);", 6, "double"),
        ("", "if (n > 9) printf(\"%d\");", 6, "'%"),
        ("int *f(void) { int local = 0; return &local; }", "", 2, "local"),
    ] {
        let warning = get_post_pass_output("my.c", declarations, body);
        assert!(warning.starts_with(&format!("compiler warning: my.c:{line}: ")), "{warning}");
        assert!(warning.contains(message) && warning.lines().count() == 2, "{warning}");
    }
    let template = r#"template <class T> void show(T x) { if (sizeof x == 4) printf("%d", x); }"#;
    assert_eq!(get_post_pass_output("my.cpp", template, "show(1LL);"), "");
}

#[test]
fn unfinished_check_gets_one_line() {
    if skip_without_sanitizers() {
        return;
    }
    for (debug_only_code, reason) in [
        ("for (;;) n = 0;", "on 1 of 1 case, because the debug run stopped early: time limit"),
        ("abort();", "on 1 of 1 case, because the debug run stopped early: the program called"),
        ("volatile char frame[600 << 20]; frame[0] = 1;", "stopped early: stack limit exceeded"),
        ("syntax_error", "because the debug build failed"),
    ] {
        let body = format!("\n#ifndef __OPTIMIZE__\n{debug_only_code}\n#endif\n");
        let note = get_post_pass_output("my.c", "#include <stdlib.h>", &body);
        assert!(note.starts_with(NOT_CHECKED) && note.contains(reason), "{note}");
        assert_eq!(note.lines().count(), 1, "{note}");
    }
}

#[test]
fn slow_cases_do_not_hide_an_error_on_a_cheap_case() {
    if skip_without_sanitizers() {
        return;
    }
    let temp_dir = TempDir::with_case("0\n", "3\n");
    for case in ["big1", "big2", "big3", "big4"] {
        temp_dir.write(&format!("data/{case}.in"), "1000\n");
        temp_dir.write(&format!("data/{case}.out"), "3\n");
    }
    let body = "\n#ifndef __OPTIMIZE__\nwhile (n);\n#endif\nn = a[n - 1]; puts(\"3\");";
    temp_dir.write("my.c", make_c_program("int a[1000];", body));
    temp_dir
        .run_judge(&["test", "-j1", "my.c", "data"])
        .assert_output(0, &["(index -1, length 1000)"]);
}

#[test]
fn warns_about_uninitialized_variable() {
    if skip_without_auto_var_init() {
        return;
    }
    // `count` is initialized only in the optimized build, so that build passes deterministically.
    let declarations =
        "\n#ifdef __OPTIMIZE__\n#define INITIALIZER = 0\n#else\n#define INITIALIZER\n#endif";
    for name in ["my.c", "my.cpp"] {
        let warning = get_post_pass_output(
            name,
            declarations,
            "int count INITIALIZER; if (count) puts(\"4\");",
        );
        assert!(warning.contains("use of an uninitialized variable"), "{warning}");
    }
}

#[test]
fn correct_program_gets_no_warning() {
    let headers = "#include <stdint.h>\n#include <stdlib.h>\n#include <string.h>\n";
    let deep_recursion = "int f(int n) { volatile int a = n; return n ? f(n - 1) ^ a : 0; }";
    for (declarations, body) in [
        ("char *volatile leaked;", "leaked = (char *)malloc(99); leaked = 0;"),
        ("", "unsigned hash = n; for (int i = 0; i < 99; i++) hash = hash * 131 + i;"),
        ("", "n = (1 << (n + 28)) | (-n << 2);"),
        (deep_recursion, "f(n * 500000);"),
        ("int a[100000000];", "a[n] = 1;"),
        ("", "volatile char a[200 << 20]; a[n] = 1;"),
        ("", "int empty[n - 3]; memset(empty, 0, sizeof empty); qsort(0, 0, 1, 0);"),
        ("", "char s[9]; int64_t a; sscanf(\"1 x\", \"%lld %s\", &a, &s); sprintf(s, \"%lld\", a, 0);"),
        ("", "int later, unused; if (n) later = 1; if (n = later) n++;"),
    ] {
        assert_eq!(get_post_pass_output("my.c", &format!("{headers}{declarations}"), body), "", "{body}");
    }
    if !skip_if_missing("c++") {
        let body = "struct Node { bool seen; int n; } a; a.n = n; std::vector<Node> v(2, a);
            delete new int[n]; char small{300 - 44 * 7};";
        assert_eq!(get_post_pass_output("my.cpp", "#include <vector>", body), "");
    }
    let wrapping_addition =
        "fn main() { let n = std::hint::black_box(200u8); println!(\"{}\", n + 59); }";
    assert!(judge_source("my.rs", wrapping_addition, &[])
        .assert_output(0, &[])
        .stdout
        .ends_with(PASS_SUMMARY));

    for source in list_files(&project_root().join("tests/c"), "c") {
        let problem = source.file_stem().unwrap().to_str().unwrap();
        let output = TempDir::new().run_cases(&[problem, source.to_str().unwrap()]);
        assert!(output.assert_output(0, &[]).stdout.ends_with(" 0 failed\n"));
    }
}

#[test]
fn largest_case_is_checked_even_if_other_debug_runs_time_out() {
    if skip_without_sanitizers() {
        return;
    }
    let temp_dir = TempDir::with_identity_case();
    for (case, input) in [("2", "3\n"), ("3", "1000\n"), ("4", "3\n")] {
        temp_dir.write(&format!("data/{case}.in"), input);
        temp_dir.write(&format!("data/{case}.out"), "3\n");
    }
    let body = "\n#ifndef __OPTIMIZE__\nwhile (n == 3);\n#endif\nn *= 10000000; puts(\"3\");";
    temp_dir.write("my.c", make_c_program("", body));
    for jobs_flag in ["-j1", "-j2"] {
        temp_dir.run_judge(&["test", jobs_flag, "my.c", "data"]).assert_output(
            0,
            &["warning: my.c:10: undefined behavior: integer overflow", OVERFLOW],
        );
    }
    // Neither JSON output nor batch mode runs the debug build.
    for extra_arg in ["--json", "my.c"] {
        let output = temp_dir.run_judge(&["test", extra_arg, "my.c", "data"]).assert_output(0, &[]);
        output.assert_stdout_excludes(&[OVERFLOW]);
    }
}
