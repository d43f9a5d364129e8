//! The report of `--json`: one record on stdout for each verdict. Everything else goes to stderr.

use super::{Reporter, ResultCounts, TestGroup, NO_PROGRAM_MESSAGE};
use crate::commands::test::operands::Operands;
use crate::error::Result;
use crate::escape::{escape_os_str, pluralize, to_json_string};
use crate::jobs::JobResult;
use crate::terminal::{print, print_warning};

pub struct JsonReporter<'a> {
    pub operands: &'a Operands,
    pub groups: &'a [TestGroup<'a>],
}

impl JsonReporter<'_> {
    /// Returns `None` for a skipped job.
    fn format_record(&self, result: &JobResult) -> Option<String> {
        let verdict = result.verdict()?;
        let group = &self.groups[result.job.group_index];
        let program_name = match self.operands.programs.get(result.job.submission_index) {
            Some(program) => program.name.to_string_lossy(),
            None => group.title.as_str().into(),
        };
        // After a compile error, the measurements are 0.
        let run = result.run_result().copied().unwrap_or_default();
        let fields = [
            ("problem", group.problem.map_or("null".into(), to_json_string)),
            ("program", to_json_string(&program_name)),
            ("case", to_json_string(&result.job.case.input.to_string_lossy())),
            ("verdict", to_json_string(verdict.code())),
            ("cpu_ms", format!("{:.3}", run.cpu_milliseconds())),
            ("wall_ms", format!("{:.3}", run.wall_time.as_secs_f64() * 1000.0)),
            ("memory_kib", (run.memory >> 10).to_string()),
            ("detail", to_json_string(result.feedback().trim_end())),
        ];
        Some(format!(
            "{{{}}}\n",
            fields.map(|(name, value)| format!("\"{name}\":{value}")).join(",")
        ))
    }
}

impl Reporter for JsonReporter<'_> {
    fn report_result(&mut self, results: &[JobResult]) -> Result<()> {
        print(&results.last().and_then(|result| self.format_record(result)).unwrap_or_default())
    }

    fn finish(&mut self, results: &[JobResult]) -> Result<()> {
        for entry in &self.operands.skipped_entries {
            print_warning(&format!("skipped {}: {NO_PROGRAM_MESSAGE}", escape_os_str(entry)));
        }
        let skipped_count = ResultCounts::from_results(results).skipped;
        if skipped_count > 0 {
            print_warning(&format!("--fail-fast: {} not run", pluralize(skipped_count, "case")));
        }
        Ok(())
    }
}
