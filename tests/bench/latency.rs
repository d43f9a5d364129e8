//! The latency from saving a source file to its report, compared with compiling alone.

use crate::measure::{compute_median, run_checked};
use crate::support::{project_root, TempDir};
use crate::{format_number, print_heading};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;

const ROUND_COUNT: usize = 11;
const BATCH_SIZE: usize = 12;
const STDCXX_INCLUDE: &str = "#include <bits/stdc++.h>\n";
const SEVEN_HEADERS: [&str; 7] =
    ["iostream", "vector", "algorithm", "string", "map", "cmath", "queue"];
const STUDENT_SOURCE: &str = include_str!("student.cpp");
const JAVA_SOURCE: &str = r#"public class Main {
    static StringBuilder moves = new StringBuilder();
    static void moveTower(int n, char from, char via, char to) {
        if (n == 0) return;
        moveTower(n - 1, from, to, via);
        moves.append("Move sheet " + n + " from " + from + " to " + to + "\n");
        moveTower(n - 1, via, from, to);
    }
    public static void main(String[] args) {
        moveTower(new java.util.Scanner(System.in).nextInt(), 'A', 'B', 'C');
        System.out.print(moves);
    }
}"#;

struct Scenario {
    description: &'static str,
    file_name: &'static str,
    source: String,
    /// The batch size. The plain compile always has one file.
    copy_count: usize,
    compiler: &'static str,
    /// The report must have a line with this text.
    expected_text: &'static str,
    /// Whether the time ends at that line, and not when the judge exits.
    ends_at_text: bool,
}

fn list_scenarios() -> Vec<Scenario> {
    let make_cpp = |description, source: String| Scenario {
        description,
        file_name: "main.cpp",
        source,
        copy_count: 1,
        compiler: "g++ -O2",
        expected_text: " 0 failed",
        ends_at_text: false,
    };
    let make_other = |description, file_name, compiler, source: &str| Scenario {
        file_name,
        compiler,
        ..make_cpp(description, source.into())
    };
    let with_headers = |headers: &[&str]| {
        let includes: String = headers.iter().map(|name| format!("#include <{name}>\n")).collect();
        STUDENT_SOURCE.replace(STDCXX_INCLUDE, &includes)
    };
    let make_compile_error = |description, ends_at_text| Scenario {
        expected_text: "error: ",
        ends_at_text,
        ..make_cpp(description, STUDENT_SOURCE.replace("cin >> n", "cin >> m"))
    };
    let out_of_bounds = STUDENT_SOURCE.replace("i < moves.size()", "i <= moves.size()");
    vec![
        make_cpp("`iostream`, a pass", include_str!("student_iostream.cpp").into()),
        make_cpp("seven standard headers, a pass", with_headers(&SEVEN_HEADERS)),
        make_cpp("`bits/extc++.h`, a pass", with_headers(&["bits/extc++.h"])),
        make_cpp("`bits/stdc++.h`, a pass", STUDENT_SOURCE.into()),
        Scenario { expected_text: "out of bounds", ..make_cpp("a failure", out_of_bounds) },
        make_compile_error("a compile error, until it is shown", true),
        make_compile_error("a compile error, until the exit", false),
        Scenario {
            copy_count: BATCH_SIZE,
            ..make_cpp("each file of a batch", STUDENT_SOURCE.into())
        },
        make_other("C, a pass", "main.c", "gcc -O2", include_str!("../c/hanoi.c")),
        make_other("Rust, a pass", "main.rs", "rustc -O", include_str!("../rust/hanoi.rs")),
        make_other("Java, a pass", "Main.java", "javac", JAVA_SOURCE),
    ]
}

pub fn benchmark_latency() {
    // A copy of the checkout has a header cache of its own, which each scenario empties.
    let checkout = TempDir::new();
    let names = [".cargo", "Cargo.toml", "Cargo.lock", "run_cases.sh", "src", "cases"];
    run_checked(
        Command::new("cp")
            .arg("-R")
            .args(names.map(|name| project_root().join(name)))
            .arg(&checkout.path),
    );
    checkout.write("tests/bench/speed.rs", "");
    measure_script(&checkout, "./run_cases.sh --version", "judge", false);

    print_heading(&["file", "plain compile, ms", "our ms", "share", "first run", "second run"]);
    for scenario in list_scenarios() {
        measure_scenario(&checkout, &scenario);
    }
}

fn measure_scenario(checkout: &TempDir, scenario: &Scenario) {
    let _ = std::fs::remove_dir_all(checkout.path.join("target/headers"));
    let file_name = scenario.file_name;
    let compile_script = format!("{} {file_name}; echo done", scenario.compiler);
    let files = vec![file_name; scenario.copy_count].join(" ");
    let judge_script = format!("./run_cases.sh hanoi --judge any {files}");
    let mut compile_times = Vec::new();
    let mut judge_times = Vec::new();
    for round in 0..2 + ROUND_COUNT {
        checkout.write(file_name, format!("{}\n// edit {round}\n", scenario.source));
        compile_times.push(measure_script(checkout, &compile_script, "done", false));
        let total_time =
            measure_script(checkout, &judge_script, scenario.expected_text, scenario.ends_at_text);
        judge_times.push(total_time / scenario.copy_count as f64);
    }

    let ratios: Vec<f64> =
        judge_times.iter().zip(&compile_times).map(|(judge, compile)| judge / compile).collect();
    let columns = [
        compute_median(compile_times),
        compute_median(judge_times.split_off(2)),
        compute_median(ratios[2..].to_vec()),
        ratios[0],
        ratios[1],
    ];
    println!("| {} | {} |", scenario.description, columns.map(format_number).join(" | "));
}

/// Runs `script` to its end. Returns the milliseconds until it exits or, with `ends_at_text`, until
/// it prints `expected_text`.
fn measure_script(
    checkout: &TempDir,
    script: &str,
    expected_text: &str,
    ends_at_text: bool,
) -> f64 {
    let start_time = Instant::now();
    let mut command = Command::new("sh");
    command.args(["-c", &format!("exec 2>&1; {script}")]).current_dir(&checkout.path);
    let mut child = command.env_remove("CARGO_TARGET_DIR").stdout(Stdio::piped()).spawn().unwrap();
    let mut text_time = None;
    for line in BufReader::new(child.stdout.take().unwrap()).lines() {
        if line.unwrap().contains(expected_text) {
            text_time.get_or_insert(start_time.elapsed());
        }
    }
    child.wait().unwrap();
    let text_time =
        text_time.unwrap_or_else(|| panic!("`{script}` did not print {expected_text:?}"));
    let time = if ends_at_text { text_time } else { start_time.elapsed() };
    time.as_secs_f64() * 1000.0
}
