//! Classifying each operand by what it names. No other file decides this.

use super::{ProgramArg, RawOperand};
use crate::cases::{self, CasePath, DirectoryCache};
use crate::compile::ProgramSpec;
use crate::error::Result;
use crate::escape::escape_os_str;
use crate::project::Project;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub enum Operand {
    /// A problem's name.
    Problem(String),
    /// The project's own source files, such as `src/bin/hanoi.rs`. Each stands for its problem.
    Solutions(Vec<ProgramArg>),
    /// A source file, or the value of `-c`.
    Program(ProgramArg),
    Submissions(SubmissionDirectory),
    /// A file of a test case, or a directory of test cases.
    Cases(CasePath),
    /// A directory outside the checkout's `cases/` with both source files and test cases.
    Ambiguous(CasePath),
    /// An existing path that is none of the above.
    Unrecognized(PathBuf),
}

pub struct SubmissionDirectory {
    pub programs: Vec<ProgramArg>,
    /// The top-level entries that contain no program.
    pub skipped_entries: Vec<PathBuf>,
}

/// Returns one `Operand` for each of `raw_operands`.
pub fn classify_operands(raw_operands: &[RawOperand], project: &Project) -> Result<Vec<Operand>> {
    let mut classifier =
        Classifier { project, cache: DirectoryCache::default(), seen_problems: HashSet::new() };
    let mut operands = Vec::new();
    for raw_operand in raw_operands {
        cases::check_interrupt()?;
        operands.push(classifier.classify_operand(raw_operand)?);
    }

    // An expected-output file such as `01.a` is recognized only together with its input.
    let case_paths: Vec<&CasePath> = operands.iter().filter_map(Operand::as_cases).collect();
    let unused_paths = cases::find_unused_paths(&mut classifier.cache, &case_paths)?;
    for (operand, raw_operand) in operands.iter_mut().zip(raw_operands) {
        match operand.as_cases().map(|case_path| &case_path.path) {
            Some(path) if unused_paths.contains(path) && raw_operand.is_positional() => {
                *operand = Operand::Unrecognized(path.clone());
            }
            Some(path) if unused_paths.contains(path) => {
                return Err(cases::make_no_cases_error(path))
            }
            _ => {}
        }
    }
    Ok(operands)
}

impl Operand {
    pub fn as_cases(&self) -> Option<&CasePath> {
        match self {
            Operand::Cases(case_path) => Some(case_path),
            _ => None,
        }
    }
}

struct Classifier<'a> {
    project: &'a Project,
    cache: DirectoryCache,
    seen_problems: HashSet<String>,
}

impl Classifier<'_> {
    fn classify_operand(&mut self, raw_operand: &RawOperand) -> Result<Operand> {
        match raw_operand {
            RawOperand::Positional(name) => self.classify_positional(name),
            RawOperand::Command(command) => {
                let spec = ProgramSpec::from_command(self.project, command, Path::new(""));
                Ok(Operand::Program(ProgramArg { name: command.clone(), spec }))
            }
            RawOperand::Submissions(path) if path.is_dir() => {
                Ok(Operand::Submissions(self.list_submissions(&CasePath::scan(path)?)?))
            }
            RawOperand::Submissions(path) => {
                Err(format!("--submissions: {} is not a directory", escape_os_str(path)).into())
            }
            RawOperand::Cases(path) if path.exists() => Ok(Operand::Cases(CasePath::scan(path)?)),
            RawOperand::Cases(path) => {
                let hint = match self.project.find_problem(path.as_ref()) {
                    Some(_) => "; for a problem's stored cases, give its name without --cases",
                    None => "",
                };
                Err(format!("--cases: no such file or directory: {}{hint}", escape_os_str(path))
                    .into())
            }
        }
    }

    fn classify_positional(&mut self, name: &OsStr) -> Result<Operand> {
        let path = Path::new(name);
        let program = self.create_program_arg(name);
        match &program.spec {
            ProgramSpec::Problem(problem) if name != problem.as_str() => {
                Ok(Operand::Solutions(vec![program]))
            }
            // When a problem's name is repeated, it means the path of that name, if there is one.
            ProgramSpec::Problem(problem)
                if self.seen_problems.insert(problem.clone()) || !path.exists() =>
            {
                Ok(Operand::Problem(problem.clone()))
            }
            ProgramSpec::Source(_) => Ok(Operand::Program(program)),
            // A command requires `-c`, so any other operand is a path.
            _ if path.exists() => self.classify_path(path),
            _ => {
                let hint = self.project.suggest_problem(name);
                Err(format!("no such problem or path: {}{hint}", escape_os_str(name)).into())
            }
        }
    }

    fn classify_path(&mut self, path: &Path) -> Result<Operand> {
        let case_path = CasePath::scan(path)?;
        if case_path.sources.is_empty() {
            return Ok(Operand::Cases(case_path));
        }
        if case_path.has_test_case(&mut self.cache) {
            let is_stored = self.project.is_in_cases_root(path);
            return Ok(if is_stored {
                Operand::Cases(case_path)
            } else {
                Operand::Ambiguous(case_path)
            });
        }
        let directory = self.list_submissions(&case_path)?;
        if directory.programs.iter().all(|program| program.spec.problem().is_some()) {
            return Ok(Operand::Solutions(directory.programs));
        }
        Ok(Operand::Submissions(directory))
    }

    fn list_submissions(&self, directory: &CasePath) -> Result<SubmissionDirectory> {
        if directory.sources.is_empty() {
            return Err(format!(
                "--submissions: no source files in {}",
                escape_os_str(&directory.path)
            )
            .into());
        }
        let sources = &directory.sources;
        let used_paths: HashSet<&Path> =
            sources.iter().flat_map(|source| source.ancestors()).collect();
        let mut skipped_entries = cases::list_directory(&directory.path)?.into_entries();
        skipped_entries.retain(|entry| !used_paths.contains(entry.as_path()));
        let programs =
            sources.iter().map(|source| self.create_program_arg(source.as_ref())).collect();
        Ok(SubmissionDirectory { programs, skipped_entries })
    }

    fn create_program_arg(&self, name: &OsStr) -> ProgramArg {
        ProgramArg {
            name: name.into(),
            spec: ProgramSpec::from_operand(self.project, name, Path::new("")),
        }
    }
}
