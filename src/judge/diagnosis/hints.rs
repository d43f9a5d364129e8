//! The causes that grading has already shown.

use super::{Diagnostic, GradedCase, Severity};
use crate::compile::ProgramSpec;
use crate::grade::FailureHint;
use crate::run::StderrMode;

const STDERR_MESSAGE: &str = "output on stderr: this judge counts it as part of the output";
const EXIT_CODE_MESSAGE: &str =
    "non-zero exit code: in C and C++, declare `int main`, and return 0";
const PROMPT_MESSAGE: &str = "extra text before the expected output. Remove the prompt.";
const POSSIBLE_PROMPT_MESSAGE: &str =
    "the output begins with text that is not expected. Remove the prompt.";
pub const NO_EXIT_MESSAGE: &str =
    "the program printed the expected output and did not exit; its input loop may ignore EOF";

pub fn diagnose_hint(spec: &ProgramSpec, failure: &GradedCase) -> Option<Diagnostic> {
    let may_be_c = match spec {
        ProgramSpec::Source(source) => source.language.is_c_or_cpp(),
        ProgramSpec::Command { .. } => true,
        ProgramSpec::Problem(_) => false,
    };
    if has_stderr_in_output(failure) {
        // The stack trace of a Java thread is a symptom, and not the cause.
        let severity =
            if failure.result.crash.is_some() { Severity::Note } else { Severity::LikelyCause };
        return Some(Diagnostic::new(severity, STDERR_MESSAGE));
    }
    let message = match failure.result.check_result.hint? {
        FailureHint::NonZeroExitCode if may_be_c => EXIT_CODE_MESSAGE,
        FailureHint::Prompt => PROMPT_MESSAGE,
        FailureHint::PossiblePrompt => POSSIBLE_PROMPT_MESSAGE,
        FailureHint::ExpectedOutputWithoutExit => NO_EXIT_MESSAGE,
        FailureHint::NonZeroExitCode | FailureHint::TruncatedOutput => return None,
    };
    Some(Diagnostic::new(Severity::LikelyCause, message))
}

/// Whether the output is otherwise correct, so that no debug run can find another cause.
pub fn is_conclusive(failure: &GradedCase) -> bool {
    failure.result.check_result.hint == Some(FailureHint::Prompt) && !has_stderr_in_output(failure)
}

fn has_stderr_in_output(failure: &GradedCase) -> bool {
    let run = &failure.result.run;
    failure.config.stderr_mode == StderrMode::MergedWithStdout
        && run.stderr_end > 0
        && run.succeeded()
}
