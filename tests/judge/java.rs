//! Java source files.

use crate::support::{collect_site_verdicts, skip_if_missing, CommandOutput, TempDir};

const MAIN_SIGNATURE: &str = "public static void main(String[] args)";

/// Replaces `PRINT` in `source` with a `main` method that prints 3.
fn make_printing_class(source: &str) -> String {
    source.replace("PRINT", &format!("{MAIN_SIGNATURE} {{ System.out.println(3); }}"))
}

fn make_main_class(body: &str) -> String {
    format!("public class Main {{ {MAIN_SIGNATURE} throws Exception {{\n{body}\n}} }}")
}

fn judge_java_source(
    temp_dir: &TempDir,
    source: impl AsRef<[u8]>,
    options: &[&str],
) -> CommandOutput {
    temp_dir.write("alice.java", source);
    temp_dir.run_judge(&[&["test", "-t10", "alice.java", "data"], options].concat())
}

#[test]
fn main_class_is_detected_from_class_files() {
    if skip_if_missing("javac") {
        return;
    }
    let temp_dir = TempDir::with_identity_case();
    let neuq_rule = "NEUQ OJ runs the class `Main`. ";
    for (source, advice) in [
        ("/*\n the public class on algorithms\n*/ public class Hanoi { PRINT }", "Rename `Hanoi`"),
        ("class FastReader {}\nclass Solution { PRINT }", "Rename `Solution`"),
        ("package hw1;\npublic class Main { PRINT }", "Remove `package hw1;`"),
        ("public class Node {}\nclass Main { PRINT }", "Remove `public` from `Node`"),
        ("// one\rpublic class 汉$ { PRINT }\r", "Rename `汉$`"),
        ("class Main { public class Node {} PRINT }", ""),
        ("class A { public static void main(String[] a) {} }\nclass Main { PRINT }", ""),
    ] {
        judge_java_source(&temp_dir, make_printing_class(source), &[]).assert_output(0, &[]);
        let output =
            judge_java_source(&temp_dir, make_printing_class(source), &["--judge", "neuq"]);
        if advice.is_empty() {
            output.assert_output(0, &[]);
        } else {
            output
                .assert_output(1, &["CE ", &format!("{neuq_rule}{advice}, or add `--judge any`.")]);
        }
    }
    assert_eq!(
        collect_site_verdicts("a.java", make_printing_class("public class Hanoi { PRINT }")),
        "AC CE CE CE AC"
    );
    judge_java_source(&temp_dir, "class Main {}", &[])
        .assert_output(1, &["CE ", "no class has the method"]);
    judge_java_source(&temp_dir, "public class B {\nint x = y; }", &[])
        .assert_output(1, &["alice.java:2: error"]);
}

#[test]
fn main_method_must_be_public_and_static_on_luogu() {
    if skip_if_missing("javac") {
        return;
    }
    let temp_dir = TempDir::with_identity_case();
    let luogu_options = ["--judge", "luogu"];
    for signature in ["static void main(String[] a)", "public void main(String[] a)", "void main()"]
    {
        let source = format!("public class Main {{ {signature} {{ System.out.println(3); }} }}");
        judge_java_source(&temp_dir, source, &luogu_options)
            .assert_output(1, &["CE ", &format!("Luogu needs the method `{MAIN_SIGNATURE}`")]);
    }
    // Class `A` refers to a `main` method, but declares none.
    let caller = "class A { long big = 1L << 40; void f() { Runnable r = () -> B.main(null); } }";
    judge_java_source(
        &temp_dir,
        make_printing_class(&format!("{caller} class B {{ PRINT }}")),
        &[],
    )
    .assert_output(0, &[]);
    judge_java_source(
        &temp_dir,
        make_printing_class("class A { PRINT } class Main extends A {}"),
        &luogu_options,
    )
    .assert_output(0, &[]);
    let main_as_field = make_printing_class("class A { PRINT } class Main { int main; }");
    judge_java_source(&temp_dir, main_as_field, &luogu_options)
        .assert_output(1, &["CE ", "Rename `A`"]);
}

#[test]
fn stack_size_depends_on_the_site() {
    if skip_if_missing("javac") {
        return;
    }
    let make_recursive_source = |depth: u32| {
        format!(
            "public class Main {{ static int f(int n) {{ return n == 0 ? 3 : f(n - 1); }}
            {MAIN_SIGNATURE} {{ System.out.println(f({depth})); }} }}"
        )
    };
    assert_eq!(collect_site_verdicts("a.java", make_recursive_source(300_000)), "AC RE RE RE AC");
    judge_java_source(
        &TempDir::with_identity_case(),
        make_recursive_source(2000),
        &["--judge", "neuq"],
    )
    .assert_output(0, &[]);
    let substrings = [
        "java.lang.StackOverflowError",
        "Kattis gives Java a stack of 64 MB",
        "stderr:     at Main.f(alice.java:1)",
    ];
    judge_java_source(
        &TempDir::with_identity_case(),
        make_recursive_source(20_000_000),
        &["--judge", "kattis", "-m2000"],
    )
    .assert_output(1, &substrings);
}

#[test]
fn heap_size_equals_memory_limit() {
    if skip_if_missing("javac") {
        return;
    }
    let temp_dir = TempDir::with_identity_case();
    let make_array_source = |megabytes| {
        make_main_class(&format!(
            "byte[] a = new byte[{megabytes} << 20]; System.out.println(a[5] + 3);"
        ))
    };
    judge_java_source(&temp_dir, make_array_source(200), &[]).assert_output(0, &[]);
    judge_java_source(&temp_dir, make_array_source(260), &[])
        .assert_output(1, &["MLE ", "heap limit exceeded (256 MB)"]);
    judge_java_source(&temp_dir, make_array_source(260), &["--judge", "neuq"])
        .assert_output(1, &["MLE "]);
    let garbage = "java.util.List<int[]> kept = new java.util.ArrayList<>();
        for (int i = 0; i < 1000; i++) { kept.clear(); kept.add(new int[250000]); }
        System.out.println(3);";
    judge_java_source(&temp_dir, make_main_class(garbage), &["-m64"]).assert_output(0, &[]);
}

#[test]
fn locale_and_jvm_environment_variables_do_not_affect_the_verdict() {
    if skip_if_missing("javac") {
        return;
    }
    let temp_dir = TempDir::with_case("", "0.50 汉 true true\n");
    let body = r#"System.out.printf("%.2f 汉 %s %s%n", 0.5,
        System.getProperty("ONLINE_JUDGE") != null, System.getenv("ONLINE_JUDGE") != null);"#;
    temp_dir.write("a.java", make_main_class(body));
    let mut command = temp_dir.create_command(&[
        "test",
        "-t10",
        "--judge",
        "luogu",
        "--compare=neuq",
        "a.java",
        "data",
    ]);
    for name in ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"] {
        command.env(name, "-Duser.language=de");
    }
    CommandOutput::from(command.env("LC_ALL", "C").output().unwrap()).assert_output(0, &[]);
    temp_dir
        .run_judge(&["test", "-t10", "--judge", "kattis", "a.java", "data"])
        .assert_output(1, &["false false"]);
}

#[test]
fn gbk_comment_is_accepted_or_reported_as_an_encoding_error() {
    if skip_if_missing("javac") {
        return;
    }
    let source =
        [b"// \xba\xba\xc5\xb5\xcb\xfe\n", make_printing_class("class Main { PRINT }").as_bytes()]
            .concat();
    // Versions of Java differ on whether this is an error.
    let output = judge_java_source(&TempDir::with_identity_case(), source, &[]);
    if output.status != 0 {
        output.assert_output(1, &["CE ", "save it as UTF-8"]);
    }
}
