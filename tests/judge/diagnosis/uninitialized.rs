//! Detection of uninitialized variables.

use crate::support::{
    judge_source, judge_with_compiler_prelude, make_c_program, skip_without_auto_var_init,
    skip_without_sanitizers, TempDir, OVERFLOW,
};

const UNINITIALIZED_MESSAGE: &str = "use of an uninitialized variable";

#[test]
fn reports_uninitialized_read_instead_of_overflow() {
    if skip_without_auto_var_init() {
        return;
    }
    for name in ["my.c", "my.cpp"] {
        for body in [
            "int sum; while (n--) sum += getchar(); printf(\"%d.\", sum);",
            "int a[9]; for (int i = 1; i <= n; i++) a[i] = 200 * a[i - 1]; printf(\"%d.\", a[n]);",
            "int *volatile a = (int *)malloc(99); printf(\"%d.\", a[n]);",
        ] {
            judge_source(name, &make_c_program("#include <stdlib.h>", body), &[])
                .assert_output(1, &[UNINITIALIZED_MESSAGE])
                .assert_stdout_excludes(&[OVERFLOW]);
        }
    }
}

#[test]
fn other_output_differences_are_not_reported_as_uninitialized_reads() {
    if skip_without_auto_var_init() {
        return;
    }
    let temp_dir = TempDir::with_identity_case();
    let log = temp_dir.write("log", "");
    // Each run appends a byte to `log`, and prints the file's length.
    let run_counter =
        format!("FILE *log = fopen({log:?}, \"a\"); fputc(0, log); printf(\"%ld.\", ftell(log));");
    let optimization_dependent = "\n#ifdef __OPTIMIZE__\nn++;\n#endif\nprintf(\"%d.\", n);";
    for body in [&run_counter, optimization_dependent, "printf(\"%d.\", n * -1000000000);"] {
        for name in ["my.c", "my.cpp"] {
            judge_source(name, &make_c_program("", body), &[])
                .assert_output(1, &[])
                .assert_stdout_excludes(&[UNINITIALIZED_MESSAGE]);
        }
    }
}

#[test]
fn compiler_without_auto_var_init_still_reports_warnings_and_runtime_errors() {
    if skip_without_sanitizers() {
        return;
    }
    let prelude = r#"case "$*" in *auto-var-init*) echo "unknown option in $*" >&2; exit 1;; esac"#;
    for (body, substring) in [
        ("int sum; while (n--) sum |= getchar(); printf(\"%d.\", sum);", "uninitialized"),
        ("printf(\"%d\", 7 / (n - 3));", "my.c:6: division by zero"),
    ] {
        judge_with_compiler_prelude(&make_c_program("", body), prelude)
            .assert_output(1, &[substring]);
    }
}

#[test]
fn fill_pattern_is_never_reported_as_the_programs_overflow() {
    if skip_without_auto_var_init() {
        return;
    }
    let delay = "while (clock() < CLOCKS_PER_SEC * 2 / 5);";
    let unconfirmed = "the runs that would confirm it did not finish";
    // Only the first overflow quotes the pattern itself. The second needs repeated runs.
    for (overflow, message) in
        [("200 * a[n]", "`scanf` or `cin` failed"), ("200 * (a[n] - 1)", unconfirmed)]
    {
        let source = make_c_program(
            "#include <time.h>",
            &format!("int a[9]; {delay} printf(\"%d.\", {overflow});"),
        );
        judge_source("my.c", &source, &[])
            .assert_output(1, &[UNINITIALIZED_MESSAGE, message])
            .assert_stdout_excludes(&[OVERFLOW]);
    }
}
