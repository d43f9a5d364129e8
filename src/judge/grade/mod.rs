//! Grading a program on a case.

mod checker;
pub mod comparator;
mod crash;
mod diff;
mod output;
mod prompt;
mod reader;
mod result;
mod site_limits;
mod tolerance;

pub use checker::Checker;
pub use crash::{CrashKind, RUST_STACK_OVERFLOW};
pub use result::{CaseResult, CheckResult, FailureHint, Verdict};
pub use site_limits::TotalTime;

use crate::cases::TestCase;
use crate::error::{with_path_context, Result};
use crate::online_judge;
use crate::run::{CancellationToken, Limit, Limits, Program, RunResult, Runner, StderrMode};
use crate::sites::Site;
use comparator::Comparator;
use std::sync::Arc;

/// The limits and the comparison that a program is graded with.
#[derive(Clone)]
pub struct JudgeConfig {
    pub site: &'static Site,
    pub limits: Limits,
    /// The output limit is twice the size of the expected output, plus this many bytes.
    pub output_limit_margin: u64,
    pub stderr_mode: StderrMode,
    pub comparator: Comparator,
    pub checker: Option<Arc<Checker>>,
}

pub struct Grader {
    pub runner: Runner,
    checker_runner: Option<Runner>,
}

impl Grader {
    pub fn new() -> Result<Grader> {
        Grader::with_cancellation(&CancellationToken::default())
    }

    pub fn with_cancellation(cancellation: &CancellationToken) -> Result<Grader> {
        Ok(Grader { runner: Runner::with_cancellation(cancellation)?, checker_runner: None })
    }

    pub fn grade_case(
        &mut self,
        program: &Program,
        case: &TestCase,
        config: &JudgeConfig,
    ) -> Result<CaseResult> {
        let answer_bytes = with_path_context(&case.answer, case.answer.metadata())?.len();
        let limits = Limits {
            stdout: 2 * answer_bytes + config.output_limit_margin,
            ..program.compute_effective_limits(config.limits)
        };
        let program = online_judge::apply_variable(config.site, program.clone());
        let run = self.runner.run(&program, &case.input, limits, config.stderr_mode)?;
        let output_bytes = self.runner.stdout.metadata()?.len();
        if let Some(check_result) = site_limits::check_address_space_limit(&program, &run, config) {
            return Ok(CaseResult::new(run, output_bytes, check_result));
        }
        let check_result = if run.succeeded() {
            self.check_output(case, config)?
        } else {
            self.classify_termination(run, limits, case, config)
        };
        let mut result = CaseResult::new(run, output_bytes, check_result);
        if !result.passed() {
            self.inspect_output(&mut result, case, config)?;
            self.inspect_stderr(&mut result, &program, limits, config.stderr_mode)?;
        }
        Ok(result)
    }

    /// The verdict on a `run` that exceeded a limit, crashed, or has a non-zero exit status.
    fn classify_termination(
        &mut self,
        run: RunResult,
        limits: Limits,
        case: &TestCase,
        config: &JudgeConfig,
    ) -> CheckResult {
        let verdict = match run.exceeded {
            None => Verdict::RuntimeError,
            Some(Limit::Cpu | Limit::Wall) => Verdict::TimeLimitExceeded,
            Some(Limit::Memory) => Verdict::MemoryLimitExceeded,
            Some(Limit::Stdout | Limit::Stderr | Limit::Files) => Verdict::OutputLimitExceeded,
        };
        if let (None, Some(status)) = (run.exceeded, run.status.code()) {
            if self.check_output(case, config).is_ok_and(|result| result.passed()) {
                let feedback =
                    format!("the output is correct, but the exit status is {status}, not 0\n");
                let hint = Some(FailureHint::NonZeroExitCode);
                return CheckResult { verdict, feedback, hint };
            }
        }
        CheckResult::new(verdict, run.describe_termination(limits) + "\n")
    }

    /// Sets the hint and the output hash of the failed `result`. A full disk is an error.
    fn inspect_output(
        &self,
        result: &mut CaseResult,
        case: &TestCase,
        config: &JudgeConfig,
    ) -> Result<()> {
        let stdout = &self.runner.stdout;
        let hint = &mut result.check_result.hint;
        if result.run.was_killed
            && result.run.exceeded.is_some_and(Limit::suggests_non_termination)
            && output::starts_with_answer(stdout, &case.answer, config.comparator)?
        {
            *hint = Some(FailureHint::ExpectedOutputWithoutExit);
        }
        if hint.is_none() && config.checker.is_none() {
            *hint = output::detect_possible_prompt(stdout, &case.answer)?;
        }
        if result.check_result.verdict != Verdict::OutputLimitExceeded {
            self.runner.check_disk_space(&result.run)?;
        }
        if result.run.exceeded.is_none() {
            result.output_hash = Some(output::compute_hash(stdout)?);
        }
        Ok(())
    }

    /// Classifies the crash of the failed `result`, and appends stderr to its feedback.
    fn inspect_stderr(
        &self,
        result: &mut CaseResult,
        program: &Program,
        limits: Limits,
        stderr_mode: StderrMode,
    ) -> Result<()> {
        let CaseResult { run, crash, check_result, .. } = result;
        *crash = CrashKind::parse(program, run, &self.runner.read_stderr_tail(stderr_mode)?);
        if run.exceeded.is_none() && *crash == Some(CrashKind::JavaOutOfMemory) {
            let heap_mb = limits.memory >> 20;
            check_result.verdict = Verdict::MemoryLimitExceeded;
            check_result.feedback =
                format!("OutOfMemoryError: Java heap limit exceeded ({heap_mb} MB)\n");
        }
        check_result.feedback += &if stderr_mode == StderrMode::Separate || !run.succeeded() {
            self.runner.format_stderr_tail(program, stderr_mode)?
        } else {
            self.runner.format_last_stderr_line(run)?
        };
        Ok(())
    }

    fn check_output(&mut self, case: &TestCase, config: &JudgeConfig) -> Result<CheckResult> {
        let Some(checker) = &config.checker else {
            return output::compare_output(&self.runner.stdout, &case.answer, config.comparator);
        };
        let runner = match &mut self.checker_runner {
            Some(runner) => runner,
            none => none.insert(Runner::with_cancellation(&self.runner.cancellation)?),
        };
        checker.check_output(case, &self.runner.stdout_path(), runner)
    }
}
