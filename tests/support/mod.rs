//! Helpers that the test crates and the benchmark share.

#![allow(dead_code)]

use std::fs;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};

pub fn project_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn get_binary_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_judge")).with_file_name(name)
}

/// Lists the files in `directory` that have `extension`, sorted by path.
pub fn list_files(directory: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> =
        paths.filter(|path| path.extension() == Some(extension.as_ref())).collect();
    paths.sort();
    paths
}

/// Lists the problems in `src/bin`, including any that a user has added.
pub fn list_problems() -> Vec<String> {
    let get_stem = |path: &PathBuf| path.file_stem().unwrap().to_str().unwrap().to_string();
    list_files(&project_root().join("src/bin"), "rs").iter().map(get_stem).collect()
}

/// Lists the problems that ship with the project. Each has a directory in `tests/cases`.
pub fn list_builtin_problems() -> Vec<String> {
    let is_builtin = |problem: &String| get_extended_case_directory(problem).is_dir();
    list_problems().into_iter().filter(is_builtin).collect()
}

/// Returns the directory of the test cases that exceed the constraints of `problem`'s statement,
/// but that its solution supports.
pub fn get_extended_case_directory(problem: &str) -> PathBuf {
    project_root().join("tests/cases").join(problem)
}

/// Another judge's problem that has the format of `problem`, but larger constraints.
#[derive(Clone, Copy)]
pub struct OtherJudge {
    /// The name of its directory in `tests/cases`.
    pub name: &'static str,
    pub problem: &'static str,
}

pub const OTHER_JUDGES: [OtherJudge; 4] = [
    OtherJudge { name: "baekjoon_11729", problem: "hanoi_moves" },
    OtherJudge { name: "baekjoon_1914", problem: "hanoi_moves" },
    OtherJudge { name: "baekjoon_2266", problem: "egg_drop" },
    OtherJudge { name: "timus_1597", problem: "egg_eagle" },
];

impl OtherJudge {
    pub fn case_directory(&self) -> PathBuf {
        project_root().join("tests/cases").join(self.name)
    }
}

/// Lists `problem`'s input files in `cases/` and in `tests/cases/`.
pub fn list_all_inputs(problem: &str) -> Vec<PathBuf> {
    [list_inputs(problem), list_files(&get_extended_case_directory(problem), "in")].concat()
}

/// Lists `problem`'s input files in `cases/`.
pub fn list_inputs(problem: &str) -> Vec<PathBuf> {
    let subdirectory = if problem == "hanoi" { "" } else { problem };
    list_files(&project_root().join("cases").join(subdirectory), "in")
}

/// Returns `source` with its x86-64 code disabled, as on another architecture.
pub fn disable_simd_parser(source: &str) -> String {
    source.replace(r#"cfg(target_arch = "x86_64")"#, "cfg(any())")
}

/// Returns true, and reports the test as skipped, if `program` is not in `PATH`.
pub fn skip_if_missing(program: &str) -> bool {
    let lookup = Command::new("sh").args(["-c", r#"command -v "$0""#, program]).output().unwrap();
    skip_unless(lookup.status.success(), program)
}

/// Returns true, and reports the test as skipped, unless `is_present`.
/// Panics instead of skipping if `NO_SKIPPED_TESTS` is set.
pub fn skip_unless(is_present: bool, requirement: &str) -> bool {
    if !is_present {
        assert!(std::env::var_os("NO_SKIPPED_TESTS").is_none(), "{requirement} is missing");
        let test_name = std::thread::current().name().unwrap_or("a test").to_string();
        // Unlike `eprintln!`, this bypasses the test harness's output capture.
        let _ = writeln!(std::io::stderr(), "skipped {test_name}: {requirement} is missing");
    }
    !is_present
}

/// The exit status and output of a process. `status` is -1 if a signal killed it.
#[derive(Debug, PartialEq)]
pub struct CommandOutput {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for CommandOutput {
    fn from(output: Output) -> CommandOutput {
        let decode = |bytes| String::from_utf8(bytes).expect("output is UTF-8");
        CommandOutput {
            status: output.status.code().unwrap_or(-1),
            stdout: decode(output.stdout),
            stderr: decode(output.stderr),
        }
    }
}

impl CommandOutput {
    /// Asserts that the exit status is `status`, and that stdout or stderr contains each of
    /// `substrings`.
    #[track_caller]
    pub fn assert_output(self, status: i32, substrings: &[&str]) -> CommandOutput {
        let combined = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, status, "{combined}");
        for substring in substrings {
            assert!(combined.contains(substring), "{substring:?} is not in:\n{combined}");
        }
        self
    }
}

pub fn create_piped_command(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run_with_stdin(program: &Path, input: &[u8]) -> CommandOutput {
    let mut child = create_piped_command(program).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // The program may exit before it reads all of `input`, so a write error is ignored.
        scope.spawn(move || stdin.write_all(input).is_ok());
        child.wait_with_output().unwrap().into()
    })
}

/// Runs `problem`'s solution on `input`, asserts that it succeeds, and returns its stdout.
#[track_caller]
pub fn run_solution(problem: &str, input: &str) -> String {
    let output = run_with_stdin(&get_binary_path(problem), input.as_bytes());
    assert_eq!((output.status, output.stderr.as_str()), (0, ""), "{problem}");
    output.stdout
}

/// Runs all `(input, expected)` pairs in one process, and asserts each pair's output lines.
#[track_caller]
pub fn assert_cases(problem: &str, cases: impl IntoIterator<Item = (String, String)>) {
    let cases: Vec<_> = cases.into_iter().collect();
    assert!(!cases.is_empty());
    let stdin: String = cases.iter().map(|(input, _)| format!("{input}\n")).collect();
    let stdout = run_solution(problem, &stdin);
    let mut lines = stdout.lines();
    for (input, expected) in &cases {
        let actual: Vec<_> = lines.by_ref().take(expected.split('\n').count()).collect();
        assert_eq!(&actual.join("\n"), expected, "{problem} on {input}");
    }
    assert_eq!(lines.next(), None);
}

pub fn join<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Formats the length of `items` on one line, and `items` on the next.
pub fn format_length_prefixed<T: ToString>(items: &[T]) -> String {
    format!("{}\n{}\n", items.len(), join(items.iter().map(T::to_string), " "))
}

/// The SplitMix64 generator. The field is its state, initially the seed.
pub struct Random(pub u64);

impl Random {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn next_below(&mut self, limit: usize) -> usize {
        (self.next() % limit as u64) as usize
    }

    pub fn next_in_range(&mut self, range: RangeInclusive<i64>) -> i64 {
        range.start() + (self.next() % (range.end().abs_diff(*range.start()) + 1)) as i64
    }

    pub fn next_with_bit_length(&mut self, bit_length: usize) -> u64 {
        (self.next() | 1 << 63) >> (64 - bit_length)
    }

    pub fn choose<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.next_below(items.len())]
    }

    pub fn generate_sorted(&mut self, count: usize, range: RangeInclusive<i64>) -> Vec<i64> {
        let mut values: Vec<i64> = (0..count).map(|_| self.next_in_range(range.clone())).collect();
        values.sort_unstable();
        values
    }
}

/// A temporary directory that is removed on drop.
pub struct TempDir {
    pub path: PathBuf,
}

impl TempDir {
    pub fn new() -> TempDir {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let path = std::env::temp_dir().join(format!("oj-test-{}-{id}", std::process::id()));
        fs::create_dir(&path).unwrap();
        TempDir { path: path.canonicalize().unwrap() }
    }

    /// Writes the file `name`, creating its parent directories, and returns its path.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// Compiles the Rust file `source` to the executable `name` in this directory.
    pub fn compile(&self, source: &Path, name: &str) {
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2021", "-Copt-level=1", "-Cdebug-assertions", "-o"]);
        rustc.arg(self.path.join(name)).arg(source);
        CommandOutput::from(rustc.output().unwrap()).assert_output(0, &[]);
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path.join(name)).unwrap()
    }
}

impl Drop for TempDir {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}
