//! Limits that only some judges enforce: address space, and total CPU time over all cases.

use super::{CaseResult, CheckResult, JudgeConfig, Verdict};
use crate::run::{Limit, MemoryPolicy, Program, RunResult};
use crate::terminal::print_warning;
use std::sync::Once;
use std::time::Duration;

static PTRACE_WARNING: Once = Once::new();

/// Returns `MLE` if the address space of `run` or of the executable exceeds the site's limit.
pub fn check_address_space_limit(
    program: &Program,
    run: &RunResult,
    config: &JudgeConfig,
) -> Option<CheckResult> {
    let MemoryPolicy::AddressSpace { factor, segment_bytes } = program.memory_policy else {
        return None;
    };
    if run.is_address_space_unchecked {
        PTRACE_WARNING.call_once(|| {
            print_warning("reserved memory (address space) was not checked: ptrace is unavailable");
        });
    }
    let max_bytes = factor * config.limits.memory;
    // An exceeded resident memory limit is the simpler explanation.
    if run.peak_address_space.max(segment_bytes) <= max_bytes || run.exceeded == Some(Limit::Memory)
    {
        return None;
    }
    let fact = format!("virtual memory (address space) limit exceeded ({} MB)", max_bytes >> 20);
    let rule =
        format!("{} counts memory that is allocated and never used.", config.site.display_name);
    let advice = "Make your arrays smaller, or add `--judge any`.";
    Some(CheckResult::new(Verdict::MemoryLimitExceeded, format!("{fact}\n{rule} {advice}\n")))
}

/// The CPU time that one program has used on the cases of one problem.
#[derive(Default)]
pub struct TotalTime {
    cpu_time: Duration,
}

impl TotalTime {
    /// Adds `result` to the sum. The case at which the sum exceeds the limit gets `TLE`.
    pub fn add_case(&mut self, result: &mut CaseResult, program: &Program, config: &JudgeConfig) {
        let limit = program.compute_effective_limits(config.limits).cpu_time;
        let was_within_limit = self.cpu_time <= limit;
        self.cpu_time += result.run.cpu_time;
        if config.site.limits_total_time
            && was_within_limit
            && self.cpu_time > limit
            && result.passed()
        {
            let fact =
                format!("time limit exceeded ({} s of CPU time in total)", limit.as_secs_f64());
            let rule = format!(
                "On {}, the time limit also applies to the sum over all cases.",
                config.site.display_name
            );
            result.check_result =
                CheckResult::new(Verdict::TimeLimitExceeded, format!("{fact}\n{rule}\n"));
        }
    }
}
