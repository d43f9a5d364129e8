//! Helpers for the tests of the `judge` tool. Re-exports the helpers that all test crates share.

#[path = "../support/mod.rs"]
mod shared;

pub use shared::*;
use std::path::Path;
use std::process::Command;

// Substrings of the tool's messages. Each is used in a positive assertion as well as in negative
// ones, so a reworded message fails a test instead of making the negative assertions vacuous.
pub const LIKELY_CAUSE: &str = "likely cause";
/// Part of the messages for both integer overflow and stack overflow.
pub const NOT_CHECKED: &str = "not checked: ";
pub const OVERFLOW: &str = "overflow";
pub const STDERR_LABEL: &str = "stderr";

/// The values of `--judge`, in the order that `collect_site_verdicts` uses.
pub const SITES: [&str; 5] = ["any", "neuq", "hustoj", "luogu", "kattis"];

/// Passes the cases of `TempDir::with_doubling_cases`, but only if `ONLINE_JUDGE` is defined.
pub const DOUBLING_C_SOURCE: &str = r#"#include <stdio.h>
#include <math.h>
int main() {
#ifndef ONLINE_JUDGE
    freopen("in.txt", "r", stdin);
#endif
    double n;
    scanf("%lf", &n);
    printf("%.0f\n", 2 * cbrt(n * n * n));
}"#;

impl CommandOutput {
    /// Asserts that stdout contains none of `substrings`.
    #[track_caller]
    pub fn assert_stdout_excludes(self, substrings: &[&str]) -> CommandOutput {
        for substring in substrings {
            assert!(!self.stdout.contains(substring), "{substring:?} is in:\n{}", self.stdout);
        }
        self
    }
}

impl TempDir {
    /// Creates a directory with one test case, `data/1.in` and `data/1.out`.
    pub fn with_case(input: impl AsRef<[u8]>, expected: impl AsRef<[u8]>) -> TempDir {
        let temp_dir = TempDir::new();
        temp_dir.write("data/1.in", input);
        temp_dir.write("data/1.out", expected);
        temp_dir
    }

    /// Creates a directory with one test case, whose input and expected output are both 3.
    pub fn with_identity_case() -> TempDir {
        TempDir::with_case("3\n", "3\n")
    }

    /// Creates a directory with two test cases, whose expected output is twice the input.
    pub fn with_doubling_cases() -> TempDir {
        let temp_dir = TempDir::with_case("2\n", "4\n");
        temp_dir.write("data/2.in", "21\n");
        temp_dir.write("data/2.out", "42\n");
        temp_dir
    }

    /// Creates a copy of the project with `hanoi` as its only problem.
    pub fn with_project() -> TempDir {
        let temp_dir = TempDir::new();
        let names = [".cargo", "Cargo.toml", "Cargo.lock", "run_cases.sh", "src"];
        let mut copy = Command::new("cp");
        copy.arg("-R").args(names.map(|name| project_root().join(name))).arg(&temp_dir.path);
        assert!(copy.status().unwrap().success());
        // Cargo.toml names this file.
        temp_dir.write("tests/bench/speed.rs", "");
        let hanoi_source = temp_dir.read("src/bin/hanoi.rs");
        std::fs::remove_dir_all(temp_dir.path.join("src/bin")).unwrap();
        temp_dir.write("src/bin/hanoi.rs", hanoi_source);
        temp_dir.write("cases/1.in", "1\n");
        temp_dir.write("cases/1.out", "Move sheet 1 from A to C\n");
        temp_dir
    }

    /// Builds the command `judge ARGS` with this directory as its working directory. Cargo's
    /// environment variables are removed, so the tool behaves as an installed binary does.
    pub fn create_command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(get_binary_path("judge"));
        command
            .args(args)
            .current_dir(&self.path)
            .env_remove("CARGO_MANIFEST_DIR")
            .env_remove("CARGO_TARGET_DIR");
        command
    }

    /// Runs `judge ARGS` in this directory.
    pub fn run_judge(&self, args: &[&str]) -> CommandOutput {
        self.create_command(args).output().unwrap().into()
    }

    /// Runs `judge test -c COMMAND OPTIONS data` in this directory.
    pub fn judge_command(&self, command: &str, options: &[&str]) -> CommandOutput {
        self.run_judge(&[&["test", "-c", command], options, &["data"]].concat())
    }

    /// Runs the checkout's `run_cases.sh ARGS` in this directory.
    pub fn run_cases(&self, args: &[&str]) -> CommandOutput {
        let mut command = Command::new(project_root().join("run_cases.sh"));
        command.args(args).current_dir(&self.path).output().unwrap().into()
    }
}

/// Returns the value of the field `name` in each line of a `--json` report.
/// Panics if the report is empty.
#[track_caller]
pub fn parse_json_field(output: &CommandOutput, name: &str) -> Vec<String> {
    assert!(!output.stdout.is_empty(), "the JSON report is empty: {output:?}");
    let parse_value = |line: &str| {
        let suffix = line.split_once(&format!("\"{name}\":")).unwrap().1;
        suffix.split(',').next().unwrap().trim_matches('"').to_string()
    };
    output.stdout.lines().map(parse_value).collect()
}

/// Builds a C or C++ source file that reads `int n` and then runs `body`.
/// `declarations` starts on line 2. If it is a single line, `body` starts on line 6.
pub fn make_c_program(declarations: &str, body: &str) -> String {
    format!("#include <stdio.h>\n{declarations}\nint main() {{\n\tint n;\n\tscanf(\"%d\", &n);\n\t{body}\n}}\n")
}

/// Writes `source` to `file_name`, and runs `judge test` on it with the identity case.
pub fn judge_source(file_name: &str, source: &str, options: &[&str]) -> CommandOutput {
    let temp_dir = TempDir::with_identity_case();
    temp_dir.write(file_name, source);
    temp_dir.run_judge(&[&["test", file_name, "data"], options].concat())
}

/// Like `judge_source`, but `CC` runs the shell code `prelude` before the C compiler.
pub fn judge_with_compiler_prelude(source: &str, prelude: &str) -> CommandOutput {
    let temp_dir = TempDir::with_identity_case();
    temp_dir.write("my.c", source);
    let wrapper = temp_dir.write("cc.sh", format!("{prelude}\nexec cc \"$@\""));
    let mut command = temp_dir.create_command(&["test", "my.c", "data"]);
    command.env("CC", format!("sh {}", wrapper.display())).output().unwrap().into()
}

/// Returns the verdict of `source` on the identity case for each of `SITES`, joined by spaces.
pub fn collect_site_verdicts(file_name: &str, source: impl AsRef<[u8]>) -> String {
    let temp_dir = TempDir::with_identity_case();
    temp_dir.write(file_name, source);
    let get_verdict = |site| {
        let args = ["test", "--json", "-t10", "--judge", site, file_name, "data"];
        parse_json_field(&temp_dir.run_judge(&args), "verdict").concat()
    };
    SITES.map(get_verdict).join(" ")
}

/// Bundles `solution` with the library of `project`, and compiles the bundle to the executable
/// `main`. Returns the bundle's source.
pub fn build_bundle(project: &TempDir, solution: &str, rustc: &Path, edition: &str) -> String {
    project.write("src/bin/hanoi.rs", solution);
    let bundle = project.run_judge(&["bundle", "--no-check", "hanoi"]).assert_output(0, &[]).stdout;
    project.write("main.rs", &bundle);
    let mut command = Command::new(rustc);
    command.args(["-Dwarnings", "--edition", edition, "main.rs"]).current_dir(&project.path);
    let output = CommandOutput::from(command.output().unwrap());
    assert_eq!(output.status, 0, "{solution}\n{}", output.stderr);
    bundle
}

pub fn has_edition_2024() -> bool {
    let output = Command::new("rustc").args(["--edition=2024", "--print=sysroot"]).output();
    output.unwrap().status.success()
}

/// Returns true, and reports the test as skipped, if `cc` cannot build a program with `flag`.
fn skip_without_flag(flag: &str) -> bool {
    let temp_dir = TempDir::new();
    temp_dir.write("a.c", "int main(void) { return 0; }");
    let mut cc = Command::new("cc");
    cc.args([flag, "a.c"]).current_dir(&temp_dir.path);
    skip_unless(cc.output().unwrap().status.success(), flag)
}

pub fn skip_without_sanitizers() -> bool {
    skip_without_flag("-fsanitize=address,undefined")
}

/// Skips the test unless the C and C++ toolchain can detect an uninitialized variable.
pub fn skip_without_auto_var_init() -> bool {
    skip_if_missing("c++")
        || skip_without_sanitizers()
        || skip_without_flag("-ftrivial-auto-var-init=zero")
}
