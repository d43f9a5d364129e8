//! Classifying an argument as a problem, a source file or a command.

use super::{CompiledProgram, Purpose, Source};
use crate::error::Result;
use crate::escape::escape_os_str;
use crate::fs::is_executable;
use crate::online_judge;
use crate::project::Project;
use crate::run::Program;
use crate::sites::{Site, ANY};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub enum ProgramSpec {
    Problem(String),
    Source(Source),
    /// A command line, and its working directory.
    Command {
        text: OsString,
        directory: PathBuf,
    },
}

impl ProgramSpec {
    /// Classifies `argument`. A relative path is resolved against `directory`.
    pub fn from_operand(project: &Project, argument: &OsStr, directory: &Path) -> ProgramSpec {
        if let Some(problem) = project.find_problem(argument) {
            ProgramSpec::Problem(problem.into())
        } else if let Some(source) = Source::from_path(&directory.join(argument), project) {
            ProgramSpec::Source(source)
        } else {
            ProgramSpec::Command { text: argument.into(), directory: directory.into() }
        }
    }

    /// Like `from_operand`, but an executable script with `#!` is a command.
    pub fn from_command(project: &Project, argument: &OsStr, directory: &Path) -> ProgramSpec {
        match ProgramSpec::from_operand(project, argument, directory) {
            ProgramSpec::Source(source) if is_executable_script(&source.file) => {
                ProgramSpec::Command { text: argument.into(), directory: directory.into() }
            }
            spec => spec,
        }
    }

    pub fn problem(&self) -> Option<&str> {
        match self {
            ProgramSpec::Problem(problem) => Some(problem),
            ProgramSpec::Source(_) | ProgramSpec::Command { .. } => None,
        }
    }

    pub fn source(&self) -> Option<&Source> {
        match self {
            ProgramSpec::Source(source) => Some(source),
            ProgramSpec::Problem(_) | ProgramSpec::Command { .. } => None,
        }
    }

    pub fn source_mut(&mut self) -> Option<&mut Source> {
        match self {
            ProgramSpec::Source(source) => Some(source),
            ProgramSpec::Problem(_) | ProgramSpec::Command { .. } => None,
        }
    }

    /// Builds the program. A source file is compiled as on `site`.
    pub fn prepare(&self, project: &Project, site: &'static Site) -> Result<CompiledProgram> {
        let program = match self {
            ProgramSpec::Source(source) => return source.for_site(site).compile(),
            ProgramSpec::Problem(problem) => project.build(&[problem])?.remove(0),
            ProgramSpec::Command { text, directory } => Program::parse_command(text, directory)?,
        };
        Ok(CompiledProgram { spec: self.clone(), result: Ok(program) })
    }
}

fn is_executable_script(file: &Path) -> bool {
    is_executable(file) && std::fs::read(file).is_ok_and(|text| text.starts_with(b"#!"))
}

/// Builds a checker, generator, validator or reference, without any site's rules. A compile error
/// is an error of the judge.
pub fn prepare_helper(project: &Project, argument: &OsStr, directory: &Path) -> Result<Program> {
    let mut spec = ProgramSpec::from_command(project, argument, directory);
    if let Some(source) = spec.source_mut() {
        source.purpose = Purpose::Helper;
    }
    let result = spec.prepare(project, &ANY)?.result;
    result.map(|program| online_judge::apply_variable(&ANY, program)).map_err(|error| {
        format!("{} does not compile:\n{}", escape_os_str(argument), error.text).into()
    })
}
