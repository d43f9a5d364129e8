//! Running a custom checker (special judge) on a program's output.

use super::{CheckResult, Verdict};
use crate::cases::TestCase;
use crate::error::{Error, Result};
use crate::escape::escape_os_str;
use crate::excerpt::format_tail;
use crate::run::{Limits, Program, Runner, StderrMode, TempDir, DEV_NULL};
use crate::sites::CheckerProtocol;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub struct Checker {
    program: Program,
    protocol: CheckerProtocol,
    limits: Limits,
    has_accepted: AtomicBool,
}

impl Checker {
    pub fn new(program: Program, protocol: CheckerProtocol, limits: Limits) -> Checker {
        Checker { program, protocol, limits, has_accepted: AtomicBool::new(false) }
    }

    /// Returns the checker's verdict on `output`. It is an error if the checker fails, or if it
    /// rejects the expected output before it has accepted any output.
    pub fn check_output(
        &self,
        case: &TestCase,
        output: &Path,
        runner: &mut Runner,
    ) -> Result<CheckResult> {
        let result = self.run_checker(case, output, runner)?;
        if !result.passed() && !self.has_accepted.load(Relaxed) {
            let expected_output_result = self.run_checker(case, &case.answer, runner)?;
            if !expected_output_result.passed() {
                let reason =
                    format!("it rejects the expected output\n{}", expected_output_result.feedback);
                return Err(make_checker_error(case, &reason));
            }
        }
        self.has_accepted.store(true, Relaxed);
        Ok(result)
    }

    fn run_checker(
        &self,
        case: &TestCase,
        output: &Path,
        runner: &mut Runner,
    ) -> Result<CheckResult> {
        // Use absolute paths, because the checker may have another working directory.
        let current_directory = std::env::current_dir()?;
        let input = current_directory.join(&case.input);
        let answer = current_directory.join(&case.answer);
        let output = current_directory.join(output);
        let mut stdin = Path::new(DEV_NULL);
        let mut feedback_directory = None;
        let program = match self.protocol {
            CheckerProtocol::Testlib => self.program.args([&input, &output, &answer]),
            CheckerProtocol::Hustoj => self.program.args([&input, &answer, &output]),
            CheckerProtocol::Kattis => {
                stdin = &output;
                // The Kattis protocol requires a trailing slash on the feedback directory.
                let directory = feedback_directory.insert(TempDir::new()?).join("");
                self.program.args([&input, &answer, &directory])
            }
        };
        let run_result = runner.run(&program, stdin, self.limits, StderrMode::MergedWithStdout)?;
        let exit_code = run_result.status.code().filter(|_| run_result.exceeded.is_none());
        let verdict = exit_code.and_then(|code| parse_exit_code(self.protocol, code));
        if verdict == Some(Verdict::Accepted) {
            return Ok(CheckResult::accepted());
        }

        let mut feedback =
            format!("checker result: {}\n", run_result.describe_termination(self.limits));
        feedback += &program.remap_source_path(&format_tail(&runner.stdout_path(), "checker: ")?);
        if let Some(directory) = feedback_directory {
            feedback +=
                &format_tail(&directory.join("judgemessage.txt"), "checker: ").unwrap_or_default();
        }
        match verdict {
            Some(verdict) => Ok(CheckResult::new(verdict, feedback)),
            None if self.protocol == CheckerProtocol::Kattis => {
                let hint = "a Kattis checker exits with 42 or 43; for a testlib checker, add `--judge any`";
                Err(make_checker_error(case, &(feedback + hint)))
            }
            None => Err(make_checker_error(case, &feedback)),
        }
    }
}

/// Maps `exit_code` to a verdict under `protocol`. Returns `None` if the checker itself failed.
fn parse_exit_code(protocol: CheckerProtocol, exit_code: i32) -> Option<Verdict> {
    match (protocol, exit_code) {
        (CheckerProtocol::Testlib | CheckerProtocol::Hustoj, 0) | (CheckerProtocol::Kattis, 42) => {
            Some(Verdict::Accepted)
        }
        (CheckerProtocol::Testlib, 2) => Some(Verdict::PresentationError),
        (CheckerProtocol::Testlib, 3) => None,
        (CheckerProtocol::Testlib | CheckerProtocol::Hustoj, _) | (CheckerProtocol::Kattis, 43) => {
            Some(Verdict::WrongAnswer)
        }
        (CheckerProtocol::Kattis, _) => None,
    }
}

fn make_checker_error(case: &TestCase, reason: &str) -> Error {
    format!("{}: checker error: {reason}", escape_os_str(&case.input)).into()
}
