//! The three reporters of `judge test`.

mod batch;
mod json;
mod table;
mod text;

use super::select::TestGroup;
use super::{Options, ReportFormat};
use crate::error::Result;
use crate::jobs::{Job, JobResult};

/// Why an entry in a directory of submissions was not judged.
const NO_PROGRAM_MESSAGE: &str = "no source file in a supported language";

pub trait Reporter: Send {
    /// Reports the last of `results`. The others were reported by earlier calls.
    fn report_result(&mut self, results: &[JobResult]) -> Result<()>;

    /// Reports the totals, and everything that was not judged.
    fn finish(&mut self, results: &[JobResult]) -> Result<()>;
}

pub fn create_reporter<'a>(
    options: &'a Options,
    groups: &'a [TestGroup<'a>],
    jobs: &'a [Job<'a>],
) -> Box<dyn Reporter + 'a> {
    match options.report_format {
        ReportFormat::Text => Box::new(text::TextReporter::new(options, groups, jobs)),
        ReportFormat::Batch => Box::new(batch::BatchReporter::new(&options.operands, jobs)),
        ReportFormat::Json => Box::new(json::JsonReporter { operands: &options.operands, groups }),
    }
}

struct ResultCounts {
    passed: usize,
    failed: usize,
    skipped: usize,
}

impl ResultCounts {
    fn from_results(results: &[JobResult]) -> ResultCounts {
        let passed = results.iter().filter(|result| result.is_accepted()).count();
        let failed = results.iter().filter(|result| result.is_failure()).count();
        ResultCounts { passed, failed, skipped: results.len() - passed - failed }
    }

    /// Empty unless `--fail-fast` skipped some test cases.
    fn format_skipped_suffix(&self) -> String {
        match self.skipped {
            0 => String::new(),
            skipped => format!(", {skipped} not run"),
        }
    }
}
