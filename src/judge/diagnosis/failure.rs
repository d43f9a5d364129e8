//! Running the debug build on a failing case.

use super::debug_run::{DebugRun, DebugTask, MAX_STACK_BYTES};
use super::hints::NO_EXIT_MESSAGE;
use super::runtime_error::{RuntimeError, RuntimeErrorKind};
use super::uninitialized::diagnose_uninitialized_read;
use super::{warnings, Diagnostic, GradedCase, Severity};
use crate::compile::{CompiledProgram, DebugBuild};
use crate::error::Result;
use crate::grade::{CrashKind, FailureHint, Grader};
use crate::run::Limit;
use std::time::Duration;

const RUN_CPU_TIME: Duration = Duration::from_secs(3);
/// After TLE or OLE, the stack is sampled at this CPU time.
const SAMPLE_CPU_TIME: Duration = Duration::from_millis(400);
/// After OLE, an infinite recursion that prints must overflow its stack before it is sampled.
const OLE_STACK_BYTES: u64 = 8 << 20;

pub fn diagnose_debug_run(
    real_program: &CompiledProgram,
    build: &DebugBuild,
    failure: &GradedCase,
) -> Result<Vec<Diagnostic>> {
    let program = match &build.program {
        Ok(program) => program,
        Err(reason) => return Ok(vec![report_unchecked(reason)]),
    };
    let task = create_task(build, failure, failure.get_stack_limit(real_program));
    let run = task.run(&mut Grader::new()?, program)?;
    if let Some(source) = real_program.spec.source() {
        let diagnostic = diagnose_uninitialized_read(
            source,
            build,
            &task,
            &run,
            failure.result,
            Severity::LikelyCause,
        )?;
        if let Some(diagnostic) = diagnostic {
            return Ok(vec![diagnostic]);
        }
    }
    let error = run.error.as_ref().filter(|error| is_consistent_with(error, failure));
    if let Some(diagnostic) = diagnose_infinite_recursion(build, failure, &run) {
        return Ok(vec![diagnostic]);
    }
    let mut diagnostics =
        Vec::from_iter(error.map(|error| diagnose_runtime_error(build, failure, error)));
    if error.is_some() && run.fatal_error().is_some() {
        return Ok(diagnostics);
    }
    // The real program may have been killed with that output still in its buffer.
    let hint = Some(FailureHint::ExpectedOutputWithoutExit);
    if run.result.check_result.hint == hint
        && failure.result.check_result.hint != hint
        && failure.may_not_terminate()
    {
        diagnostics.push(Diagnostic::new(Severity::LikelyCause, NO_EXIT_MESSAGE));
    }
    if let Some(diagnostic) = diagnose_sampled_stack(build, &run) {
        diagnostics.push(diagnostic);
    } else if run.result.run.exceeded.is_some() || run.fatal_error().is_some() {
        diagnostics.push(report_unchecked(&run.describe_early_stop()));
    }
    Ok(diagnostics)
}

fn report_unchecked(reason: &str) -> Diagnostic {
    Diagnostic::new(Severity::NotChecked, format!("runtime errors, because {reason}"))
}

fn create_task<'a>(
    build: &'a DebugBuild,
    failure: &GradedCase<'a>,
    real_stack: u64,
) -> DebugTask<'a> {
    let mut task = DebugTask::new(failure, build, RUN_CPU_TIME);
    let limits = &mut task.config.limits;
    if failure.may_not_terminate() {
        limits.cpu_time = SAMPLE_CPU_TIME;
        limits.stack_dump = Some(build.stack_dump);
    }
    if failure.result.run.exceeded == Some(Limit::Stdout) {
        limits.stack = real_stack.min(OLE_STACK_BYTES);
    } else if may_be_stack_overflow(failure) {
        limits.stack = real_stack.min(MAX_STACK_BYTES);
    }
    task
}

/// A recursion can also exceed another limit before it exceeds the stack limit.
fn may_be_stack_overflow(failure: &GradedCase) -> bool {
    failure.result.run.exceeded.is_some()
        || failure.result.crash.is_some_and(CrashKind::may_be_native_stack_overflow)
}

/// A debug build needs more stack, so its stack overflow alone proves nothing.
fn is_consistent_with(error: &RuntimeError, failure: &GradedCase) -> bool {
    !error.kind.is_stack_overflow() || may_be_stack_overflow(failure)
}

/// The compiler's warning about a missing base case, if the debug run confirms a deep recursion.
fn diagnose_infinite_recursion(
    build: &DebugBuild,
    failure: &GradedCase,
    run: &DebugRun,
) -> Option<Diagnostic> {
    let warning = warnings::list_warnings(&build.messages)
        .into_iter()
        .find(|warning| warning.option == "infinite-recursion")?;
    // An argument that keeps decreasing can overflow before the stack does.
    let is_overflow = |error: &RuntimeError| {
        error.kind.is_stack_overflow()
            || matches!(
                error.kind,
                RuntimeErrorKind::IntegerOverflow | RuntimeErrorKind::RustOverflow
            )
    };
    let is_confirmed = run.fatal_error().is_some_and(is_overflow)
        || run.sampled_stack.find_recursive_call().is_some();
    (is_confirmed && !failure.result.run.succeeded()).then(|| {
        Diagnostic::new(Severity::LikelyCause, "infinite recursion: no base case")
            .with_location(&build.file, Some(warning.line))
    })
}

fn diagnose_runtime_error(
    build: &DebugBuild,
    failure: &GradedCase,
    error: &RuntimeError,
) -> Diagnostic {
    let mut message = error.describe();
    if error.kind == RuntimeErrorKind::SegmentationFault {
        // For a crash in `scanf`, the warning about that call is more specific.
        let warnings = warnings::list_warnings(&build.messages);
        if let Some(warning) = warnings.iter().find(|warning| Some(warning.line) == error.line) {
            message = format!("segmentation fault: {}", warning.text);
        }
    }
    let is_uncertain = error.kind.is_survivable() || failure.result.run.succeeded();
    let severity = if is_uncertain { Severity::PossibleCause } else { Severity::LikelyCause };
    Diagnostic::new(severity, message).with_location(&build.file, error.line)
}

/// One sample shows where the program was, and not that it would stay there.
fn diagnose_sampled_stack(build: &DebugBuild, run: &DebugRun) -> Option<Diagnostic> {
    let line = run.sampled_stack.innermost_line()?;
    let mut message =
        "the program was still running here when a second run was stopped".to_string();
    if let Some(call) = run.sampled_stack.find_recursive_call() {
        message += &format!(", in a recursion of `{}`", call.function);
    }
    Some(Diagnostic::new(Severity::Note, message).with_location(&build.file, Some(line)))
}
