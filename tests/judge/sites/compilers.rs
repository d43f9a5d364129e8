//! Each site's compiler flags and language standards.

use crate::support::{
    collect_site_verdicts, has_edition_2024, make_c_program, skip_if_missing, CommandOutput,
    TempDir,
};

const LEGACY_C: &str = "implicit `int`";
const STANDARD_ADVICE: &str = "choose";
/// Part of the compiler's error for `size` in `GLOBAL_SIZE_SOURCE`, from C++17 on.
const AMBIGUOUS_NAME: &str = "ambiguous";

#[test]
fn c_standard_depends_on_the_site() {
    let uses_m_pi =
        "#include <math.h>\n#include <stdio.h>\nint main(void) { printf(\"%d\\n\", (int)M_PI); }";
    assert_eq!(collect_site_verdicts("a.c", uses_m_pi), "AC CE CE CE AC");
    let needs_newer_than_c11 =
        "#include <stdio.h>\nint main(void) { puts(__STDC_VERSION__ > 201112 ? \"3\" : \"old\"); }";
    assert_eq!(collect_site_verdicts("a.c", needs_newer_than_c11), "AC WA AC WA AC");
    let legacy_c = "#include <stdio.h>\nshow(s) char *s; { puts(s); return; }
        main() { char line[9]; gets(line); show(line); exit(0); }";
    assert_eq!(collect_site_verdicts("a.c", legacy_c), "AC AC AC CE AC");
}

const GLOBAL_SIZE_SOURCE: &str =
    "#include <iostream>\nusing namespace std;\nint size;\nint main() { cin >> size; cout << size << endl; }";

#[test]
fn cpp_standards_depend_on_the_site() {
    if skip_if_missing("c++") {
        return;
    }
    let make_printing_source = |expression: &str| {
        format!("#include <cstdio>\nint main() {{ printf(\"%d\\n\", {expression}); }}")
    };
    assert_eq!(collect_site_verdicts("a.cpp", GLOBAL_SIZE_SOURCE), "AC AC AC AC CE");
    assert_eq!(
        collect_site_verdicts("a.cxx", make_printing_source("[](auto n) { return n; }(3)")),
        "AC CE AC AC AC"
    );
    let uses_concept =
        "template <class T> concept Any = true;\n".to_string() + &make_printing_source("3");
    assert_eq!(collect_site_verdicts("a.c++", uses_concept), "AC CE CE AC AC");
    if cfg!(target_os = "linux") {
        let uses_gets = "#include <cstdio>\nint main() { char line[9]; gets(line); puts(line); }";
        assert_eq!(collect_site_verdicts("a.cc", uses_gets), "AC AC CE AC CE");
    }
}

#[test]
fn luogu_rejects_legacy_c() {
    let temp_dir = TempDir::with_identity_case();
    let judge_on_luogu = |body: &str| {
        // The discarded `const` and the extra `printf` argument are only warnings.
        let prefix = "#include <stdio.h>\nconst char *fixed = \"3\";\nint main(void) {
            char *text = fixed; printf(\"%s\\n\", text, 0);";
        temp_dir.write("a.c", format!("{prefix}\n{body} }}"));
        temp_dir.run_judge(&["test", "--judge=luogu", "a.c", "data"])
    };
    judge_on_luogu("").assert_output(0, &[]);
    for legacy_statement in
        ["static count;", "abs(0);", "int address = text;", "long *other = text;"]
    {
        let substrings = ["CE ", "a.c:5:", "Luogu", &format!("rejects {LEGACY_C}")];
        // The compiler's own warnings, including those about unknown flags, are filtered out.
        judge_on_luogu(legacy_statement)
            .assert_output(1, &substrings)
            .assert_stdout_excludes(&["warning:", "unrecognized"]);
    }
}

#[test]
fn luogu_rejects_optimize_pragma_only_in_active_code() {
    let temp_dir = TempDir::with_identity_case();
    let judge_on_luogu = |declarations: &str| {
        temp_dir.write(
            "a.c",
            format!("#include <stdio.h>\n{declarations}\nint main(void) {{ puts(\"3\"); }}"),
        );
        temp_dir.run_judge(&["test", "--judge=luogu", "a.c", "data"])
    };
    for declarations in [
        "\n#  pragma GCC optimize(2)",
        "#ifdef ONLINE_JUDGE\n_Pragma(\"GCC optimize(2)\")\n#endif",
        "#define FAST __attribute__((cold, optimize(\"O3\")))\nFAST",
    ] {
        judge_on_luogu(declarations)
            .assert_output(1, &["CE ", "a.c:3: Luogu rejects the `optimize`"])
            .assert_stdout_excludes(&[LEGACY_C]);
    }
    for declarations in [
        "// #pragma GCC optimize(2)",
        "#ifndef ONLINE_JUDGE\n#pragma GCC optimize(2)\n#endif",
        "char *text = \"__attribute__((optimize(2)))\";",
        "__attribute__((cold)) void optimize(void) {}",
    ] {
        judge_on_luogu(declarations).assert_output(0, &[]);
    }
}

#[test]
fn luogu_uses_strict_cpp_and_rust_2024() {
    let temp_dir = TempDir::with_identity_case();
    let judge_on_luogu = |name: &str, source: &str| {
        temp_dir.write(name, source);
        temp_dir.run_judge(&["test", "--judge=luogu", name, "data"])
    };
    let output = judge_on_luogu("a.rs", "fn main() { let gen = 3; println!(\"{}\", gen); }");
    if has_edition_2024() {
        output.assert_output(1, &["CE ", "Luogu compiles Rust as edition 2024"]);
    } else {
        output.assert_output(0, &[]);
    }
    if skip_if_missing("c++") {
        return;
    }
    let make_source = |declaration: &str| {
        format!("#include <cstdio>\n{declaration}\nint main() {{ puts(\"3\"); }}")
    };
    judge_on_luogu("a.cpp", &make_source("typeof(1) n;"))
        .assert_output(1, &["CE ", "Luogu compiles as strict C++"]);
    judge_on_luogu("a.cpp", &make_source(""))
        .assert_output(0, &[])
        .assert_stdout_excludes(&[STANDARD_ADVICE]);
    for (declaration, standard) in [
        ("static_assert(__cplusplus > 201500, \"\");", "C++17"),
        ("template <class T> concept Any = true;", "C++20"),
        ("int constexpr;", "C++98"),
    ] {
        judge_on_luogu("a.cpp", &make_source(declaration)).assert_output(
            0,
            &["does not compile as c++14", &format!("{STANDARD_ADVICE} {standard}.")],
        );
    }
}

#[test]
fn report_names_the_language_standard_to_select() {
    if skip_if_missing("c++") {
        return;
    }
    let temp_dir = TempDir::with_identity_case();
    temp_dir.write("size.cpp", GLOBAL_SIZE_SOURCE);
    let advice = "size.cpp does not compile as gnu++17. On the judge, choose C++14.";
    temp_dir.run_judge(&["test", "size.cpp", "data"]).assert_output(0, &[advice]);
    temp_dir.run_judge(&["test", "size.cpp", "-c", "cat", "data"]).assert_output(0, &[advice]);

    // The report shows the errors of the standard that has the fewest.
    temp_dir.write("typo.cpp", GLOBAL_SIZE_SOURCE.replace("endl", "end1"));
    temp_dir
        .run_judge(&["test", "typo.cpp", "data"])
        .assert_output(1, &["end1"])
        .assert_stdout_excludes(&[AMBIGUOUS_NAME]);

    let judge_with_compiler = |compiler: &str, site: &str| -> CommandOutput {
        let mut command = temp_dir.create_command(&["test", "--judge", site, "size.cpp", "data"]);
        command.env("CXX", compiler).output().unwrap().into()
    };
    judge_with_compiler("c++ -std=c++11", "kattis")
        .assert_output(0, &[])
        .assert_stdout_excludes(&[STANDARD_ADVICE]);
    judge_with_compiler("c++ -std=c++17", "any").assert_output(1, &["CE ", AMBIGUOUS_NAME]);
}

#[test]
fn online_judge_macro_depends_on_the_site() {
    let source =
        "#include <stdio.h>\nint main(void) {\n#ifdef ONLINE_JUDGE\nputs(\"3\");\n#endif\n}";
    assert_eq!(collect_site_verdicts("a.c", source), "AC AC AC AC WA");
    let rust_source = r#"fn main() { if std::env::var("ONLINE_JUDGE").is_ok() { println!("3") } }"#;
    assert_eq!(collect_site_verdicts("a.rs", rust_source), "AC WA WA AC WA");

    let temp_dir = TempDir::with_identity_case();
    for source in [source, "\n\n#ifndef ONLINE_JUDGE\n#include <local.h>\n#endif"] {
        temp_dir.write("a.c", source);
        let output = temp_dir.run_judge(&["test", "--judge=kattis", "a.c", "data"]);
        output.assert_output(1, &["a.c:3: Kattis does not define ONLINE_JUDGE"]);
    }
}

#[test]
fn clang_accepts_what_gcc_accepts_with_a_warning() {
    if skip_if_missing("clang++") {
        return;
    }
    let temp_dir = TempDir::with_identity_case();
    let body = r#"long long big = n; int narrow{big}; register int count = 0 < n < 5; printf("%"PRId32"\n", narrow * count);"#;
    temp_dir.write("a.cpp", make_c_program("#include <inttypes.h>", body));
    let mut command =
        temp_dir.create_command(&["test", "--json", "--judge=kattis", "a.cpp", "data"]);
    CommandOutput::from(command.env("CXX", "clang++").output().unwrap()).assert_output(0, &[]);
}
