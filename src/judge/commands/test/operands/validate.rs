//! The checks that depend on more than one operand.

use super::classify::Operand;
use super::RawOperand;
use crate::cases;
use crate::error::{Error, Result};
use crate::escape::escape_os_str;
use crate::languages::Language;
use crate::project::Project;
use crate::report::format_test_command;
use crate::terminal::print_warning;
use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;

/// Returns an error if `operands`, which are parallel to `raw_operands`, are ambiguous.
pub fn validate_operands(
    raw_operands: &[RawOperand],
    operands: &[Operand],
    option_args: &[OsString],
    project: &Project,
) -> Result<()> {
    let command_line = CommandLine { raw_operands, operands, option_args, project };
    command_line.check_ambiguous_directories()?;
    command_line.check_expanded_directories()?;
    command_line.check_unrecognized_paths()?;
    command_line.check_unsupported_programs()?;
    command_line.warn_about_shadowed_directories();
    Ok(())
}

struct CommandLine<'a> {
    raw_operands: &'a [RawOperand],
    operands: &'a [Operand],
    option_args: &'a [OsString],
    project: &'a Project,
}

impl CommandLine<'_> {
    fn iter(&self) -> impl Iterator<Item = (&RawOperand, &Operand)> {
        self.raw_operands.iter().zip(self.operands)
    }

    fn has_user_program(&self) -> bool {
        self.operands.iter().any(holds_user_program)
    }

    /// An ambiguous directory is data only if a program is named and no other operand has cases.
    fn check_ambiguous_directories(&self) -> Result<()> {
        let is_ambiguous = |operand: &Operand| matches!(operand, Operand::Ambiguous(_));
        let Some(index) = self.operands.iter().position(is_ambiguous) else { return Ok(()) };
        let directory = self.raw_operands[index].as_path();
        // A positional directory names no program: in `class/*`, it is another student's directory.
        let has_named_program = self.iter().any(|(raw_operand, operand)| match operand {
            Operand::Submissions(_) => {
                !raw_operand.is_positional() || cases::is_kattis_package(directory)
            }
            _ => matches!(operand, Operand::Program(_)),
        });
        if has_named_program
            && self.operands.iter().filter(|operand| supplies_cases(operand)).count() == 1
        {
            return Ok(());
        }
        let format_command = |option| {
            self.format_command(|raw_operand, operand| match operand {
                Operand::Ambiguous(case_path) => {
                    vec![OsString::from(option), case_path.path.clone().into()]
                }
                _ => raw_operand.to_args(),
            })
        };
        Err(make_ambiguity_error(
            directory,
            &format_command("--submissions"),
            &format_command("--cases"),
        ))
    }

    /// The shell expands `DIRECTORY/*` to source files, inputs and expected outputs. Such operands
    /// are as ambiguous as the directory itself.
    fn check_expanded_directories(&self) -> Result<()> {
        let positional = || self.iter().filter(|(raw_operand, _)| raw_operand.is_positional());
        let sources = positional().filter(|(_, operand)| matches!(operand, Operand::Program(_)));
        let source_directories: HashSet<_> =
            sources.map(|(source, _)| source.as_path().parent()).collect();
        let case_paths = positional().filter_map(|(_, operand)| operand.as_cases());
        let case_files: HashSet<&Path> =
            case_paths.map(|case_path| case_path.path.as_path()).collect();
        let expanded_input =
            positional().map(|(raw_operand, _)| raw_operand.as_path()).find(|path| {
                source_directories.contains(&path.parent())
                    && case_files.contains(path)
                    && cases::list_answer_candidates(path)
                        .iter()
                        .any(|answer| case_files.contains(answer.as_path()))
                    && !self.project.is_in_cases_root(path)
            });
        let Some(parent) = expanded_input.and_then(Path::parent) else { return Ok(()) };
        let is_expanded = |raw_operand: &RawOperand, operand: &Operand| {
            let path = raw_operand.as_path();
            raw_operand.is_positional()
                && operand.as_cases().is_some()
                && path.parent() == Some(parent)
                && path.is_file()
        };
        if self.iter().all(|(raw_operand, operand)| {
            !supplies_cases(operand) || is_expanded(raw_operand, operand)
        }) {
            return Ok(());
        }
        let directory = if parent == Path::new("") { Path::new(".") } else { parent };
        let programs_command = self.format_command(|raw_operand, operand| {
            if is_expanded(raw_operand, operand) {
                Vec::new()
            } else {
                raw_operand.to_args()
            }
        });
        let cases_command = self.format_command(|raw_operand, operand| {
            if is_expanded(raw_operand, operand) {
                RawOperand::Cases(raw_operand.as_path().into()).to_args()
            } else {
                raw_operand.to_args()
            }
        });
        Err(make_ambiguity_error(directory, &programs_command, &cases_command))
    }

    /// An unrecognized path is ignored only if it can be neither the user's only program nor the
    /// user's only data, as `notes.txt` in `class/*`.
    fn check_unrecognized_paths(&self) -> Result<()> {
        let has_case_path = self
            .operands
            .iter()
            .any(|operand| matches!(operand, Operand::Cases(_) | Operand::Ambiguous(_)));
        let mut paths = Vec::new();
        for operand in self.operands {
            match operand {
                Operand::Unrecognized(path)
                    if has_case_path && self.project.is_options_file(path) => {}
                Operand::Unrecognized(path) => paths.push(path),
                _ => {}
            }
        }
        let Some(first_path) = paths.first() else { return Ok(()) };
        let program_operands = self.iter().filter(|(raw_operand, operand)| {
            raw_operand.is_positional() && holds_user_program(operand)
        });
        if !(self.has_user_program() && has_case_path || program_operands.count() > 1) {
            return Err(make_unrecognized_error(first_path));
        }
        let names: Vec<String> = paths.iter().map(escape_os_str).collect();
        print_warning(&format!("ignored unrecognized paths: {}", names.join(", ")));
        Ok(())
    }

    /// The project's own solution is never judged in place of a program in an unsupported language,
    /// such as `a.go` beside `in.txt` and `out.txt`.
    fn check_unsupported_programs(&self) -> Result<()> {
        if self.has_user_program() {
            return Ok(());
        }
        for (raw_operand, operand) in self.iter() {
            let Some(directory) = operand.as_cases().filter(|_| raw_operand.is_positional()) else {
                continue;
            };
            if !directory.path.is_dir() || self.project.is_in_cases_root(&directory.path) {
                continue;
            }
            if let Some(file) = cases::find_possible_program(directory)? {
                return Err(format!(
                    "{directory} is ambiguous: it contains test cases, and {file} may be a program\n\
                     to judge that program, give the command that runs it, with -c\n\
                     to use only the test cases, write --cases before {directory}",
                    directory = escape_os_str(&directory.path),
                    file = escape_os_str(file),
                ).into());
            }
        }
        Ok(())
    }

    /// Warns if a problem's name is also a directory that no other operand refers to.
    fn warn_about_shadowed_directories(&self) {
        for operand in self.operands {
            let Operand::Problem(problem) = operand else { continue };
            let directory = Path::new(problem);
            if !directory.is_dir() || self.project.is_in_cases_root(directory) {
                continue;
            }
            let paths = self.raw_operands.iter().map(RawOperand::as_path);
            let paths = paths.map(|path| path.strip_prefix(".").unwrap_or(path));
            if paths.filter(|path| path.starts_with(directory)).count() == 1 {
                let name = escape_os_str(problem);
                print_warning(&format!(
                    "{name} means the problem; for the directory of that name, add ./{name}"
                ));
            }
        }
    }

    /// This command line, with each operand replaced by the arguments from `rewrite_operand`.
    fn format_command(
        &self,
        rewrite_operand: impl Fn(&RawOperand, &Operand) -> Vec<OsString>,
    ) -> String {
        let mut args = self.option_args.to_vec();
        args.extend(
            self.iter().flat_map(|(raw_operand, operand)| rewrite_operand(raw_operand, operand)),
        );
        format_test_command(&args)
    }
}

pub fn holds_user_program(operand: &Operand) -> bool {
    matches!(operand, Operand::Program(_) | Operand::Submissions(_))
}

fn supplies_cases(operand: &Operand) -> bool {
    matches!(
        operand,
        Operand::Problem(_) | Operand::Solutions(_) | Operand::Cases(_) | Operand::Ambiguous(_)
    )
}

fn make_ambiguity_error(directory: &Path, programs_command: &str, cases_command: &str) -> Error {
    format!(
        "{} is ambiguous: it contains both source files and test cases\n\
         to judge its source files: {programs_command}\n\
         to use its test cases:     {cases_command}",
        escape_os_str(directory)
    )
    .into()
}

fn make_unrecognized_error(path: &Path) -> Error {
    let problem = if path.is_dir() {
        "contains no test case and no source file"
    } else {
        "is neither a test case nor a source file"
    };
    format!(
        "{} {problem}\n{}\n\
         a source file has one of these extensions: {}\n\
         to judge any other program, give the command that runs it, with -c",
        escape_os_str(path),
        cases::CASE_FORMAT_HINT,
        Language::list_extensions()
    )
    .into()
}
