//! `judge test`: compiles the submissions, grades them, reports the verdicts, and then diagnoses.

mod diagnose;
mod operands;
mod options;
mod report;
mod select;
mod submissions;

use crate::args::ArgParser;
use crate::error::Result;
use crate::jobs::{run_jobs, JobResult};
use crate::project::Project;
use options::{Options, ReportFormat};
use std::process::ExitCode;
use submissions::Submissions;

pub fn run(args: ArgParser) -> Result<ExitCode> {
    let project = Project::find();
    let options = Options::parse(args, &project)?;
    let groups = select::select_groups(&options, &project)?;
    let background_build = diagnose::spawn_debug_build(&options, &groups);
    let submissions = if options.operands.programs.is_empty() {
        Submissions::from_problems(&project, &groups)?
    } else {
        Submissions::from_args(&options, &project, &groups)?
    };
    let jobs = submissions.create_jobs(&groups);
    let mut reporter = report::create_reporter(&options, &groups, &jobs);
    let results = run_jobs(&jobs, options.schedule, |results| reporter.report_result(results))?;
    reporter.finish(&results)?;
    if options.report_format == ReportFormat::Text {
        diagnose::print_diagnostics(&project, &options, &results, background_build)?;
    }

    // These errors come last, so that they do not prevent the other submissions' results.
    let mut errors: Vec<String> = submissions.errors.iter().map(ToString::to_string).collect();
    errors.sort();
    errors.dedup();
    if !errors.is_empty() {
        return Err(errors.join("\n").into());
    }
    let is_accepted = !results.is_empty() && results.iter().all(JobResult::is_accepted);
    Ok(if is_accepted { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
