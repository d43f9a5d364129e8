//! `cargo bench` prints the measurements for `docs/performance.md`.
//!
//! `cargo bench --bench speed -- FILTER` runs only the problems whose names contain FILTER. The
//! filter `run_cases` selects the judge's throughput, and `wait` selects its latency.

#![allow(clippy::incompatible_msrv)]

mod inputs;
mod latency;
mod measure;
#[path = "../support/mod.rs"]
mod support;

use inputs::{
    generate_array, generate_between_input, generate_egg_queries, generate_floors,
    generate_offset_queries,
};
use inputs::{generate_small_egg_queries, generate_worst_case_array, Workload};
use measure::IoMode::{self, Files, PipeIn, PipeOut, PipeOutOnOneCore};
use measure::{
    get_debug_command, get_release_command, try_shell_script, Argv, Bench, PreparedCase,
};
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use support::project_root;

const VALUE_COUNT: usize = 10_000_000;
const QUERY_COUNT: usize = 1_000_000;
const MIN_ROUNDS: usize = 31;
const BILLION: i64 = 1_000_000_000;

fn main() {
    if let [_, subcommand, program, directory] = &std::env::args().collect::<Vec<_>>()[..] {
        if subcommand == "spawn" {
            return run_spawn_baseline(program, directory);
        }
    }
    let filter = std::env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
    let is_selected = |name: &str| name.contains(&filter);
    let bench = Bench::new(is_selected);
    compare_with_baselines(&bench, is_selected);
    benchmark_all_binaries(&bench, is_selected);
    if is_selected("run_cases") {
        benchmark_judge(&bench);
    }
    if is_selected("wait") {
        latency::benchmark_latency();
    }
}

fn print_heading(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}

fn format_number(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

/// One solution and workload, and the baselines that it is compared with.
struct Row {
    problem: &'static str,
    workload: Workload,
    io_mode: IoMode,
    baselines: &'static [&'static str],
    /// Whether the solution is built without its AVX2 parser.
    disables_avx2: bool,
}

fn list_rows() -> Vec<Row> {
    let make_row = |problem, workload, io_mode, baselines| Row {
        problem,
        workload,
        io_mode,
        baselines,
        disables_avx2: false,
    };
    let make_hanoi_row = |description, io_mode, baselines| {
        make_row("hanoi", (description, || "24".into()), io_mode, baselines)
    };
    let make_two_eggs_row =
        |workload, io_mode| make_row("two_eggs", workload, io_mode, &["two_eggs_blazing"]);
    let make_egg_drop_row = |workload| make_row("egg_drop", workload, Files, &["egg_drop_blazing"]);
    let make_magic_row = |workload, io_mode| {
        make_row("magic_index", workload, io_mode, &["magic_blazing", "magic_buffered"])
    };
    let make_scalar_row = |workload| Row { disables_avx2: true, ..make_magic_row(workload, Files) };
    let generate_nine_digits = || generate_array(VALUE_COUNT, BILLION, " ");
    let generate_two_digits = || generate_array(VALUE_COUNT, 99, " ");
    let generate_eighteen_digits = || generate_array(VALUE_COUNT, BILLION * BILLION - 1, " ");
    vec![
        make_hanoi_row("24 discs", Files, &["write_floor", "hanoi_buffered", "hanoi_c"]),
        make_hanoi_row("to a pipe", PipeOut, &["hanoi_buffered"]),
        make_hanoi_row("to a pipe, on one core", PipeOutOnOneCore, &["hanoi_buffered"]),
        make_row("hanoi_moves", ("20 discs", || "20".into()), Files, &["write_floor"]),
        make_row(
            "hanoi_between",
            ("24 discs to move", || generate_between_input(24, 24)),
            Files,
            &["write_floor"],
        ),
        make_two_eggs_row(("10^6 floors of 1 to 62 bits", || generate_floors(None, "")), Files),
        make_two_eggs_row(("CRLF", || generate_floors(None, "\r")), Files),
        make_two_eggs_row(("from a pipe", || generate_floors(None, "")), PipeIn),
        make_two_eggs_row(("up to 99", || generate_floors(Some(99), "")), Files),
        make_two_eggs_row(("up to 10^18", || generate_floors(Some(BILLION * BILLION), "")), Files),
        make_egg_drop_row(("10^6 queries", || generate_egg_queries(QUERY_COUNT, 1..=64))),
        make_egg_drop_row(("up to 10 eggs", || generate_egg_queries(QUERY_COUNT, 1..=10))),
        make_egg_drop_row(("up to 100 floors", || generate_small_egg_queries(QUERY_COUNT))),
        Row {
            baselines: &["magic_blazing", "magic_buffered", "magic_index_c"],
            ..make_magic_row(("10^7 values within ±10^9", generate_nine_digits), Files)
        },
        make_magic_row(("from a pipe", generate_nine_digits), PipeIn),
        make_magic_row(("CRLF", || generate_array(VALUE_COUNT, BILLION, "\r\n")), Files),
        make_magic_row(("two digits", generate_two_digits), Files),
        make_magic_row(("18 digits", generate_eighteen_digits), Files),
        make_magic_row(
            ("worst case for skipping", || generate_worst_case_array(VALUE_COUNT)),
            Files,
        ),
        make_scalar_row(("no AVX2", generate_nine_digits)),
        make_scalar_row(("no AVX2, two digits", generate_two_digits)),
        make_scalar_row(("no AVX2, 18 digits", generate_eighteen_digits)),
        make_row(
            "magic_index_queries",
            ("10^6 values and offsets", || generate_offset_queries(QUERY_COUNT)),
            Files,
            &["queries_blazing", "queries_scanf"],
        ),
    ]
}

fn compare_with_baselines(bench: &Bench, is_selected: impl Fn(&str) -> bool) {
    print_heading(&[
        "binary",
        "input",
        "ms",
        "bundle ms",
        "MB",
        "baseline",
        "baseline ms",
        "speedup",
    ]);
    for Row { problem, workload: (description, input), io_mode, baselines, disables_avx2 } in
        list_rows()
    {
        // The blazingio baselines are built only if `BLAZINGIO` names the directory of its header.
        let baselines: Vec<&str> = baselines
            .iter()
            .copied()
            .filter(|baseline| bench.get_path(baseline).exists())
            .collect();
        if !is_selected(problem) || baselines.is_empty() {
            continue;
        }
        let PreparedCase { output_bytes, peak_memory_mb } = bench.prepare_case(problem, &input());
        let mut programs = vec![get_release_command(problem), bench.get_built_command(problem)];
        if disables_avx2 {
            programs.fill(bench.get_built_command("without_avx2"));
        }
        bench.verify_output(&programs[1]);
        for &baseline in &baselines {
            let mut argv = bench.get_built_command(baseline);
            if baseline == "write_floor" {
                argv.push(output_bytes.to_string());
            } else {
                bench.verify_output(&argv);
            }
            programs.push(argv);
        }
        let times = bench.measure_interleaved(&programs, io_mode, MIN_ROUNDS..=101);
        let [time, bundle_time] =
            [times.compute_median(0), times.compute_median(1)].map(format_number);
        let mut leading_cells =
            format!("`{problem}` | {description} | {time} | {bundle_time} | {peak_memory_mb:.1}");
        for (index, baseline) in (2..).zip(baselines) {
            println!(
                "| {leading_cells} | `{baseline}` | {} | {}× |",
                format_number(times.compute_median(index)),
                format_number(times.compute_ratio(index, 0))
            );
            leading_cells = "| | | |".into();
        }
    }
}

fn benchmark_all_binaries(bench: &Bench, is_selected: impl Fn(&str) -> bool) {
    print_heading(&[
        "binary",
        "input",
        "ms",
        "× an empty `main`",
        "bundle ÷ release",
        "debug ÷ release",
        "MB",
    ]);
    for problem in support::list_builtin_problems().iter().filter(|problem| is_selected(problem)) {
        let stored_inputs = support::list_inputs(problem);
        let example = stored_inputs
            .iter()
            .find(|path| path.ends_with("example.in") || path.ends_with("3.in"));
        let example =
            ("example", fs::read_to_string(example.unwrap_or(&stored_inputs[0])).unwrap());
        let workloads = inputs::list_workloads(problem)
            .into_iter()
            .map(|(description, input)| (description, input()));
        let programs = [
            get_release_command(problem),
            bench.get_built_command(problem),
            bench.get_built_command("empty"),
            get_debug_command(problem),
        ];
        let mut name = format!("`{problem}` ");
        for (description, input) in [example].into_iter().chain(workloads) {
            let peak_memory_mb = bench.prepare_case(problem, &input).peak_memory_mb;
            bench.verify_output(&bench.get_built_command(problem));
            let times = bench.measure_interleaved(&programs, Files, 7..=101);
            let [time, empty_ratio, bundle_ratio, debug_ratio] = [
                times.compute_median(0),
                times.compute_ratio(0, 2),
                times.compute_ratio(1, 0),
                times.compute_ratio(3, 0),
            ]
            .map(format_number);
            println!(
                "| {}| {description} | {time} | {empty_ratio} | {bundle_ratio} | {debug_ratio} | {peak_memory_mb:.1} |",
                std::mem::take(&mut name)
            );
        }
    }
}

fn benchmark_judge(bench: &Bench) {
    const SHELL_LOOP: &str =
        r#"for i in "$2"/*.in; do "$1" < "$i" | cmp - "${i%.in}.out" || exit; done"#;
    const BATCH_SHELL_LOOP: &str = r#"for c; do
        cc -O2 -std=c99 -DONLINE_JUDGE "$c" -o "$c.exe" -lm
        for i in "$0"/*.in; do "$c.exe" < "$i" | cmp - "${i%.in}.out" || exit; done
    done"#;
    for case in 0..1000 {
        for extension in ["in", "out"] {
            let text = fs::read(project_root().join(format!("cases/{}.{extension}", 1 + case % 5)))
                .unwrap();
            bench.temp_dir.write(&format!("many/{case}.{extension}"), text);
        }
    }
    bench.prepare_case("hanoi", "22");
    let make_argv = |args: &[&str]| -> Argv { args.iter().map(|arg| arg.to_string()).collect() };
    let script = project_root().join("run_cases.sh").display().to_string();
    print_heading(&["cases", "program", "`run_cases.sh` ms", "baseline", "baseline ms", "speedup"]);
    for (description, directory, name, program) in [
        ("1,000 tiny", "many", "hanoi", get_release_command("hanoi")),
        ("1,000 tiny", "many", "hanoi_c", bench.get_built_command("hanoi_c")),
        ("one of 105 MB", "case", "hanoi", get_release_command("hanoi")),
    ] {
        let directory = &bench.get_path(directory).display().to_string();
        let program = &program[0];
        let mut baselines =
            vec![("shell loop", make_argv(&["sh", "-c", SHELL_LOOP, "sh", program, directory]))];
        if directory.ends_with("many") {
            let current_exe = std::env::current_exe().unwrap().display().to_string();
            baselines.push(("spawn only", make_argv(&[&current_exe, "spawn", program, directory])));
        }
        if name == "hanoi" && try_shell_script("command -v oj") {
            baselines.push((
                "`oj test -j2`",
                make_argv(&["oj", "test", "-j2", "-c", program, "-d", directory]),
            ));
        }
        let mut programs = vec![make_argv(&[&script, "-c", program, directory])];
        programs.extend(baselines.iter().map(|(_, argv)| argv.clone()));
        let times = bench.measure_interleaved(&programs, Files, 15..=15);
        let mut leading_cells =
            format!("{description} | `{name}` | {}", format_number(times.compute_median(0)));
        for (index, (baseline, _)) in (1..).zip(&baselines) {
            println!(
                "| {leading_cells} | {baseline} | {} | {}× |",
                format_number(times.compute_median(index)),
                format_number(times.compute_ratio(index, 0))
            );
            leading_cells = "| |".into();
        }
    }
    let source = fs::read_to_string(project_root().join("tests/c/hanoi.c")).unwrap();
    let submissions =
        (1..=30).map(|index| bench.temp_dir.write(&format!("batch/{index}.c"), &source));
    let submissions: Argv = submissions.map(|path| path.display().to_string()).collect();
    let cases = project_root().join("cases").display().to_string();
    let prefixes =
        [make_argv(&[&script, "hanoi"]), make_argv(&["sh", "-c", BATCH_SHELL_LOOP, &cases])];
    let times = bench.measure_interleaved(
        &prefixes.map(|prefix| [prefix, submissions.clone()].concat()),
        Files,
        7..=7,
    );
    let [time, shell_time, ratio] =
        [times.compute_median(0), times.compute_median(1), times.compute_ratio(1, 0)]
            .map(format_number);
    println!("| `hanoi`'s | 30 C files | {time} | shell loop | {shell_time} | {ratio}× |");

    let all_cases_time =
        bench.measure_interleaved(&[make_argv(&[&script])], Files, 15..=15).compute_median(0);
    println!(
        "\n`./run_cases.sh` takes {} ms for every stored case, once built.",
        format_number(all_cases_time)
    );
}

/// The lower bound for any judge: spawns `program` on each input in `directory`, two at a time,
/// and discards the output.
fn run_spawn_baseline(program: &str, directory: &str) {
    let run_on_input = |input: &PathBuf| {
        let mut command = Command::new(program);
        assert!(command
            .stdin(File::open(input).unwrap())
            .stdout(Stdio::null())
            .status()
            .unwrap()
            .success());
    };
    let inputs = support::list_files(directory.as_ref(), "in");
    std::thread::scope(|scope| {
        for chunk in inputs.chunks(inputs.len().div_ceil(2)) {
            scope.spawn(move || chunk.iter().for_each(run_on_input));
        }
    });
}
