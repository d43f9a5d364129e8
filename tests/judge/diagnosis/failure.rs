//! Diagnostics for a failed test case.

use crate::support::{
    judge_source, list_inputs, make_c_program, parse_json_field, skip_if_missing,
    skip_without_sanitizers, CommandOutput, TempDir, LIKELY_CAUSE, STDERR_LABEL,
};

const STACK_OVERFLOW: &str = "stack overflow";
const WARNING_LABEL: &str = "warning";
const PROMPT_ADVICE: &str = "Remove the prompt";
/// The start of the name of the tool's temporary directory.
const TEMP_DIRECTORY_PREFIX: &str = "judge-";
/// The name under which the tool compiles its copy of a C source file.
const C_COPY_NAME: &str = "main.c";

#[test]
fn reports_c_runtime_error_with_source_line() {
    if skip_without_sanitizers() {
        return;
    }
    let infinite_recursion =
        "void f(int n) { if (n == 5) puts(\"\");\nif (n) f(n + 1);\nputs(\"\"); }";
    for (declarations, body, substrings) in [
        (
            infinite_recursion,
            "f(n);",
            &[
                "MLE ",
                "my.c:3: stack overflow: infinite or too deep recursion",
                "  if (n) f(n + 1);\n",
            ][..],
        ),
        (
            "int a[3];",
            "printf(\"%d\\n\", a[n]);",
            &["my.c:6: array index out", "  printf(\"%d\\n\""],
        ),
        ("", "printf(\"%d\", n * 1000000000);", &["WA ", "my.c:6: integer overflow", "3 * 1"]),
        ("", "printf(\"%d\", 7 / (n - 3));", &["my.c:6: division by zero"]),
        (
            "int *volatile null_pointer;",
            "*null_pointer = n;",
            &["RE ", &format!("{LIKELY_CAUSE}: my.c:6: "), "segmentation fault: null pointer"],
        ),
        (
            "",
            "n = 8; sscanf(\"1\", \"%d\", n);",
            &["RE ", "my.c:6: segmentation fault: format", "int *"],
        ),
        (
            "#include <stdlib.h>",
            "char *volatile p = malloc(8); free(p); free(p);",
            &["my.c:6: double free"],
        ),
        ("#include <stdlib.h>", "int *volatile p = &n; free(p);", &["my.c:6: invalid free"]),
        (
            "",
            "volatile char a[99 << 20]; a[0] = 1; a[n] = a[0];",
            &["stack overflow: a local array may be too large"],
        ),
        (
            "",
            "freopen(\"log\", \"w\", stderr); printf(\"%d\", 7 / (n - 3));",
            &["my.c:6: division by zero"],
        ),
        (
            "#include <stdlib.h>",
            "volatile int *p = malloc(8); free(p); return *p | 1;",
            &["use after free"],
        ),
    ] {
        let output = judge_source("my.c", &make_c_program(declarations, body), &["-m64"])
            .assert_output(1, substrings);
        assert_eq!(output.stdout.matches(" my.c:").count(), 1, "{}", output.stdout);
    }
    let unbounded_output = make_c_program(
        "void f(int n) { puts(\"Move sheet 1 from A to C\"); if (n) f(n + 1); }",
        "f(n);",
    );
    judge_source("my.c", &unbounded_output, &[])
        .assert_output(1, &["OLE ", &format!("my.c:2: {STACK_OVERFLOW}")]);
    // The debug run must lift the address-space limit, which would abort AddressSanitizer.
    let overflow = make_c_program("", "printf(\"%d\", n * 1000000000);");
    judge_source("my.c", &overflow, &["--judge", "hustoj"])
        .assert_output(1, &["my.c:6: integer overflow"]);
}

#[test]
fn nonfatal_runtime_error_is_not_reported_as_likely_cause() {
    if skip_without_sanitizers() {
        return;
    }
    let substrings = ["possible cause: my.c:6: array index out of bounds (index 3, length 3)"];
    let nonfatal = make_c_program("volatile int a[3];", "n = a[n]; puts(\"4\");");
    judge_source("my.c", &nonfatal, &[])
        .assert_output(1, &substrings)
        .assert_stdout_excludes(&[LIKELY_CAUSE]);
    let shift = make_c_program("", "printf(\"%d\", n << 30);");
    judge_source("my.c", &shift, &[])
        .assert_output(1, &["possible cause: my.c:6: integer overflow"]);
}

#[test]
fn diagnoses_one_failure_and_escapes_its_source_line() {
    if skip_without_sanitizers() {
        return;
    }
    let temp_dir = TempDir::with_identity_case();
    // The leading zero makes this the larger input, so its division by zero is not diagnosed.
    temp_dir.write("data/2.in", "00\n");
    temp_dir.write("data/2.out", "0\n");
    temp_dir
        .write("my.c", make_c_program("", "printf(\"%d\", 1000000000 * n + 9 / n); /* \x1b[2J */"));
    let report = temp_dir
        .run_judge(&["test", "my.c", "data"])
        .assert_output(1, &["integer overflow", r"\x1b[2J"])
        .stdout;
    assert_eq!(report.matches("possible cause").count(), 1, "{report}");
}

#[test]
fn ignores_stack_overflow_that_occurs_only_in_debug_build() {
    let deep_recursion = "#include <stdlib.h>\nint f(int n) { return n ? 1 + f(n - 1) : 0; }";
    for (last_statement, verdict) in [("", "WA "), ("abort();", "RE ")] {
        let source = make_c_program(
            deep_recursion,
            &format!("printf(\"%d\", f(n * 500000)); {last_statement}"),
        );
        judge_source("my.c", &source, &["-m40"])
            .assert_output(1, &[verdict])
            .assert_stdout_excludes(&[STACK_OVERFLOW]);
    }
}

#[test]
fn reports_cpp_runtime_error_with_submission_line() {
    if skip_if_missing("c++") || skip_without_sanitizers() {
        return;
    }
    for (declarations, body, diagnostic) in [
        ("int f(int n) { if (n < 0) return 0; }", "return f(n) | 1;", "my.cpp:2: missing `return`"),
        ("#include <vector>", "std::vector<int> v(3); return v[n] | 1;", "my.cpp:6: index out"),
        (
            "#include <vector>",
            "return std::vector<int>(3).at(n);",
            "likely cause: my.cpp:6: index out",
        ),
        (
            "#include <string>",
            "return std::stoi(std::to_string(n) + \"0000000000\");",
            "my.cpp:6: `stoi`: value out of range",
        ),
        (
            "#include <vector>",
            "return std::vector<int>(n * 100000000000000LL)[n];",
            "my.cpp:6: allocation too large",
        ),
        // The next two rows print the messages of libc++.
        (
            "#include <cstdlib>",
            r#"fputs("libc++abi: terminating due to uncaught exception of type std::out_of_range: vector\n", stderr); abort();"#,
            "likely cause: my.cpp:6: index out",
        ),
        (
            "#include <cstdlib>",
            r#"fputs("vector.h:412: libc++ Hardening assertion __n < size() failed: vector[] index out of bounds\n", stderr); abort();"#,
            "my.cpp:6: index out",
        ),
        // `size` is ambiguous from C++17 on, so this needs an older standard.
        (
            "#include <vector>\nusing namespace std; int size;",
            "return 9 / size;",
            "my.cpp:7: division by zero",
        ),
    ] {
        judge_source("my.cpp", &make_c_program(declarations, body), &["-m64"])
            .assert_output(1, &[diagnostic]);
    }
}

#[test]
fn reports_rust_runtime_error_with_source_line() {
    let overflow = "fn main() {\n    let n = std::hint::black_box(200u8);\n    let sum: u8 = [n, n].iter().sum();\n    println!(\"{sum}\");\n}";
    judge_source("my.rs", overflow, &[])
        .assert_output(1, &["WA ", "my.rs:3: integer overflow", "  let sum"]);
    let infinite_recursion =
        "fn main() { f(1); }\nfn f(n: i64) { f(std::hint::black_box(n)); println!(); }";
    judge_source("my.rs", infinite_recursion, &["-m64"])
        .assert_output(1, &["my.rs:2: infinite recursion: no base case"]);

    let countdown = "fn main() { f(3); }\nfn f(n: u32) {\nf(n - 1); println!(); }";
    judge_source("my.rs", countdown, &["-m64"])
        .assert_output(1, &["my.rs:2: infinite recursion: no base case"]);

    let temp_dir = TempDir::with_project();
    temp_dir.write("src/bin/hanoi.rs", overflow);
    temp_dir
        .run_judge(&["test"])
        .assert_output(1, &["possible cause: src/bin/hanoi.rs:3: integer overflow"]);
}

#[test]
fn reports_correctness_warnings_when_no_runtime_error_is_found() {
    let body = "int unused; if (n = 4) n++;\nif (n > 9); n++;\nprintf(\"%d\", 1, 2);\nn == 1;";
    let temp_dir = TempDir::with_identity_case();
    temp_dir.write("my.c", make_c_program("", body));
    // This compiler wrapper rejects `-fsanitize`.
    let wrapper =
        temp_dir.write("cc.sh", r#"case "$*" in *-fsanitize*) exit 1;; esac; exec cc "$@""#);
    for compiler in ["cc".to_string(), format!("sh {}", wrapper.display())] {
        let output = temp_dir
            .create_command(&["test", "my.c", "data"])
            .env("CC", compiler)
            .output()
            .unwrap();
        let substrings =
            ["warning: my.c:6: ", "assignment", "warning: my.c:7: ", "warning: my.c:8: "];
        let report = CommandOutput::from(output).assert_output(1, &substrings).stdout;
        assert_eq!(report.matches(&format!("{WARNING_LABEL}: ")).count(), 3, "{report}");
    }
    for expression in ["1 << n - 1", "n & 1 == 0"] {
        let source = make_c_program("", &format!("printf(\"%d\\n\", {expression});"));
        judge_source("my.c", &source, &[]).assert_output(1, &["warning: my.c:6: "]);
    }

    let style_warnings_only =
        make_c_program("", "int unused; unsigned u = 9; puts(n < u && n || u ? \"4\" : \"\");");
    judge_source("my.c", &style_warnings_only, &[])
        .assert_output(1, &["WA "])
        .assert_stdout_excludes(&[WARNING_LABEL, LIKELY_CAUSE]);
}

#[test]
fn diagnoses_nonzero_exit_code() {
    judge_source("my.c", &make_c_program("", "puts(\"3\"); return 1;"), &[])
        .assert_output(1, &["declare `int main`, and return 0"]);
}

#[test]
fn diagnoses_java_stack_overflow_in_a_thread() {
    let source = "public class Main { static int f(int n) { return n == 0 ? 0 : 1 + f(n - 1); }
        public static void main(String[] a) { new Thread(() -> System.out.println(f(3000000))).start(); } }";
    if !skip_if_missing("javac") {
        judge_source("my.java", source, &["--judge=neuq", "-t10"]).assert_output(
            1,
            &["likely cause: stack overflow: NEUQ OJ gives Java a stack of 1 MB"],
        );
    }
}

#[test]
fn whitespace_difference_suggests_compare_lines_only_under_exact() {
    const ADVICE: &str = "--compare lines";
    let temp_dir = TempDir::with_case("3 \n", "3\n");
    temp_dir.judge_command("cat", &[]).assert_output(1, &["PE ", ADVICE]);
    temp_dir
        .judge_command("cat", &["--judge=neuq"])
        .assert_output(1, &["PE "])
        .assert_stdout_excludes(&[ADVICE]);
    temp_dir
        .judge_command("echo 4", &[])
        .assert_output(1, &["WA "])
        .assert_stdout_excludes(&[ADVICE]);
}

#[test]
fn diagnoses_stderr_output() {
    let writes_stderr = make_c_program("", "fputs(\"debug\\n\", stderr); puts(\"3\");");
    judge_source("my.c", &writes_stderr, &["--judge", "neuq"])
        .assert_output(1, &["counts it as part of the output", &format!("{STDERR_LABEL}: debug")]);
}

#[test]
fn diagnoses_prompt() {
    judge_source("my.c", &make_c_program("", "puts(\"n: 3\"); return 1;"), &[])
        .assert_output(1, &["RE ", PROMPT_ADVICE]);
    for (actual, expected, is_prompt) in [
        ("Enter n: 3\n", "3\n", true),
        ("n=3\n", "3\n", true),
        ("请输入：\n3 4\n", "3 4\n", true),
        ("13\n", "3\n", false),
        ("-3\n", "3\n", false),
        ("2\n3\n", "3\n", false),
        ("impossible\n", "possible\n", false),
        ("Enter n: 4\n", "3\n", true),
        ("Enter n\nMove 1 to B\n", "Move 1 to C\n", true),
        ("move 1 to C\n1\n", "2\n", false),
        ("Case 1: 3\n", "Case #1: 3\n", false),
        ("case #1: 3\n", "Case #1: 3\n", false),
    ] {
        let output = TempDir::with_case(actual, expected)
            .judge_command("cat", &["--judge", "neuq"])
            .assert_output(1, &["WA "]);
        assert_eq!(output.stdout.contains(PROMPT_ADVICE), is_prompt, "{actual}");
        output.assert_stdout_excludes(&[STDERR_LABEL]);
    }
}

#[test]
fn reports_site_rule_only_if_it_changes_the_result() {
    let neuq_options = ["--judge", "neuq"];
    let rule_message = "NEUQ OJ compiles as strict c99";
    let uses_m_pi = make_c_program("#include <math.h>", "printf(\"%d\\n\", (int)M_PI);");
    judge_source("my.c", &uses_m_pi, &neuq_options)
        .assert_output(1, &["CE ", rule_message, "the file compiles", "--judge any"]);
    let uses_strndup = make_c_program("#include <string.h>", "puts(strndup(\"4\", 1));");
    judge_source("my.c", &uses_strndup, &neuq_options)
        .assert_output(1, &["strndup", rule_message, "this function is declared"]);

    // This fails only its first run, as a program with an uninitialized variable can.
    let temp_dir = TempDir::with_identity_case();
    let marker = temp_dir.write("first_run_marker", "");
    let nondeterministic = format!("puts(remove({marker:?}) == 0 ? \"4\" : \"3\");");
    for body in ["puts(\"4\");", "missing;", "putchar(toupper(n));", &nondeterministic] {
        judge_source("my.c", &make_c_program("", body), &neuq_options)
            .assert_output(1, &[])
            .assert_stdout_excludes(&[rule_message]);
    }
}

#[test]
fn messages_use_the_original_source_path() {
    for (compiler, name, source, substring) in [
        ("cc", "my.c", "int main() { return x; }", "my.c:1:21: error"),
        ("cc", "my.c", "int f(); int main() { return f(); }", "CE "),
        ("cc", "my.c", "#include <assert.h>\nint main() { assert(0); }", "my.c"),
        ("rustc", "my.rs", "fn main() { x }", "--> my.rs:1:13"),
        ("python3", "my.py", "print(", "File \"my.py\", line 1"),
        ("python3", "my.py", "def f(): f()\nf()", "File \"my.py\", line 1"),
        (
            "javac",
            "my.java",
            "public class A { public static void main(String[] a) { a[0] = null; } }",
            "(my.java:1)",
        ),
    ] {
        if skip_if_missing(compiler) {
            continue;
        }
        let internal_names = [C_COPY_NAME, "main.rs", "main.py", "A.java", TEMP_DIRECTORY_PREFIX];
        let report = judge_source(name, source, &["-t10"])
            .assert_output(1, &[substring])
            .assert_stdout_excludes(&internal_names)
            .stdout;
        for label in ["slowest", "peak memory"] {
            assert_eq!(report.contains(label), !report.contains("CE "), "{report}");
        }
    }

    // The compiler does receive the internal names.
    let temp_dir = TempDir::with_identity_case();
    temp_dir.write("my.c", make_c_program("", "puts(\"3\");"));
    let log = temp_dir.write("log", "");
    let compiler = temp_dir.write("cc.sh", format!(r#"echo "$PWD $*" >> {log:?}; exec cc "$@""#));
    let mut command = temp_dir.create_command(&["test", "--json", "my.c", "data"]);
    command.env("CC", format!("sh {}", compiler.display()));
    CommandOutput::from(command.output().unwrap()).assert_output(0, &[]);
    let invocations = temp_dir.read("log");
    for name in [C_COPY_NAME, TEMP_DIRECTORY_PREFIX] {
        assert!(invocations.contains(name), "{invocations}");
    }
}

#[test]
fn report_with_all_cases_failing_fits_in_24_lines() {
    let temp_dir = TempDir::new();
    temp_dir.write("my.c", make_c_program("", "printf(\"%d\\n\", n + 2147483647);"));
    let output = temp_dir.run_cases(&["hanoi", "my.c"]).assert_output(1, &["WA "]);
    assert!(output.stdout.lines().count() <= 24, "{}", output.stdout);
    let json = temp_dir.run_cases(&["--json", "hanoi", "my.c"]).assert_output(1, &[]);
    assert_eq!(parse_json_field(&json, "verdict"), vec!["WA"; list_inputs("hanoi").len()]);
}

#[test]
fn stress_diagnoses_the_saved_counterexample() {
    if skip_without_sanitizers() {
        return;
    }
    let temp_dir = TempDir::new();
    temp_dir
        .write("my.c", make_c_program("", "printf(\"%d\\n\", n + 0 * (9 / (n - 4)) + (n == 4));"));
    let substrings = ["seed 4 fails", "my.c:6: division by zero"];
    temp_dir
        .run_judge(&["stress", "--runs=9", "--gen=echo", "cat", "my.c"])
        .assert_output(1, &substrings);
}
