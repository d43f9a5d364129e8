//! Builds the programs, and times whole processes in interleaved rounds.

use crate::support::{
    disable_simd_parser, get_binary_path, list_builtin_problems, list_files, project_root,
    CommandOutput, Random, TempDir,
};
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// The minimum and maximum number of rounds. After the minimum, rounds continue until
/// `TIME_BUDGET` has elapsed.
pub type RoundRange = std::ops::RangeInclusive<usize>;
const TIME_BUDGET: Duration = Duration::from_millis(250);

/// A program and its arguments.
pub type Argv = Vec<String>;

#[derive(Clone, Copy)]
pub enum IoMode {
    Files,
    /// stdout is a pipe whose reader is pinned to another core.
    PipeOut,
    PipeOutOnOneCore,
    PipeIn,
}

/// Wall times in milliseconds, indexed by program and then by round.
pub struct Timings(Vec<Vec<f64>>);

impl Timings {
    pub fn compute_median(&self, program_index: usize) -> f64 {
        compute_median(self.0[program_index].clone())
    }

    /// Returns the median of the per-round ratios of two programs' times. Pairing the samples by
    /// round cancels noise that affects both programs.
    pub fn compute_ratio(&self, numerator_index: usize, denominator_index: usize) -> f64 {
        let pairs = self.0[numerator_index].iter().zip(&self.0[denominator_index]);
        compute_median(pairs.map(|(numerator, denominator)| numerator / denominator).collect())
    }
}

pub fn compute_median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Measurements of the release build on the test case that `Bench::prepare_case` wrote.
pub struct PreparedCase {
    pub output_bytes: u64,
    pub peak_memory_mb: f64,
}

pub struct Bench {
    pub temp_dir: TempDir,
    can_pin_cores: bool,
}

pub fn run_checked(command: &mut Command) -> String {
    CommandOutput::from(command.output().unwrap_or_else(|error| panic!("{command:?}: {error}")))
        .assert_output(0, &[])
        .stdout
}

pub fn try_shell_script(script: &str) -> bool {
    Command::new("sh").args(["-c", script]).output().unwrap().status.success()
}

pub fn get_release_command(problem: &str) -> Argv {
    vec![get_binary_path(problem).display().to_string()]
}

/// Builds `problem` with the dev profile, as `cargo run` does, and returns its command.
pub fn get_debug_command(problem: &str) -> Argv {
    let mut cargo = Command::new(env!("CARGO"));
    let messages = run_checked(cargo.args(["build", "--message-format=json", "--bin", problem]));
    let path = messages.split_once(r#""executable":""#).unwrap().1.split('"').next().unwrap();
    vec![path.into()]
}

impl Bench {
    /// Builds the baselines, an empty Rust program, and the bundle of each problem for which
    /// `is_selected` is true.
    pub fn new(is_selected: impl Fn(&str) -> bool) -> Bench {
        // Cargo adds directories to this variable, which would slow down dynamic linking.
        std::env::remove_var("LD_LIBRARY_PATH");
        let temp_dir = TempDir::new();
        let baselines = project_root().join("tests/bench/baselines");
        let compile = |compiler: &[&str], source: &PathBuf, name: String| {
            let mut command = Command::new(compiler[0]);
            run_checked(
                command.args(&compiler[1..]).arg(source).arg("-o").arg(temp_dir.path.join(name)),
            );
        };
        let get_stem = |source: &PathBuf| source.file_stem().unwrap().to_str().unwrap().to_string();
        for source in list_files(&project_root().join("tests/c"), "c") {
            compile(&["cc", "-O2"], &source, get_stem(&source) + "_c");
        }
        for source in list_files(&baselines, "c") {
            compile(&["cc", "-O2"], &source, get_stem(&source));
        }
        if let Ok(include_directory) = std::env::var("BLAZINGIO") {
            for source in list_files(&baselines, "cpp") {
                compile(
                    &["c++", "-O2", "-std=c++17", "-I", &include_directory],
                    &source,
                    get_stem(&source),
                );
            }
        }
        let mut sources = vec![temp_dir.write("empty.rs", "fn main() {}")];
        for problem in list_builtin_problems().iter().filter(|problem| is_selected(problem)) {
            let source = run_checked(Command::new(get_binary_path("judge")).args([
                "bundle",
                "--no-check",
                problem,
            ]));
            if problem == "magic_index" {
                sources.push(temp_dir.write("without_avx2.rs", disable_simd_parser(&source)));
            }
            sources.push(temp_dir.write(&format!("{problem}.rs"), source));
        }
        let compile_rust = |source| {
            drop(run_checked(
                Command::new("rustc").arg("-O").arg(source).current_dir(&temp_dir.path),
            ))
        };
        std::thread::scope(|scope| {
            for chunk in sources.chunks(sources.len().div_ceil(2)) {
                scope.spawn(move || chunk.iter().for_each(compile_rust));
            }
        });
        Bench {
            temp_dir,
            can_pin_cores: try_shell_script("taskset -c 0 true && taskset -c 1 true"),
        }
    }

    /// Returns the command for `name`: a baseline, a bundle, `without_avx2` or `empty`.
    pub fn get_built_command(&self, name: &str) -> Argv {
        vec![self.get_path(name).display().to_string()]
    }

    pub fn get_path(&self, name: &str) -> PathBuf {
        self.temp_dir.path.join(name)
    }

    /// Writes a test case with `input`, and with `problem`'s output on it as the expected output.
    pub fn prepare_case(&self, problem: &str, input: &str) -> PreparedCase {
        let _ = fs::remove_dir_all(self.get_path("case"));
        self.temp_dir.write("case/1.in", input);
        self.measure_run(&get_release_command(problem), IoMode::Files);
        fs::rename(self.get_path("output"), self.get_path("case/1.out")).unwrap();
        PreparedCase {
            output_bytes: self.get_path("case/1.out").metadata().unwrap().len(),
            peak_memory_mb: self.verify_output(&get_release_command(problem)),
        }
    }

    /// Asserts that `program` prints the expected output, and returns its peak memory in MB.
    pub fn verify_output(&self, program: &Argv) -> f64 {
        let args = ["test", "--json", "-t", "60", "-m", "2000", "-c", &program[0]];
        parse_peak_memory(&run_checked(
            Command::new(get_binary_path("judge")).args(args).arg(self.get_path("case")),
        ))
    }

    pub fn measure_interleaved(
        &self,
        programs: &[Argv],
        io_mode: IoMode,
        rounds: RoundRange,
    ) -> Timings {
        let mut times = vec![Vec::new(); programs.len()];
        let start_time = Instant::now();
        let mut random = Random(1);
        for round in 0..*rounds.end() {
            if round >= *rounds.start() && start_time.elapsed() > TIME_BUDGET {
                break;
            }
            // On a virtual machine, writes can be several times slower after a slow program. So the
            // order is shuffled, and each timed run follows a warm-up run.
            let mut order: Vec<usize> = (0..programs.len()).collect();
            order.sort_by_cached_key(|_| random.next());
            for index in order {
                self.measure_run(&programs[index], io_mode);
                times[index]
                    .push(self.measure_run(&programs[index], io_mode).as_secs_f64() * 1000.0);
            }
        }
        Timings(times)
    }

    fn measure_run(&self, program: &Argv, io_mode: IoMode) -> Duration {
        // Pipe throughput varies twofold with the cores that the two processes run on, so pin them.
        let [pin_first_core, pin_second_core] =
            if self.can_pin_cores { ["taskset -c 0", "taskset -c 1"] } else { ["", ""] };
        let script = match io_mode {
            IoMode::Files => None,
            IoMode::PipeOut => {
                Some(format!(r#"{pin_first_core} "$@" | {pin_second_core} dd of=/dev/null bs=64k"#))
            }
            IoMode::PipeOutOnOneCore => {
                Some(format!(r#"{pin_first_core} "$@" | {pin_first_core} dd of=/dev/null bs=64k"#))
            }
            IoMode::PipeIn => Some(format!(r#"{pin_first_core} cat | {pin_second_core} "$@""#)),
        };
        let shell_prefix =
            script.map_or(Vec::new(), |script| vec!["sh".into(), "-c".into(), script, "sh".into()]);
        let argv = [shell_prefix, program.clone()].concat();
        let mut command = Command::new(&argv[0]);
        let _ = fs::remove_file(self.get_path("output"));
        command.args(&argv[1..]).stderr(Stdio::null());
        command
            .stdin(File::open(self.get_path("case/1.in")).unwrap())
            .stdout(File::create(self.get_path("output")).unwrap());
        let start_time = Instant::now();
        assert!(command.status().unwrap().success(), "{argv:?}");
        start_time.elapsed()
    }
}

/// Parses the peak memory in MB from the `judge test --json` line of one test case.
fn parse_peak_memory(json: &str) -> f64 {
    let kib = json.split("\"memory_kib\":").nth(1).unwrap().split(',').next().unwrap();
    kib.parse::<f64>().unwrap() / 1024.0
}
