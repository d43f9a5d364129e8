//! The failure report that `test`, `stress` and `bundle` share.

use crate::cases::TestCase;
use crate::diagnosis::{Diagnostic, Location, Severity};
use crate::error::Result;
use crate::escape::{
    escape, escape_os_str, indent, shell_quote, truncate_line, unescape_backslashes,
};
use crate::excerpt::format_preview;
use crate::fs::{read_head, read_source};
use crate::grade::{CheckResult, Verdict};
use crate::jobs::JobResult;
use crate::terminal::colorize;
use std::ffi::{OsStr, OsString};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;

const INDENT: &str = "     ";
/// The maximum number of failures in one test group that are shown in detail.
const MAX_DETAILED_FAILURES: usize = 3;
/// Inputs of equal size are ordered by the numbers in this many leading bytes.
const MAX_COMPARED_BYTES: u64 = 1024;

/// Of the failures with equal signatures, only one is shown in detail.
#[derive(PartialEq)]
struct FailureSignature {
    verdict: Verdict,
    /// The signal that killed the program, for `RE`.
    signal: Option<i32>,
}

impl FailureSignature {
    fn from_result(result: &JobResult) -> Option<FailureSignature> {
        let verdict = result.verdict()?;
        let signal = result.run_result().and_then(|run| run.status.signal());
        Some(FailureSignature {
            verdict,
            signal: signal.filter(|_| verdict == Verdict::RuntimeError),
        })
    }

    fn format_heading(&self, input: &Path) -> String {
        let signal = self.signal.map_or(String::new(), |signal| format!(" (signal {signal})"));
        format!("smallest input with {}{signal}: {}\n", self.verdict.code(), escape_os_str(input))
    }
}

/// Orders inputs by size, then by the absolute values of their numbers from left to right.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct InputSortKey {
    byte_count: u64,
    magnitudes: Vec<u64>,
}

impl InputSortKey {
    fn new(byte_count: u64, head: &[u8]) -> InputSortKey {
        let text = String::from_utf8_lossy(head);
        let numbers = text.split(|character: char| !character.is_ascii_digit());
        let numbers = numbers.filter(|digits| !digits.is_empty());
        let magnitudes = numbers.map(|digits| digits.parse().unwrap_or(u64::MAX)).collect();
        InputSortKey { byte_count, magnitudes }
    }

    fn from_case(case: &TestCase) -> InputSortKey {
        let head = read_head(&case.input, MAX_COMPARED_BYTES).unwrap_or_default();
        InputSortKey::new(case.input_bytes(), &head)
    }
}

pub fn is_presentation_error(result: &JobResult) -> bool {
    result.verdict() == Some(Verdict::PresentationError)
}

/// Selects the failure with the smallest input for each signature in `group_results`, smallest
/// first. A presentation error comes last, because its diff already explains it.
pub fn select_detailed_failures<'a>(group_results: &'a [JobResult<'a>]) -> Vec<&'a JobResult<'a>> {
    let mut failures: Vec<_> = group_results.iter().filter(|result| result.is_failure()).collect();
    failures.sort_by_cached_key(|failure| {
        (is_presentation_error(failure), InputSortKey::from_case(failure.job.case))
    });
    let mut signatures = Vec::new();
    let mut selected = Vec::new();
    for failure in failures {
        let signature = FailureSignature::from_result(failure);
        if !signatures.contains(&signature) && selected.len() < MAX_DETAILED_FAILURES {
            signatures.push(signature);
            selected.push(failure);
        }
    }
    selected
}

/// The verdict line of `result` if the program ran and failed. Otherwise an empty string.
pub fn format_failure_line(result: &JobResult) -> String {
    match result.case_result() {
        Some(case_result) if result.is_failure() => {
            format_verdict_line(&result.job.case.input, case_result.check_result.verdict)
        }
        _ => String::new(),
    }
}

/// The details that follow the verdict lines of `group_results`. With `rerun_args`, each selected
/// failure ends with its rerun command.
pub fn format_detailed_failures(
    group_results: &[JobResult],
    rerun_args: Option<&[OsString]>,
) -> Result<String> {
    let failure_count = group_results.iter().filter(|result| result.is_failure()).count();
    let mut text = String::new();
    for failure in select_detailed_failures(group_results) {
        let Some(case_result) = failure.case_result() else { continue };
        let input = &failure.job.case.input;
        // A single failure needs no heading: its verdict line is the previous line.
        if failure_count > 1 {
            text.extend(
                FailureSignature::from_result(failure)
                    .map(|signature| signature.format_heading(input)),
            );
        }
        text += &format_input_and_feedback(input, &case_result.check_result)?;
        text.extend(rerun_args.map(|args| format_rerun_command(args, input)));
    }
    Ok(text)
}

fn format_verdict_line(path: &Path, verdict: Verdict) -> String {
    format!("{} {}\n", colorize(&format!("{:4}", verdict.code()), false), escape_os_str(path))
}

fn format_input_and_feedback(input: &Path, check_result: &CheckResult) -> Result<String> {
    let text = format_preview(input, "input: ")? + &check_result.feedback;
    Ok(indent(INDENT, &text))
}

/// The verdict line, the head of `input` and the grader's feedback.
pub fn format_failure(input: &Path, check_result: &CheckResult) -> Result<String> {
    Ok(format_verdict_line(input, check_result.verdict)
        + &format_input_and_feedback(input, check_result)?)
}

pub fn format_compile_error(source: &OsStr, errors: &str) -> String {
    format_verdict_line(source.as_ref(), Verdict::CompileError) + &indent(INDENT, errors)
}

/// Formats each diagnostic as `SEVERITY: FILE:LINE: MESSAGE`, followed by that line of source.
pub fn format_diagnostics(diagnostics: &[Diagnostic]) -> String {
    let mut text = String::new();
    for Diagnostic { severity, location, message } in diagnostics {
        let label = match severity {
            Severity::LikelyCause => "likely cause",
            Severity::PossibleCause => "possible cause",
            Severity::Warning => "warning",
            Severity::CompilerWarning => "compiler warning",
            Severity::Note => "note",
            Severity::NotChecked => "not checked",
        };
        let message = escape(message.as_bytes());
        text += &match location {
            None => format!("{label}: {message}\n"),
            Some(Location { file, line: None }) => {
                format!("{label}: {}: {message}\n", escape_os_str(file))
            }
            Some(Location { file, line: Some(line) }) => {
                format!(
                    "{label}: {}:{line}: {message}\n{}",
                    escape_os_str(file),
                    format_source_line(file, *line)
                )
            }
        };
    }
    text
}

fn format_source_line(file: &Path, line_number: usize) -> String {
    let source = read_source(file).unwrap_or_default();
    let Some(line) = source.lines().nth(line_number - 1) else { return String::new() };
    let escaped = escape(line.trim_matches([' ', '\t']).replace('\t', " ").as_bytes());
    format!("    {}\n", truncate_line(&unescape_backslashes(&escaped)))
}

/// The shell command that runs `judge test` with `args`, in the form in which the
/// user invoked the tool.
pub fn format_test_command(args: &[OsString]) -> String {
    let mut argv = match std::env::var_os("JUDGE_SCRIPT") {
        Some(script) => vec![script],
        None => vec![std::env::args_os().next().unwrap_or_default(), "test".into()],
    };
    argv.extend_from_slice(args);
    argv.iter().map(shell_quote).collect::<Vec<_>>().join(" ")
}

/// A line with the command that judges only `input`, from the same working directory.
pub fn format_rerun_command(args: &[OsString], input: &Path) -> String {
    format!("{INDENT}rerun: {}\n", format_test_command(&[args, &[as_operand(input)]].concat()))
}

/// `path`, with the prefix `./` if it could be parsed as an option or as a problem's name.
pub fn as_operand(path: &Path) -> OsString {
    let text = path.to_string_lossy();
    let needs_prefix = text.starts_with('-') || !text.contains(['.', '/']);
    Path::new(if needs_prefix { "." } else { "" }).join(path).into()
}

#[cfg(test)]
mod tests {
    use super::InputSortKey;

    #[test]
    fn inputs_are_ordered_by_size_then_by_magnitudes() {
        for (smaller, larger) in [
            ("9 9", "10 1"),
            ("2 1", "9 3"),
            ("3 1", "3 2"),
            ("9 10", "10 2"),
            ("-1 50", "-2 10"),
            ("1 9999999999999999999", "999999999999999999999"),
        ] {
            let make_key = |input: &str| InputSortKey::new(input.len() as u64, input.as_bytes());
            assert!(make_key(smaller) < make_key(larger), "{smaller} < {larger}");
        }
    }
}
