//! Running a debug build on one case.

use super::runtime_error::{RuntimeError, RuntimeErrorKind};
use super::sanitizer::parse_runtime_error;
use super::stack_trace::StackTrace;
use super::GradedCase;
use crate::cases::TestCase;
use crate::compile::DebugBuild;
use crate::error::Result;
use crate::grade::{CaseResult, FailureHint, Grader, JudgeConfig};
use crate::run::{Limit, Limits, Program, StderrMode};
use std::time::Duration;

/// The sanitizers double a program's memory, and need this much more for themselves.
const SANITIZER_OVERHEAD_BYTES: u64 = 128 << 20;
/// AddressSanitizer cannot detect the overflow of a much larger stack.
pub const MAX_STACK_BYTES: u64 = 512 << 20;
const OUTPUT_LIMIT_MARGIN: u64 = 64 << 20;

/// A case, and the limits of a debug build on it.
pub struct DebugTask<'a> {
    case: &'a TestCase,
    pub config: JudgeConfig,
    compiled_file_name: &'a str,
}

pub struct DebugRun {
    pub result: CaseResult,
    pub error: Option<RuntimeError>,
    /// Where the program was running when it was stopped for a stack dump.
    pub sampled_stack: StackTrace,
    termination: String,
}

impl<'a> DebugTask<'a> {
    pub fn new(
        graded: &GradedCase<'a>,
        build: &'a DebugBuild,
        cpu_time: Duration,
    ) -> DebugTask<'a> {
        let limits = Limits {
            cpu_time,
            memory: 2 * graded.config.limits.memory + SANITIZER_OVERHEAD_BYTES,
            stack: MAX_STACK_BYTES,
            ..graded.config.limits
        };
        let config = JudgeConfig {
            limits,
            output_limit_margin: OUTPUT_LIMIT_MARGIN,
            stderr_mode: StderrMode::Separate,
            ..graded.config.clone()
        };
        DebugTask { case: graded.case, config, compiled_file_name: &build.compiled_file_name }
    }

    pub fn run(&self, grader: &mut Grader, program: &Program) -> Result<DebugRun> {
        let result = grader.grade_case(program, self.case, &self.config)?;
        let mut stderr = grader.runner.read_stderr_tail(StderrMode::Separate)?;
        if !result.run.succeeded() {
            // `freopen` can redirect stderr, with the sanitizer's report, to a file.
            stderr = grader.runner.read_created_files() + "\n" + &stderr;
        }
        let mut error = parse_runtime_error(&stderr, self.compiled_file_name);
        let mut sampled_stack = StackTrace::default();
        if result.run.exceeded.is_some_and(Limit::suggests_non_termination) {
            // The judge itself has sent the signal.
            error = error.filter(|error| error.kind != RuntimeErrorKind::Abort);
            sampled_stack = StackTrace::parse_dump(&stderr, self.compiled_file_name);
        }
        let termination = result.run.describe_termination(self.config.limits);
        Ok(DebugRun { result, error, sampled_stack, termination })
    }
}

impl DebugRun {
    /// The error that ended the run.
    pub fn fatal_error(&self) -> Option<&RuntimeError> {
        self.error.as_ref().filter(|error| error.kind != RuntimeErrorKind::LeftShiftOverflow)
    }

    /// Whether the program ran to its end.
    pub fn has_finished(&self) -> bool {
        let has_only_wrong_status =
            self.result.check_result.hint == Some(FailureHint::NonZeroExitCode);
        self.result.run.succeeded() || has_only_wrong_status && self.fatal_error().is_none()
    }

    /// Why a run that has not finished stopped.
    pub fn describe_early_stop(&self) -> String {
        let reason = match self.fatal_error() {
            // The frames of a debug build are larger, so this is no evidence of a bug.
            Some(error) if error.kind.is_stack_overflow() => "stack limit exceeded".into(),
            Some(error) => error.describe(),
            None => self.termination.clone(),
        };
        format!("the debug run stopped early: {reason}")
    }

    /// Whether both runs ended at the same error, or printed the same output.
    pub fn is_equivalent_to(&self, other: &DebugRun) -> bool {
        match (self.fatal_error(), other.fatal_error()) {
            (Some(left), Some(right)) => left.kind == right.kind && left.line == right.line,
            (None, None) => self.result.has_same_output(&other.result),
            _ => false,
        }
    }
}
