//! Finding the cause of a failure, or undefined behavior in an accepted program.
//!
//! A diagnosis never changes a verdict. Each build and run has a limit in CPU time, so that load
//! changes no result. A check that does not finish gives a `NotChecked` diagnostic.

mod accepted;
mod debug_run;
mod diagnostic;
mod failure;
mod format_strings;
mod hints;
mod host;
mod lints;
mod runtime_error;
mod sanitizer;
mod site;
mod stack_trace;
mod uninitialized;
mod warnings;

pub use diagnostic::{Diagnostic, Location, Severity};

use crate::cases::TestCase;
use crate::compile::{
    BackgroundBuild, CompileError, CompiledProgram, DebugBuild, ProgramSpec, Source,
};
use crate::error::Result;
use crate::grade::{CaseResult, JudgeConfig, Verdict};
use crate::project::Project;
use crate::run::{CancellationToken, Limit};
use crate::sys;

/// A case, and the result of the real program on it.
pub struct GradedCase<'a> {
    pub case: &'a TestCase,
    pub config: &'a JudgeConfig,
    pub result: &'a CaseResult,
}

impl GradedCase<'_> {
    /// The stack size in bytes that `program` had on this case.
    fn get_stack_limit(&self, program: &CompiledProgram) -> u64 {
        let limits = self.config.limits;
        program
            .result
            .as_ref()
            .map_or(limits, |program| program.compute_effective_limits(limits))
            .stack
    }

    fn may_not_terminate(&self) -> bool {
        self.result.run.exceeded.is_some_and(Limit::suggests_non_termination)
    }
}

/// The program to diagnose.
pub struct Target<'a> {
    pub project: &'a Project,
    pub program: &'a CompiledProgram,
    pub background_build: Option<BackgroundBuild>,
}

pub fn diagnose_compile_error(program: &CompiledProgram) -> Vec<Diagnostic> {
    collect_diagnostics(|diagnostics| {
        if let (Some(source), Err(error)) = (program.spec.source(), &program.result) {
            diagnostics.extend(explain_compile_error(source, error)?);
        }
        Ok(())
    })
}

fn explain_compile_error(source: &Source, error: &CompileError) -> Result<Option<Diagnostic>> {
    if error.is_site_rule {
        return Ok(None);
    } else if let Some(diagnostic) = host::diagnose_missing_header(source, error) {
        return Ok(Some(diagnostic));
    } else if let Some(diagnostic) = lints::lint_compile_error(source, error)? {
        return Ok(Some(diagnostic));
    }
    site::diagnose_compile_error(source)
}

pub fn diagnose_failure(mut target: Target, failure: &GradedCase) -> Vec<Diagnostic> {
    collect_diagnostics(|diagnostics| {
        let program = target.program;
        let source = program.spec.source();
        diagnostics.extend(hints::diagnose_hint(&program.spec, failure));
        diagnostics.extend(host::diagnose_stack_limit(program, failure));
        if let Some(source) = source {
            diagnostics.extend(lints::lint_run(source, failure.result)?);
            diagnostics.extend(site::diagnose_undefined_macro(source)?);
            diagnostics.extend(site::diagnose_java_stack(source, failure.result));
        }
        if hints::is_conclusive(failure)
            || failure.result.check_result.verdict == Verdict::PresentationError
        {
            return Ok(());
        }
        let Some(build) = target.take_debug_build(failure.may_not_terminate())? else {
            return Ok(());
        };
        if let Some(source) = source {
            diagnostics.extend(site::diagnose_warnings(source, &build.messages)?);
        }
        diagnostics.extend(failure::diagnose_debug_run(program, &build, failure)?);
        if diagnostics.iter().all(|diagnostic| !is_cause(diagnostic)) {
            diagnostics.extend(warnings::diagnose_suspicious_code(&build));
        }
        Ok(())
    })
}

fn is_cause(diagnostic: &Diagnostic) -> bool {
    matches!(diagnostic.severity, Severity::LikelyCause | Severity::PossibleCause)
}

/// Runs the debug build on up to `thread_count` of the accepted `cases` at once.
pub fn diagnose_accepted(
    mut target: Target,
    cases: &[GradedCase],
    thread_count: usize,
) -> Vec<Diagnostic> {
    collect_diagnostics(|diagnostics| {
        let (Some(source), Some(first)) = (target.program.spec.source(), cases.first()) else {
            return Ok(());
        };
        diagnostics.extend(lints::lint_run(source, first.result)?);
        if !accepted::can_have_undefined_behavior(source)? {
            return Ok(());
        }
        let Some(build) = target.take_debug_build(false)? else { return Ok(()) };
        let finding = accepted::find_undefined_behavior(source, &build, cases, thread_count)?;
        let explained_line = finding.as_ref().and_then(Diagnostic::line);
        diagnostics.extend(finding);
        diagnostics.extend(warnings::diagnose_invalid_code(&build, explained_line));
        Ok(())
    })
}

/// Runs `checks`. If they return an error, the diagnostics that they added are kept.
fn collect_diagnostics(checks: impl FnOnce(&mut Vec<Diagnostic>) -> Result<()>) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    match checks(&mut diagnostics) {
        _ if sys::is_interrupted() => diagnostics.clear(),
        Ok(()) => {}
        Err(error) => {
            let reason = error.to_string().lines().next().unwrap_or_default().to_string();
            let message = format!("runtime errors, because the diagnosis failed: {reason}");
            diagnostics.push(Diagnostic::new(Severity::NotChecked, message));
        }
    }
    diagnostics
}

impl Target<'_> {
    /// Returns `None` for a command. Java and Python name the line of a runtime error by
    /// themselves, so they get `None` too, unless the caller `needs_stack_dump`.
    fn take_debug_build(&mut self, needs_stack_dump: bool) -> Result<Option<DebugBuild>> {
        let source = match &self.program.spec {
            ProgramSpec::Source(source) => source,
            ProgramSpec::Problem(problem) => {
                return DebugBuild::from_problem(self.project, problem).map(Some)
            }
            ProgramSpec::Command { .. } => return Ok(None),
        };
        let build = match self.background_build.take().filter(|build| build.matches_source(source))
        {
            Some(mut background_build) => background_build.join()?,
            None => DebugBuild::from_source(source, &CancellationToken::default())?,
        };
        let real_program = self.program.result.as_ref().ok().filter(|_| needs_stack_dump);
        Ok(build
            .or_else(|| real_program.map(|program| DebugBuild::from_interpreted(source, program))))
    }
}
