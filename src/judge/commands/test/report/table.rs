//! What the text and batch reporters share: summary rows, the totals and the progress line.

use super::{ResultCounts, NO_PROGRAM_MESSAGE};
use crate::error::Result;
use crate::escape::{escape_os_str, measure_display_width};
use crate::jobs::{Job, JobResult};
use crate::terminal::{colorize, print, Progress};
use std::path::PathBuf;

const MIN_TITLE_WIDTH: usize = 20;

pub struct SummaryTable<'a> {
    jobs: &'a [Job<'a>],
    /// Whether two consecutive jobs belong to the same row.
    is_same_row: fn(&Job, &Job) -> bool,
    /// The index of the first job of the current row.
    row_start: usize,
    title_width: usize,
    progress: Progress,
}

impl<'a> SummaryTable<'a> {
    pub fn new(
        jobs: &'a [Job<'a>],
        is_same_row: fn(&Job, &Job) -> bool,
        title_width: usize,
    ) -> Self {
        SummaryTable {
            jobs,
            is_same_row,
            row_start: 0,
            title_width: title_width.max(MIN_TITLE_WIDTH),
            progress: Progress::start(),
        }
    }

    /// Returns the results of the current row if the last of `results` completes it.
    pub fn take_complete_row<'r, 'j>(
        &mut self,
        results: &'r [JobResult<'j>],
    ) -> Option<&'r [JobResult<'j>]> {
        let last_job = results.last()?.job;
        if self
            .jobs
            .get(results.len())
            .is_some_and(|next_job| (self.is_same_row)(last_job, next_job))
        {
            return None;
        }
        let row_start = std::mem::replace(&mut self.row_start, results.len());
        Some(&results[row_start..])
    }

    /// The first columns of a row: its status, `title` and the number of accepted cases.
    pub fn format_row(&self, title: &str, row_results: &[JobResult]) -> String {
        let counts = ResultCounts::from_results(row_results);
        let status = match counts {
            ResultCounts { failed: 0, skipped: 0, .. } => colorize("ok  ", true),
            ResultCounts { failed: 0, .. } => colorize("skip", false),
            ResultCounts { .. } => colorize("FAIL", false),
        };
        format!("{status} {} {:3} of {}", self.pad_title(title), counts.passed, row_results.len())
    }

    fn pad_title(&self, title: &str) -> String {
        let padding = self.title_width.saturating_sub(measure_display_width(title));
        format!("{title}{}", " ".repeat(padding))
    }

    /// Prints `text`, and shows the progress after `result_count` jobs.
    pub fn print_with_progress(&mut self, text: &str, result_count: usize) -> Result<()> {
        if !text.is_empty() {
            self.progress.erase();
            print(text)?;
        }
        self.progress.update(format_args!("{result_count} of {} cases", self.jobs.len()));
        Ok(())
    }

    /// Prints a row for each of `skipped_entries`, then `statistics` and the totals of `results`.
    pub fn print_footer(
        &mut self,
        skipped_entries: &[PathBuf],
        statistics: &str,
        results: &[JobResult],
    ) -> Result<()> {
        self.progress.erase();
        for entry in skipped_entries {
            let title = self.pad_title(&escape_os_str(entry));
            print(&format!("{} {title}   {NO_PROGRAM_MESSAGE}\n", colorize("skip", false)))?;
        }
        if results.is_empty() {
            return Ok(());
        }
        let counts = ResultCounts::from_results(results);
        let totals = format!(
            "{} passed, {} failed{}\n",
            counts.passed,
            counts.failed,
            counts.format_skipped_suffix()
        );
        print(&format!("{statistics}{}", colorize(&totals, counts.passed == results.len())))
    }
}
