//! The diagnosis that follows the text report: the cause of a failure, or undefined behavior in an
//! accepted program.

use super::select::TestGroup;
use super::{Options, ReportFormat};
use crate::compile::BackgroundBuild;
use crate::diagnosis::{
    diagnose_accepted, diagnose_compile_error, diagnose_failure, GradedCase, Target,
};
use crate::error::Result;
use crate::escape::escape_os_str;
use crate::jobs::JobResult;
use crate::project::Project;
use crate::report::{format_diagnostics, is_presentation_error, select_detailed_failures};
use crate::terminal::print;

/// Starts the debug build of a single source file, if `--jobs` allows a second thread.
pub fn spawn_debug_build(options: &Options, groups: &[TestGroup]) -> Option<BackgroundBuild> {
    let source = options.operands.programs.first()?.spec.source()?;
    let site = groups.first()?.config.site;
    (options.report_format == ReportFormat::Text && options.schedule.thread_count > 1)
        .then(|| BackgroundBuild::start(source.for_site(site)))
}

/// Diagnoses the first failure that the report shows in detail. A presentation error is diagnosed
/// only if no group has another failure.
pub fn print_diagnostics(
    project: &Project,
    options: &Options,
    results: &[JobResult],
    background_build: Option<BackgroundBuild>,
) -> Result<()> {
    let detailed_failures = list_detailed_failures(results);
    let failure = detailed_failures.iter().min_by_key(|failure| is_presentation_error(failure));
    let Some(result) = failure.copied().or(results.first()) else { return Ok(()) };
    let program = result.job.program;
    let target = Target { project, program, background_build };
    let diagnostics = match to_graded_case(result) {
        None => diagnose_compile_error(program),
        Some(_) if result.is_accepted() => {
            let cases: Vec<GradedCase> = results.iter().filter_map(to_graded_case).collect();
            diagnose_accepted(target, &cases, options.schedule.thread_count)
        }
        Some(failure) => diagnose_failure(target, &failure),
    };
    if !diagnostics.is_empty() && result.case_result().is_some() && detailed_failures.len() > 1 {
        print(&format!("diagnosis of {}:\n", escape_os_str(&result.job.case.input)))?;
    }
    print(&format_diagnostics(&diagnostics))
}

fn to_graded_case<'a>(result: &'a JobResult) -> Option<GradedCase<'a>> {
    let case_result = result.case_result()?;
    Some(GradedCase { case: result.job.case, config: result.job.config, result: case_result })
}

/// The failures that the text report shows in detail, in its order.
fn list_detailed_failures<'a>(mut results: &'a [JobResult<'a>]) -> Vec<&'a JobResult<'a>> {
    let mut failures = Vec::new();
    while let Some(first) = results.first() {
        let group_length =
            results.partition_point(|result| result.job.has_same_submission_and_group(first.job));
        failures.extend(select_detailed_failures(&results[..group_length]));
        results = &results[group_length..];
    }
    failures
}
