//! Resolving the operands to problems, programs and case paths. Where a guess could judge another
//! program or other data than the user meant, the result is an error.

mod classify;
mod validate;

use crate::cases::CasePath;
use crate::compile::ProgramSpec;
use crate::error::Result;
use crate::project::Project;
use crate::report::as_operand;
use classify::{classify_operands, Operand};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use validate::{holds_user_program, validate_operands};

/// An argument that names problems, programs or test cases.
pub enum RawOperand {
    Positional(OsString),
    /// `-c COMMAND`
    Command(OsString),
    /// `--submissions DIRECTORY`
    Submissions(PathBuf),
    /// `--cases PATH`
    Cases(PathBuf),
}

impl RawOperand {
    fn is_positional(&self) -> bool {
        matches!(self, RawOperand::Positional(_))
    }

    fn as_path(&self) -> &Path {
        match self {
            RawOperand::Positional(text) | RawOperand::Command(text) => text.as_ref(),
            RawOperand::Submissions(path) | RawOperand::Cases(path) => path,
        }
    }

    fn to_args(&self) -> Vec<OsString> {
        match self {
            RawOperand::Positional(name) if name.to_string_lossy().starts_with('-') => {
                vec![as_operand(name.as_ref())]
            }
            RawOperand::Positional(name) => vec![name.clone()],
            RawOperand::Command(command) => vec!["-c".into(), command.clone()],
            RawOperand::Submissions(path) => vec!["--submissions".into(), path.into()],
            RawOperand::Cases(path) => vec!["--cases".into(), path.into()],
        }
    }
}

/// A program to judge.
pub struct ProgramArg {
    /// The path or command, as the user wrote it.
    pub name: OsString,
    pub spec: ProgramSpec,
}

impl ProgramArg {
    /// The arguments that name this program in a rerun command.
    pub fn to_args(&self) -> Vec<OsString> {
        match self.spec.source() {
            Some(_) => vec![as_operand(self.name.as_ref())],
            None => vec!["-c".into(), self.name.clone()],
        }
    }
}

#[derive(Default)]
pub struct Operands {
    pub problems: Vec<String>,
    /// If this is empty, the project's own solutions are judged.
    pub programs: Vec<ProgramArg>,
    /// If this is empty, the stored cases are used.
    pub case_paths: Vec<CasePath>,
    /// The top-level entries in directories of submissions that contain no program.
    pub skipped_entries: Vec<PathBuf>,
}

impl Operands {
    /// `option_args` are the other arguments, for the commands that an error message suggests.
    pub fn resolve(
        raw_operands: &[RawOperand],
        option_args: &[OsString],
        project: &Project,
    ) -> Result<Operands> {
        let operands = classify_operands(raw_operands, project)?;
        validate_operands(raw_operands, &operands, option_args, project)?;

        let has_user_program = operands.iter().any(holds_user_program);
        let mut resolved = Operands::default();
        for operand in operands {
            resolved.add_operand(operand, has_user_program);
        }
        Ok(resolved)
    }

    fn add_operand(&mut self, operand: Operand, has_user_program: bool) {
        match operand {
            Operand::Problem(problem) => self.add_problem(&problem),
            Operand::Solutions(solutions) => {
                for problem in solutions.iter().filter_map(|solution| solution.spec.problem()) {
                    self.add_problem(problem);
                }
                // Without another program, each problem's solution is judged anyway.
                if has_user_program {
                    self.programs.extend(solutions);
                }
            }
            Operand::Program(program) => self.programs.push(program),
            Operand::Submissions(directory) => {
                self.programs.extend(directory.programs);
                self.skipped_entries.extend(directory.skipped_entries);
            }
            Operand::Cases(case_path) | Operand::Ambiguous(case_path) => {
                self.case_paths.push(case_path)
            }
            Operand::Unrecognized(_) => {}
        }
    }

    fn add_problem(&mut self, problem: &str) {
        if !self.problems.iter().any(|known| known == problem) {
            self.problems.push(problem.into());
        }
    }
}
