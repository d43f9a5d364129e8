//! Detecting the use of an uninitialized variable.
//!
//! In the debug build, such a variable holds a fill pattern. In a second build, it holds zeros.
//! Nothing else differs, so if the two always behave differently, the program reads one.

use super::debug_run::{DebugRun, DebugTask};
use super::runtime_error::RuntimeErrorKind;
use super::{warnings, Diagnostic, Severity};
use crate::compile::{
    build_zero_initialized, collect_compiler_warnings, DebugBuild, Source, INIT_PATTERN_BYTE,
};
use crate::error::Result;
use crate::grade::{CaseResult, Grader};
use crate::languages::LanguageId;
use crate::run::Limit;
use std::time::Duration;

/// How often each build must repeat its result. A program with two equally likely results does so
/// in fewer than one diagnosis in 60,000.
const REPEAT_COUNT: usize = 8;
/// No repetition starts after the runs have used this much CPU time.
const REPEAT_CPU_TIME: Duration = Duration::from_secs(4);
/// A number that is derived from the fill pattern is negative, and has at least this many digits.
const PATTERN_DIGIT_COUNT: usize = 8;
const MESSAGE: &str = "use of an uninitialized variable";
const ORIGINS: &str = "it was never assigned, or `scanf` or `cin` failed to read it";

enum Dependence {
    Confirmed,
    Absent,
    /// The runs did not finish.
    Unknown,
}

/// `pattern_run` is the run of `build` on `task`, and `real_result` is the real program's result on
/// that case. If this returns a diagnostic, the error of `pattern_run` may come from the fill
/// pattern, and must not be reported.
pub fn diagnose_uninitialized_read(
    source: &Source,
    build: &DebugBuild,
    task: &DebugTask,
    pattern_run: &DebugRun,
    real_result: &CaseResult,
    severity: Severity,
) -> Result<Option<Diagnostic>> {
    if !build.has_auto_var_init || !needs_zero_init_build(source, pattern_run, real_result) {
        return Ok(None);
    }
    let error_line = pattern_run.fatal_error().and_then(|error| error.line);
    let diagnostic = match test_dependence(source, build, task, pattern_run)? {
        Dependence::Absent => return Ok(None),
        Dependence::Unknown => {
            let message =
                format!("{MESSAGE}, because the runs that would confirm it did not finish");
            Diagnostic::new(Severity::NotChecked, message).with_location(&build.file, error_line)
        }
        Dependence::Confirmed => {
            // The optimizer may know which variable it is.
            let messages = collect_compiler_warnings(source)?;
            let warnings = warnings::list_warnings(&messages);
            let warning = warnings.iter().find(|warning| warning.option.ends_with("uninitialized"));
            let detail = warning.map_or(String::new(), |warning| format!(" ({})", warning.text));
            let line = warning.map(|warning| warning.line).or(error_line);
            Diagnostic::new(severity, format!("{MESSAGE}{detail}: {ORIGINS}"))
                .with_location(&build.file, line)
        }
    };
    Ok(Some(diagnostic))
}

fn test_dependence(
    source: &Source,
    build: &DebugBuild,
    task: &DebugTask,
    pattern_run: &DebugRun,
) -> Result<Dependence> {
    let pattern_program = build.program.as_ref().map_err(String::clone)?;
    let zero_program = build_zero_initialized(source)?;
    let mut grader = Grader::new()?;
    let zero_run = task.run(&mut grader, &zero_program)?;
    if has_timed_out(&zero_run) {
        return Ok(Dependence::Unknown);
    } else if zero_run.is_equivalent_to(pattern_run)
        && has_pattern_value(&zero_run) == has_pattern_value(pattern_run)
    {
        return Ok(Dependence::Absent);
    } else if has_pattern_value(pattern_run) {
        // Chance does not produce that value.
        return Ok(Dependence::Confirmed);
    }
    let mut cpu_time = Duration::ZERO;
    for _ in 0..REPEAT_COUNT {
        for (program, first_run) in [(pattern_program, pattern_run), (&zero_program, &zero_run)] {
            let run = task.run(&mut grader, program)?;
            cpu_time += run.result.run.cpu_time;
            if has_timed_out(&run) || cpu_time > REPEAT_CPU_TIME {
                return Ok(Dependence::Unknown);
            } else if !run.is_equivalent_to(first_run) {
                return Ok(Dependence::Absent);
            }
        }
    }
    Ok(Dependence::Confirmed)
}

fn has_timed_out(run: &DebugRun) -> bool {
    matches!(run.result.run.exceeded, Some(Limit::Cpu | Limit::Wall))
}

/// A second build of C is cheap. For C++, something must suggest the fill pattern first.
fn needs_zero_init_build(source: &Source, run: &DebugRun, real_result: &CaseResult) -> bool {
    use RuntimeErrorKind::{
        Abort, AllocationTooLarge, InvalidFree, OtherUndefinedBehavior, SegmentationFault,
    };
    match run.fatal_error() {
        Some(error) if error.kind.is_stack_overflow() => false,
        None if run.result.run.exceeded.is_some() => false,
        _ if source.language.id == LanguageId::C => true,
        Some(error) => {
            matches!(
                error.kind,
                SegmentationFault
                    | InvalidFree
                    | AllocationTooLarge
                    | OtherUndefinedBehavior
                    | Abort
            ) || has_large_negative_number(&error.message)
        }
        None => !run.result.has_same_output(real_result),
    }
}

fn has_large_negative_number(message: &str) -> bool {
    let count_digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    message.split('-').skip(1).any(|suffix| count_digits(suffix) >= PATTERN_DIGIT_COUNT)
}

/// Whether the error of `run` quotes an integer that consists of the fill pattern of gcc or clang.
fn has_pattern_value(run: &DebugRun) -> bool {
    const CLANG_PATTERN_BYTE: u8 = 0xaa;
    let Some(error) = run.fatal_error() else { return false };
    [INIT_PATTERN_BYTE, CLANG_PATTERN_BYTE].into_iter().any(|byte| {
        let values = [i64::from(i32::from_ne_bytes([byte; 4])), i64::from_ne_bytes([byte; 8])];
        values.iter().any(|value| error.message.contains(&value.to_string()))
    })
}
