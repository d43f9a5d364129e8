//! The report for a single program. Each failure gets a verdict line as soon as it is known. When a
//! test group is complete, its smallest failing inputs follow in detail, and then its summary row.

use super::table::SummaryTable;
use super::{Options, Reporter, TestGroup};
use crate::compile::ProgramSpec;
use crate::error::Result;
use crate::escape::{escape_os_str, truncate_line};
use crate::jobs::{Job, JobOutcome, JobResult};
use crate::project::make_relative_source_path;
use crate::report::{format_compile_error, format_detailed_failures, format_failure_line};
use std::collections::HashSet;
use std::ffi::OsString;

pub struct TextReporter<'a> {
    options: &'a Options,
    groups: &'a [TestGroup<'a>],
    table: SummaryTable<'a>,
    /// The compile errors and notes printed so far. Each is printed once for all groups.
    printed_messages: HashSet<String>,
}

impl<'a> TextReporter<'a> {
    pub fn new(options: &'a Options, groups: &'a [TestGroup<'a>], jobs: &'a [Job<'a>]) -> Self {
        let table = SummaryTable::new(jobs, |left, right| left.group_index == right.group_index, 0);
        TextReporter { options, groups, table, printed_messages: HashSet::new() }
    }

    fn format_group(&mut self, group_results: &[JobResult]) -> Result<String> {
        let first = &group_results[0];
        let group = &self.groups[first.job.group_index];
        let program_name = self.get_program_name(first.job);
        let mut text =
            format_detailed_failures(group_results, Some(&self.build_rerun_args(group)))?;
        if matches!(first.outcome, JobOutcome::CompileError)
            && self.printed_messages.insert(first.feedback().into())
        {
            text += &format_compile_error(&program_name, first.feedback());
        }
        text += &self.table.format_row(&group.title, group_results);
        text += &format!("  {}\n", truncate_line(&escape_os_str(program_name)));
        if let Some(hint) = first.job.program.format_standard_hint() {
            if self.printed_messages.insert(hint.clone()) {
                text += &format!("note: {hint}\n");
            }
        }
        Ok(text)
    }

    fn get_program_name(&self, job: &Job) -> OsString {
        match &job.program.spec {
            ProgramSpec::Problem(problem) => make_relative_source_path(problem).into(),
            _ => self.options.operands.programs[job.submission_index].name.clone(),
        }
    }

    /// The arguments that judge the same program with the settings of `group`.
    fn build_rerun_args(&self, group: &TestGroup) -> Vec<OsString> {
        let mut args = Vec::from_iter(group.problem.map(OsString::from));
        args.extend(self.options.operands.programs.iter().flat_map(|program| program.to_args()));
        args.extend(self.options.settings.to_args());
        args
    }
}

impl Reporter for TextReporter<'_> {
    fn report_result(&mut self, results: &[JobResult]) -> Result<()> {
        let mut text = results.last().map(format_failure_line).unwrap_or_default();
        if let Some(group_results) = self.table.take_complete_row(results) {
            text += &self.format_group(group_results)?;
        }
        self.table.print_with_progress(&text, results.len())
    }

    fn finish(&mut self, results: &[JobResult]) -> Result<()> {
        let peak_usage = format_peak_usage(results).unwrap_or_default();
        self.table.print_footer(&self.options.operands.skipped_entries, &peak_usage, results)
    }
}

/// The maximum CPU time and memory, each with its input. Returns `None` if no program ran.
fn format_peak_usage(results: &[JobResult]) -> Option<String> {
    let runs =
        results.iter().filter_map(|result| Some((result.run_result()?, &result.job.case.input)));
    let (slowest_run, slowest_input) = runs.clone().max_by_key(|(run, _)| run.cpu_time)?;
    let (largest_run, largest_input) = runs.max_by_key(|(run, _)| run.memory)?;
    Some(format!(
        "slowest: {:.1} ms of CPU time, {}\npeak memory: {:.1} MB, {}\n",
        slowest_run.cpu_milliseconds(),
        escape_os_str(slowest_input),
        largest_run.max_rss_megabytes(),
        escape_os_str(largest_input),
    ))
}
