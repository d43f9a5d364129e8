//! The checkout: its root, its problems, their stored test cases, and building their solutions.

use crate::cases::{self, CasePath};
use crate::error::Result;
use crate::escape::{escape_os_str, format_suggestion};
use crate::run::{Program, Runner};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// The problem whose cases lie directly in `cases/`.
const DEFAULT_PROBLEM: &str = "hanoi";

/// Outside a checkout, this has no root and no problems.
#[derive(Default)]
pub struct Project {
    pub root: PathBuf,
    /// In alphabetical order.
    problems: Vec<String>,
    target_directory: OnceLock<Option<PathBuf>>,
}

impl Project {
    /// The checkout that Cargo or `run_cases.sh` names, or else the one that contains the working
    /// directory.
    pub fn find() -> Project {
        let working_directory = std::env::current_dir().unwrap_or_default();
        let manifest_directory = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let roots = manifest_directory.as_deref().into_iter().chain(working_directory.ancestors());
        roots
            .filter(|root| root.join("run_cases.sh").is_file())
            .find_map(Project::open)
            .unwrap_or_default()
    }

    fn open(root: &Path) -> Option<Project> {
        let mut problems = Vec::new();
        for entry in root.join("src/bin").read_dir().ok()?.flatten() {
            match entry.file_name().to_str().and_then(|name| name.strip_suffix(".rs")) {
                Some(name) if !name.starts_with('.') => problems.push(name.to_string()),
                _ => {}
            }
        }
        problems.sort();
        Some(Project {
            root: root.canonicalize().ok()?,
            problems,
            target_directory: OnceLock::new(),
        })
    }

    pub fn require_checkout(&self) -> Result<()> {
        if self.problems.is_empty() {
            return Err(
                "this command needs the project's checkout; elsewhere, use: judge test FILE DIR"
                    .into(),
            );
        }
        Ok(())
    }

    pub fn problem_names(&self) -> impl Iterator<Item = &str> {
        self.problems.iter().map(String::as_str)
    }

    /// The problem whose name or source path is `name`.
    pub fn find_problem(&self, name: &OsStr) -> Option<&str> {
        let file = Path::new(name);
        let problem =
            self.problem_names().find(|problem| file.file_stem() == Some(problem.as_ref()))?;
        let is_source_path =
            || file.canonicalize().is_ok_and(|file| file == self.source_path(problem));
        (name == problem || is_source_path()).then_some(problem)
    }

    pub fn require_problem(&self, name: &OsStr) -> Result<&str> {
        self.require_checkout()?;
        let message =
            format!("no such problem: {}{}", escape_os_str(name), self.suggest_problem(name));
        self.find_problem(name).ok_or(message.into())
    }

    pub fn suggest_problem(&self, name: &OsStr) -> String {
        format_suggestion(&escape_os_str(name), self.problem_names())
    }

    pub fn source_path(&self, problem: &str) -> PathBuf {
        self.root.join(make_relative_source_path(problem))
    }

    /// The directory that `cargo clean` removes.
    pub fn target_directory(&self) -> Option<PathBuf> {
        self.require_checkout().ok()?;
        let find = || find_own_target_directory().or_else(|| self.query_target_directory());
        self.target_directory.get_or_init(find).clone()
    }

    /// Asks Cargo, whose configuration can put the directory anywhere.
    fn query_target_directory(&self) -> Option<PathBuf> {
        let cargo = self.build_cargo_command("metadata").args(["--no-deps", "--format-version=1"]);
        let metadata = Runner::new().ok()?.run_tool(&cargo).ok()?.ok()?;
        parse_json_path(&metadata, "target_directory")
    }

    fn build_cargo_command(&self, subcommand: &str) -> Program {
        Program::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
            .args([subcommand, "--quiet", "--color=never", "--manifest-path"])
            .args([self.root.join("Cargo.toml")])
    }

    pub fn cases_root(&self) -> PathBuf {
        make_relative(self.root.join("cases"))
    }

    pub fn is_cases_root(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| path == self.root.join("cases"))
    }

    /// Whether `path` is `cases/` or lies below it.
    pub fn is_in_cases_root(&self, path: &Path) -> bool {
        self.is_cases_root(path) || self.strip_cases_root(path).is_some()
    }

    /// Whether `path` is the `options` file of a problem.
    pub fn is_options_file(&self, path: &Path) -> bool {
        path.ends_with("options") && path.is_file() && self.is_in_cases_root(path)
    }

    /// `path` relative to `cases/`, if it lies there.
    fn strip_cases_root(&self, path: &Path) -> Option<PathBuf> {
        // The last component may be a symbolic link to data elsewhere, so it is not resolved.
        let absolute_path = match path.parent().zip(path.file_name()) {
            Some((parent, name)) => Path::new(".").join(parent).canonicalize().ok()?.join(name),
            None => path.canonicalize().ok()?,
        };
        Some(absolute_path.strip_prefix(self.root.join("cases")).ok()?.into())
    }

    /// The directory that holds the problem's `options` file.
    pub fn case_directory(&self, problem: &str) -> PathBuf {
        self.cases_root().join(if problem == DEFAULT_PROBLEM { "" } else { problem })
    }

    /// The stored test data of `problem`.
    pub fn list_case_files(&self, problem: &str) -> Result<CasePath> {
        let mut files = Vec::new();
        if problem == DEFAULT_PROBLEM {
            files = cases::list_directory(&self.cases_root())?.files;
        }
        let directory = self.cases_root().join(problem);
        if directory.is_dir() {
            files.extend(CasePath::scan(&directory)?.files);
        } else if files.is_empty() {
            let hint = format!("add some in {}", escape_os_str(directory));
            return Err(format!(
                "the problem {} has no test cases: {hint}",
                escape_os_str(problem)
            )
            .into());
        }
        Ok(CasePath { path: self.case_directory(problem), files, sources: Vec::new() })
    }

    /// The problem that a file or directory within `cases/` belongs to.
    pub fn find_owning_problem(&self, path: &Path) -> Result<&str> {
        let relative_path = self.strip_cases_root(path).ok_or_else(|| {
            format!(
                "{} is outside cases/: name a problem or a program to run on it",
                escape_os_str(path)
            )
        })?;
        let is_top_level_file = relative_path.iter().count() == 1 && path.is_file();
        let subdirectory = relative_path.iter().next().unwrap_or_default();
        let problem = self.require_problem(if is_top_level_file {
            DEFAULT_PROBLEM.as_ref()
        } else {
            subdirectory
        });
        problem.map_err(|error| format!("{}: {error}", escape_os_str(path)).into())
    }

    /// Builds the solutions of `problems` with the release profile.
    pub fn build(&self, problems: &[&str]) -> Result<Vec<Program>> {
        self.build_with(problems, "--profile=release")
    }

    /// Builds the solution of `problem` with the dev profile, which panics on integer overflow.
    pub fn build_for_debugging(&self, problem: &str) -> Result<Program> {
        Ok(self.build_with(&[problem], "--profile=dev")?.remove(0))
    }

    /// Returns the executables that Cargo's JSON messages name, in the order of `problems`.
    fn build_with(&self, problems: &[&str], profile: &str) -> Result<Vec<Program>> {
        let cargo = self
            .build_cargo_command("build")
            .args([profile, "--message-format=json-render-diagnostics"])
            .args(problems.iter().map(|problem| format!("--bin={problem}")));
        let messages = Runner::new()?.run_tool(&cargo)?;
        let messages = messages.map_err(|errors| format!("the build failed:\n{errors}"))?;
        let executables: Vec<PathBuf> =
            messages.lines().filter_map(|message| parse_json_path(message, "executable")).collect();
        let find_program = |problem: &&str| {
            let path = executables.iter().find(|path| path.ends_with(problem));
            let path =
                path.ok_or(format!("Cargo built no binary for {}", escape_os_str(problem)))?;
            Ok(Program::new(path).in_temp_dir())
        };
        problems.iter().map(find_program).collect()
    }
}

/// The path of the solution of `problem`, relative to the checkout's root.
pub fn make_relative_source_path(problem: &str) -> PathBuf {
    format!("src/bin/{problem}.rs").into()
}

/// `path` relative to the working directory, if it lies below it.
pub fn make_relative(path: PathBuf) -> PathBuf {
    match path.strip_prefix(std::env::current_dir().unwrap_or_default()) {
        Ok(relative) if relative != Path::new("") => relative.into(),
        _ => path,
    }
}

/// The target directory that holds this executable, if Cargo or `run_cases.sh` has just built it.
/// This saves a run of Cargo.
fn find_own_target_directory() -> Option<PathBuf> {
    std::env::var_os("CARGO_MANIFEST_DIR")?;
    let executable = std::env::current_exe().ok()?;
    let profile_directory = executable.parent().filter(|path| path.join(".cargo-lock").exists())?;
    Some(profile_directory.parent()?.into())
}

/// The string value of `field` in Cargo's `json`. Another field must follow it.
fn parse_json_path(json: &str, field: &str) -> Option<PathBuf> {
    let (path, _) = json.split_once(&format!(r#""{field}":""#))?.1.split_once(r#"",""#)?;
    Some(path.replace(r#"\""#, "\"").replace(r"\\", r"\").into())
}
