//! The report for several programs: one summary row for each.

use super::table::SummaryTable;
use super::{Reporter, ResultCounts};
use crate::commands::test::operands::Operands;
use crate::error::Result;
use crate::escape::{escape_os_str, measure_display_width};
use crate::jobs::{Job, JobResult};
use crate::run::RunResult;

pub struct BatchReporter<'a> {
    operands: &'a Operands,
    table: SummaryTable<'a>,
}

impl<'a> BatchReporter<'a> {
    pub fn new(operands: &'a Operands, jobs: &'a [Job<'a>]) -> Self {
        let program_titles = operands.programs.iter().map(|program| escape_os_str(&program.name));
        let titles = program_titles.chain(operands.skipped_entries.iter().map(escape_os_str));
        let title_width = titles.map(|title| measure_display_width(&title)).max().unwrap_or(0);
        let table =
            SummaryTable::new(jobs, |left, right| left.has_same_submission(right), title_width);
        BatchReporter { operands, table }
    }

    fn format_row(&self, row_results: &[JobResult]) -> String {
        let program = &self.operands.programs[row_results[0].job.submission_index];
        let mut row = self.table.format_row(&escape_os_str(&program.name), row_results);
        row += &format_peak_usage(row_results);
        row.extend(format_first_failure(row_results));
        row += &ResultCounts::from_results(row_results).format_skipped_suffix();
        let hint = row_results.iter().find_map(|result| result.job.program.format_standard_hint());
        row.extend(hint.map(|hint| format!("  {hint}")));
        row + "\n"
    }
}

impl Reporter for BatchReporter<'_> {
    fn report_result(&mut self, results: &[JobResult]) -> Result<()> {
        let row =
            self.table.take_complete_row(results).map(|row_results| self.format_row(row_results));
        self.table.print_with_progress(&row.unwrap_or_default(), results.len())
    }

    fn finish(&mut self, results: &[JobResult]) -> Result<()> {
        self.table.print_footer(&self.operands.skipped_entries, "", results)
    }
}

fn format_peak_usage(row_results: &[JobResult]) -> String {
    let runs = row_results.iter().filter_map(JobResult::run_result);
    let milliseconds = runs.clone().map(RunResult::cpu_milliseconds).fold(0.0, f64::max);
    let megabytes = runs.map(RunResult::max_rss_megabytes).fold(0.0, f64::max);
    format!("  {milliseconds:6.1} ms CPU  {megabytes:5.1} MB")
}

fn format_first_failure(row_results: &[JobResult]) -> Option<String> {
    let failure = row_results.iter().find(|result| result.is_failure())?;
    Some(match &failure.job.program.result {
        Ok(_) => {
            format!("  {} on {}", failure.verdict()?.code(), escape_os_str(&failure.job.case.input))
        }
        Err(compile_error) => format!("  CE: {}", compile_error.summary),
    })
}
