//! Lints for Windows-only code, full-width punctuation and common I/O errors.

use crate::support::{judge_source, make_c_program, skip_if_missing, TempDir, LIKELY_CAUSE};

const FULL_WIDTH: &str = "full-width";
const FREOPEN: &str = "freopen";

#[test]
fn lints_explain_compile_errors() {
    for (declarations, body, message) in [
        ("// 你好，（；", "puts(\"；\")；", "my.c:6: full-width punctuation"),
        ("/* ； */", "puts（\"3\");", "my.c:6: full-width punctuation"),
        ("", "n =\u{3000}3;", "my.c:6: full-width punctuation"),
        ("", "scanf_s(\"%d\", &n);", "my.c:6: `scanf_s` exists only in Visual Studio"),
        ("#include <conio.h>", "", "my.c:2: this header exists only on Windows"),
        ("#include<Windows.h>", "", "my.c:2: this header exists only on Windows"),
        ("#include <iostream>", "", "my.c:2: C++ in a `.c` file"),
        ("", "cout << n;", "my.c:6: C++ in a `.c` file"),
        ("", "\u{200b} n++;", "my.c:6: invisible character U+200B"),
        ("", "n =\u{a0}3;", "my.c:6: invisible character U+00A0"),
        ("", "__int64 big;", "my.c:6: `__int64` exists only on Windows"),
        ("using namespace std;", "", "my.c:2: C++ in a `.c` file"),
    ] {
        judge_source("my.c", &make_c_program(declarations, body), &[])
            .assert_output(1, &["CE ", LIKELY_CAUSE, message]);
    }
    let temp_dir = TempDir::with_identity_case();
    temp_dir.write("gbk.c", b"int main(void) { return 0\xa3\xbb }");
    temp_dir
        .run_judge(&["test", "gbk.c", "data"])
        .assert_output(1, &[&format!("gbk.c:1: {FULL_WIDTH}")]);
    if !skip_if_missing("python3") {
        judge_source("my.py", "# （\nprint（3)\n", &[]).assert_output(1, &["my.py:2: full-width"]);
    }
}

#[test]
fn lints_ignore_code_that_did_not_cause_the_compile_error() {
    for (declarations, body) in [
        ("#if 0\n；\n#endif", "puts(\"；\"); missing; // ；"),
        ("#ifdef _WIN32\n#include <windows.h>\n#endif", "missing;"),
        ("#define scanf_s scanf", "missing;"),
        ("#ifdef __cplusplus\nusing std::size_t;\n#endif", "stdnum;"),
        ("#define int long long\n#undef int\nint y1;", "missing;"),
        ("int 盘子;", "盘子 = missing;"),
        // The error is in column 3, and the full-width semicolon is on line 3.
        ("#if 0\n；\n#endif", "\n  missing;"),
    ] {
        let output = judge_source("my.c", &make_c_program(declarations, body), &[])
            .assert_output(1, &["CE "]);
        output.assert_stdout_excludes(&[LIKELY_CAUSE]);
    }
    let temp_dir = TempDir::with_identity_case();
    let utf16: Vec<u8> =
        "\u{feff}int main(void) {}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    temp_dir.write("a.c", utf16);
    let output =
        temp_dir.run_judge(&["test", "a.c", "data"]).assert_output(1, &["CE ", "save it as UTF-8"]);
    output.assert_stdout_excludes(&[FULL_WIDTH]);
}

#[test]
fn lints_explain_failed_runs() {
    let redirect_stdout = "freopen(\"a.out\", \"w\", stdout);";
    let get_report = |body: &str| {
        judge_source("my.c", &make_c_program("", body), &[]).assert_output(1, &[]).stdout
    };
    assert!(get_report(&format!("{redirect_stdout} puts(\"3\");"))
        .contains(&format!("my.c:6: `{FREOPEN}` redirects")));
    assert!(!get_report(&format!("\n#ifndef ONLINE_JUDGE\n{redirect_stdout}\n#endif"))
        .contains(FREOPEN));
    assert!(!get_report("freopen(\"log\", \"w\", stderr); puts(\"4\");").contains(FREOPEN));

    let message = "my.c:6: `scanf` returns EOF";
    assert!(get_report("while (scanf(\"%d\", &(n))) puts(\"3\");").contains(message));
    assert!(!get_report("while (scanf(\"%d\", &n) != 1) puts(\"3\");").contains(message));
}

#[test]
fn system_pause_is_reported_even_if_accepted() {
    let judge_on_site = |body: &str, site: &str| {
        let source = make_c_program("#include <stdlib.h>", &format!("puts(\"3\"); {body}"));
        judge_source("my.c", &source, &["--judge", site])
    };
    let pause = "system(\"pause\");";
    judge_on_site(pause, "hustoj")
        .assert_output(0, &["warning: my.c:6: judges such as HUSTOJ kill a program"]);
    judge_on_site(pause, "neuq")
        .assert_output(1, &["my.c:6: judges such as HUSTOJ kill a program"]);
    for inactive_code in [format!("// {pause}"), format!("\n#ifndef ONLINE_JUDGE\n{pause}\n#endif")]
    {
        assert!(judge_on_site(&inactive_code, "hustoj")
            .assert_output(0, &[])
            .stdout
            .ends_with(" 0 failed\n"));
    }
}

#[test]
fn lints_explain_cpp_compile_errors() {
    if skip_if_missing("c++") {
        return;
    }
    for (declarations, message) in [
        (
            "#include <math.h>\nint x1, y1;",
            "my.cpp:3: name conflict: `y1` is a function of `math.h`",
        ),
        ("#define int long long", "my.cpp:3: `#define int long long` changes the return type"),
    ] {
        judge_source("my.cpp", &make_c_program(declarations, ""), &[])
            .assert_output(1, &["CE ", message]);
    }
}

#[test]
fn lints_explain_wrong_output_only_where_they_fit() {
    const WINDOWS_FORMAT: &str = "`%I64d` exists only on Windows";
    const MIXED_IO: &str = "do not mix `cin` with `scanf`";
    if skip_if_missing("c++") {
        return;
    }
    // `make_c_program` has already called `scanf`.
    let declarations =
        "#include <iostream>\nusing namespace std;\n#define UNSYNC ios::sync_with_stdio(false)";
    for (body, message, fits) in [
        (r#"printf("%I64d\n", 3LL);"#, WINDOWS_FORMAT, true),
        ("\n#ifdef _WIN32\nprintf(\"%I64d\", 3LL);\n#endif", WINDOWS_FORMAT, false),
        ("UNSYNC; cin >> n;", MIXED_IO, true),
        (r#"UNSYNC; cout << n << endl; printf("4");"#, MIXED_IO, true),
        ("UNSYNC; cin.tie(0); cout << 4;", MIXED_IO, false),
        (r#"cout << n; printf("4");"#, MIXED_IO, false),
    ] {
        let output =
            judge_source("my.cpp", &make_c_program(declarations, body), &[]).assert_output(1, &[]);
        assert_eq!(output.stdout.contains(message), fits, "{}", output.stdout);
    }
    let accepted = make_c_program(declarations, r#"UNSYNC; cout << n << endl; printf("%s", "");"#);
    judge_source("my.cpp", &accepted, &[])
        .assert_output(0, &[])
        .assert_stdout_excludes(&[MIXED_IO]);
}

#[test]
fn unflushed_java_writer_is_reported() {
    const MESSAGE: &str = "the writer `out` is never flushed";
    if skip_if_missing("javac") {
        return;
    }
    for (body, fits) in [
        ("PrintWriter out = new PrintWriter(System.out); out.println(3); System.in.close();", true),
        ("PrintWriter out = new PrintWriter(System.out); out.print(\"\"); out.close();", false),
        ("try (PrintWriter out = new PrintWriter(System.out)) { out.print(\"\"); }", false),
    ] {
        let source = format!("import java.io.*; class Main {{ public static void main(String[] a) throws Exception {{ {body} }} }}");
        let output = judge_source("my.java", &source, &["-t10"]).assert_output(1, &["WA "]);
        assert_eq!(output.stdout.contains(MESSAGE), fits, "{}", output.stdout);
    }
}
