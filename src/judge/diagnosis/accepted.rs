//! Running the debug build on the cases that a program has passed.

use super::debug_run::{DebugRun, DebugTask};
use super::runtime_error::{RuntimeError, RuntimeErrorKind};
use super::uninitialized::diagnose_uninitialized_read;
use super::{Diagnostic, GradedCase, Severity};
use crate::compile::{DebugBuild, Source};
use crate::error::Result;
use crate::escape::pluralize;
use crate::fs::read_source;
use crate::grade::Grader;
use crate::languages::LanguageId;
use crate::parallel::map_ordered;
use crate::run::Limit;
use std::sync::Mutex;
use std::time::Duration;

const CASE_CPU_TIME: Duration = Duration::from_secs(2);
/// No case starts after the runs have used this much CPU time.
const TOTAL_CPU_TIME: Duration = Duration::from_secs(4);

/// A case on which the debug build did not pass.
struct FailedDebugRun<'a> {
    graded: &'a GradedCase<'a>,
    run: DebugRun,
}

#[derive(Default)]
struct Sweep<'a> {
    failures: Vec<FailedDebugRun<'a>>,
    finished_count: usize,
}

/// Java, Python and safe Rust cannot.
pub fn can_have_undefined_behavior(source: &Source) -> Result<bool> {
    if source.language.id != LanguageId::Rust {
        return Ok(source.language.is_c_or_cpp());
    }
    Ok(read_source(&source.file)?.contains("unsafe"))
}

/// Returns the first undefined behavior, or what was not checked. `None` means a complete check.
pub fn find_undefined_behavior(
    source: &Source,
    build: &DebugBuild,
    cases: &[GradedCase],
    thread_count: usize,
) -> Result<Option<Diagnostic>> {
    if let Err(reason) = &build.program {
        return Ok(Some(Diagnostic::new(
            Severity::NotChecked,
            format!("undefined behavior, because {reason}"),
        )));
    }
    let Sweep { failures, finished_count } = run_cases(build, &order_cases(cases), thread_count)?;
    let with_error = failures.iter().find(|failure| get_undefined_behavior(&failure.run).is_some());
    let cheapest = failures.iter().min_by_key(|failure| failure.run.result.run.cpu_time);
    if let Some(FailedDebugRun { graded, run }) = with_error.or(cheapest) {
        let task = DebugTask::new(graded, build, CASE_CPU_TIME);
        let diagnostic = diagnose_uninitialized_read(
            source,
            build,
            &task,
            run,
            graded.result,
            Severity::Warning,
        )?;
        let diagnostic = diagnostic
            .or_else(|| get_undefined_behavior(run).map(|error| warn_about(build, error)));
        if diagnostic.is_some() {
            return Ok(diagnostic);
        }
    }
    if finished_count == cases.len() {
        return Ok(None);
    }
    let unfinished_run =
        failures.iter().map(|failure| &failure.run).find(|run| !run.has_finished());
    let reason = match unfinished_run {
        Some(run) => run.describe_early_stop(),
        None => format!("the debug runs used their {} s of CPU time", TOTAL_CPU_TIME.as_secs()),
    };
    let scope = format!("{} of {}", cases.len() - finished_count, pluralize(cases.len(), "case"));
    Ok(Some(Diagnostic::new(
        Severity::NotChecked,
        format!("undefined behavior on {scope}, because {reason}"),
    )))
}

/// The largest case is the most likely to show an error, so it runs first. The others follow from
/// the cheapest up, so that the budget covers as many as possible.
fn order_cases<'a>(cases: &'a [GradedCase<'a>]) -> Vec<&'a GradedCase<'a>> {
    /// Below this, a difference in CPU time is noise.
    const CPU_TIME_STEP_MS: u128 = 50;
    let mut ordered: Vec<&GradedCase> = cases.iter().collect();
    ordered.sort_by_cached_key(|graded| graded.case.total_bytes());
    let largest = ordered.pop();
    ordered.sort_by_key(|graded| graded.result.run.cpu_time.as_millis() / CPU_TIME_STEP_MS);
    largest.into_iter().chain(ordered).collect()
}

/// Runs `cases` until one shows undefined behavior, or until `TOTAL_CPU_TIME` is used.
fn run_cases<'a>(
    build: &DebugBuild,
    cases: &[&'a GradedCase<'a>],
    thread_count: usize,
) -> Result<Sweep<'a>> {
    let program = build.program.as_ref().map_err(String::clone)?;
    let budget = Mutex::new(TOTAL_CPU_TIME);
    let lock_budget = || budget.lock().expect("no holder panics");
    let run_case = |grader: &mut Grader, &graded: &&'a GradedCase<'a>| {
        if lock_budget().is_zero() {
            return Ok(None);
        }
        let run = DebugTask::new(graded, build, CASE_CPU_TIME).run(grader, program)?;
        let cost = match run.result.run.exceeded {
            _ if get_undefined_behavior(&run).is_some() => TOTAL_CPU_TIME,
            // A blocked program uses no CPU time.
            Some(Limit::Wall) => CASE_CPU_TIME,
            _ => run.result.run.cpu_time,
        };
        let mut budget = lock_budget();
        *budget = budget.saturating_sub(cost);
        Ok(Some((graded, run)))
    };
    let mut sweep = Sweep::default();
    map_ordered(cases, thread_count, Grader::new, run_case, |output| {
        if let Some((graded, run)) = output {
            sweep.finished_count += usize::from(run.has_finished());
            if !run.result.passed() {
                sweep.failures.push(FailedDebugRun { graded, run });
            }
        }
        Ok(())
    })?;
    Ok(sweep)
}

fn get_undefined_behavior(run: &DebugRun) -> Option<&RuntimeError> {
    run.fatal_error().filter(|error| error.kind.is_undefined_behavior())
}

fn warn_about(build: &DebugBuild, error: &RuntimeError) -> Diagnostic {
    let prefix = if error.kind == RuntimeErrorKind::OtherUndefinedBehavior {
        ""
    } else {
        "undefined behavior: "
    };
    let message = format!("{prefix}{}; the judge may reject it", error.describe());
    Diagnostic::new(Severity::Warning, message).with_location(&build.file, error.line)
}
