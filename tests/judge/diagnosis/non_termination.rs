//! The line that was running at TLE or OLE.

use crate::support::{
    judge_source, make_c_program, skip_if_missing, skip_without_sanitizers, TempDir,
};

const RUNNING: &str = "the program was still running here";
const RECURSION: &str = "in a recursion of";
const NO_EXIT: &str = "printed the expected output and did not exit";

#[test]
fn reports_the_running_line_in_each_language() {
    if skip_without_sanitizers() {
        return;
    }
    for (compiler, name, source) in [
        ("cc", "my.c", "int main(void) {\nvolatile int n = 1;\nwhile (n);\n}"),
        ("cc", "my.c", "#include <unistd.h>\nint main(void) {\nsleep(600);\n}"),
        ("c++", "my.cpp", "#include <set>\nint main() { std::set<int> s;\nfor (;;) s.insert(1);\n}"),
        ("python3", "my.py", "n = 1\n\nwhile n: pass"),
        ("python3", "my.py", "import threading\ndef main():\n    while main: pass\nthreading.Thread(target=main).start()"),
        ("javac", "my.java", "public class A {\npublic static void main(String[] a) {\nwhile (a.length == 0);\n} }"),
        ("rustc", "my.rs", "#![forbid(unsafe_code)]\nfn main() { let mut n = 0u8;\nloop { n ^= std::hint::black_box(1); }\n}"),
        ("rustc", "my.rs", "fn main() {\nstd::thread::spawn(|| { let mut n = 0u8;\nloop { n ^= std::hint::black_box(1); }\n}).join().unwrap();\n}"),
    ] {
        if skip_if_missing(compiler) || name == "my.rs" && !cfg!(target_os = "linux") {
            continue;
        }
        judge_source(name, source, &["-t0.3"])
            .assert_output(1, &["TLE ", &format!("{name}:3: {RUNNING}")])
            .assert_stdout_excludes(&[RECURSION, NO_EXIT]);
    }
}

#[test]
fn names_the_function_that_fills_the_stack() {
    if skip_without_sanitizers() {
        return;
    }
    for (compiler, name, source) in [
        ("cc", "my.c", "volatile int v; int fib(int n) { return n < 2 ? v : fib(n - 1) ^ fib(n - 2); }\nint main(void) { return fib(90); }"),
        ("python3", "my.py", "def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)\nfib(90)"),
        ("rustc", "my.rs", "fn fib(n: u32) -> u32 { if n < 2 { std::hint::black_box(n) } else { fib(n - 1) ^ fib(n - 2) } }\nfn main() { fib(90); }"),
    ] {
        if skip_if_missing(compiler) || name == "my.rs" && !cfg!(target_os = "linux") {
            continue;
        }
        judge_source(name, source, &["-t0.3"])
            .assert_output(1, &[&format!("{name}:1: {RUNNING}"), &format!("{RECURSION} `fib`")]);
    }
}

#[test]
fn reports_expected_output_without_exit_even_if_it_was_buffered() {
    if skip_without_sanitizers() || skip_if_missing("c++") || skip_if_missing("python3") {
        return;
    }
    let unsynchronized =
        "std::ios::sync_with_stdio(false); std::cout << n; for (volatile int i = 0;;) i = 0;";
    for (name, source, verdict) in [
        ("my.c", make_c_program("", r#"printf("%d\n", n); while (scanf("%d", &n) != 1);"#), "TLE "),
        ("my.c", make_c_program("", r#"for (;;) printf("%d\n", n);"#), "OLE "),
        ("my.cpp", make_c_program("#include <iostream>", unsynchronized), "TLE "),
        ("my.py", "print(input())\nwhile print: pass".into(), "TLE "),
    ] {
        let output = judge_source(name, &source, &["-t0.3"]).assert_output(1, &[verdict, RUNNING]);
        assert_eq!(output.stdout.matches(NO_EXIT).count(), 1, "{}", output.stdout);
    }
}

#[test]
fn other_output_is_not_reported_as_the_expected_output() {
    for (expected, printed, is_expected) in
        [("3 4\n", "3 4", true), ("3 4\n", "3", false), ("3 4\n", "3 45", false), ("\n", "", false)]
    {
        let command = format!("echo {printed}; while :; do :; done");
        let output = TempDir::with_case("", expected).judge_command(&command, &["-t0.1"]);
        assert_eq!(
            output.assert_output(1, &["TLE "]).stdout.contains(NO_EXIT),
            is_expected,
            "{printed}"
        );
    }
}
