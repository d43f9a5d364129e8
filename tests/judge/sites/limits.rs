//! Each site's time and memory limits.

use crate::support::{collect_site_verdicts, parse_json_field, skip_if_missing, TempDir};

#[test]
#[cfg(target_os = "linux")]
fn address_space_limit_depends_on_the_site() {
    let make_array_source = |megabytes: u32| {
        format!(
            "#include <stdio.h>\nchar a[{megabytes} << 20];
            int main(void) {{ int n; scanf(\"%d\", &n); a[n] = n; printf(\"%d\\n\", a[3]); }}"
        )
    };
    assert_eq!(collect_site_verdicts("a.c", make_array_source(200)), "AC AC AC AC AC");
    assert_eq!(collect_site_verdicts("a.c", make_array_source(300)), "AC AC MLE AC AC");
    assert_eq!(collect_site_verdicts("a.c", make_array_source(549)), "AC MLE MLE AC AC");
    let heap_source = "#include <stdio.h>\n#include <stdlib.h>\nchar *volatile a;
        int main(void) { a = malloc(600 << 20); if (a) puts(\"3\"); }";
    assert_eq!(collect_site_verdicts("a.c", heap_source), "AC MLE MLE AC AC");
    let freed_heap_source = heap_source.replace("if (a) puts", "free(a); puts");
    assert_eq!(collect_site_verdicts("a.c", freed_heap_source), "AC MLE MLE AC AC");
    // `exec` may fail for an executable this large.
    assert!(collect_site_verdicts("a.c", make_array_source(900).replace("900 <<", "900000L <<"))
        .contains(" MLE MLE "));
    let trap_source = "#include <signal.h>\nint main(void) { raise(SIGTRAP); }";
    assert_eq!(collect_site_verdicts("a.c", trap_source), "RE RE RE RE RE");
    let segfault_source = "int *volatile a;\nint main(void) { return *a; }";
    assert_eq!(collect_site_verdicts("a.c", segfault_source), "RE RE RE RE RE");
    // The address-space limit applies only to C and C++.
    let rust_source = r#"fn main() { std::hint::black_box(vec![0u8; 600 << 20]); println!("3") }"#;
    assert_eq!(collect_site_verdicts("a.rs", rust_source), "AC AC AC AC AC");

    let temp_dir = TempDir::with_identity_case();
    temp_dir.write("a.c", make_array_source(549));
    let substrings = ["(address space) limit exceeded (512 MB)", "NEUQ OJ counts", "--judge any"];
    temp_dir.run_judge(&["test", "--judge=neuq", "a.c", "data"]).assert_output(1, &substrings);
}

#[test]
fn kattis_raises_memory_limit_and_hustoj_raises_python_and_java_limits() {
    if skip_if_missing("python3") || skip_if_missing("javac") {
        return;
    }
    let make_python_source =
        |megabytes: u32| format!("table = b'3' * ({megabytes} << 20)\nprint(3)");
    assert_eq!(collect_site_verdicts("a.py", make_python_source(270)), "MLE MLE AC MLE AC");
    assert_eq!(collect_site_verdicts("a.py", make_python_source(330)), "MLE MLE MLE MLE AC");

    let temp_dir = TempDir::with_identity_case();
    temp_dir.write("a.py", "import time\nwhile time.process_time() < 0.3: pass\nprint(3)");
    let main_method =
        "public static void main(String[] args) { System.out.println(3 + (new byte[50 << 20])[9]); }";
    temp_dir.write("a.java", format!("public class Main {{ {main_method} }}"));
    for (file, limit_flag) in [("a.py", "-t0.1"), ("a.java", "-m32")] {
        temp_dir
            .run_judge(&["test", "--judge=hustoj", limit_flag, file, "data"])
            .assert_output(0, &[]);
        temp_dir
            .run_judge(&["test", "--judge=luogu", limit_flag, file, "data"])
            .assert_output(1, &[]);
    }
}

#[test]
fn hustoj_time_limit_also_applies_to_total_cpu_time() {
    let temp_dir = TempDir::with_identity_case();
    for case in 2..=4 {
        temp_dir.write(&format!("data/{case}.in"), "3\n");
        temp_dir.write(&format!("data/{case}.out"), "3\n");
    }
    let busy_loop_source = "#include <stdio.h>\n#include <time.h>
        int main(void) { while (clock() < CLOCKS_PER_SEC / 5); puts(\"3\"); }";
    temp_dir.write("a.c", busy_loop_source);
    let judge_with = |args: &[&str]| {
        temp_dir.run_judge(&[&["test", "-t0.56", "--json", "a.c", "data"], args].concat())
    };
    judge_with(&[]).assert_output(0, &[]);
    // The total is computed per submission.
    let output = judge_with(&["--judge=hustoj", "a.c"])
        .assert_output(1, &["On HUSTOJ, the time limit also applies to the sum"]);
    assert_eq!(parse_json_field(&output, "verdict"), ["AC", "AC", "TLE", "AC"].repeat(2));
}
