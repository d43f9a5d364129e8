//! Grading jobs in parallel. A job is one submission on one test case.

use crate::cases::TestCase;
use crate::compile::CompiledProgram;
use crate::error::Result;
use crate::grade::{CaseResult, Grader, JudgeConfig, TotalTime, Verdict};
use crate::parallel::map_ordered;
use crate::run::{CancellationToken, RunResult};

pub struct Job<'a> {
    pub submission_index: usize,
    pub group_index: usize,
    pub program: &'a CompiledProgram,
    pub case: &'a TestCase,
    pub config: &'a JudgeConfig,
}

impl Job<'_> {
    pub fn has_same_submission(&self, other: &Job) -> bool {
        self.submission_index == other.submission_index
    }

    pub fn has_same_submission_and_group(&self, other: &Job) -> bool {
        self.has_same_submission(other) && self.group_index == other.group_index
    }
}

pub enum JobOutcome {
    Graded(CaseResult),
    /// The program did not compile, so nothing ran.
    CompileError,
    /// With `Schedule::fail_fast`, an earlier job of the same submission failed.
    Skipped,
}

pub struct JobResult<'a> {
    pub job: &'a Job<'a>,
    pub outcome: JobOutcome,
}

impl JobResult<'_> {
    /// `None` for a skipped job.
    pub fn verdict(&self) -> Option<Verdict> {
        match &self.outcome {
            JobOutcome::Graded(case_result) => Some(case_result.check_result.verdict),
            JobOutcome::CompileError => Some(Verdict::CompileError),
            JobOutcome::Skipped => None,
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict() == Some(Verdict::Accepted)
    }

    pub fn is_failure(&self) -> bool {
        self.verdict().is_some_and(|verdict| verdict != Verdict::Accepted)
    }

    pub fn case_result(&self) -> Option<&CaseResult> {
        match &self.outcome {
            JobOutcome::Graded(case_result) => Some(case_result),
            JobOutcome::CompileError | JobOutcome::Skipped => None,
        }
    }

    pub fn run_result(&self) -> Option<&RunResult> {
        self.case_result().map(|case_result| &case_result.run)
    }

    /// The grader's or the compiler's explanation of a failure, as escaped lines.
    pub fn feedback(&self) -> &str {
        match (self.case_result(), &self.job.program.result) {
            (Some(case_result), _) => &case_result.check_result.feedback,
            (None, Err(compile_error)) => &compile_error.text,
            (None, Ok(_)) => "",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Schedule {
    pub thread_count: usize,
    /// Whether to skip a submission's jobs after its first failure in job order.
    pub fail_fast: bool,
}

/// Returns one result for each of `jobs`, in order. After each result, calls `on_result` with all
/// results so far. The results and the first error do not depend on `schedule.thread_count`.
pub fn run_jobs<'a>(
    jobs: &'a [Job<'a>],
    schedule: Schedule,
    mut on_result: impl FnMut(&[JobResult<'a>]) -> Result<()> + Send,
) -> Result<Vec<JobResult<'a>>> {
    let submission_count = jobs.iter().map(|job| job.submission_index + 1).max().unwrap_or(0);
    // Cancelling a submission's token kills its running jobs and skips its remaining jobs.
    let cancellations: Vec<CancellationToken> =
        (0..submission_count).map(|_| CancellationToken::default()).collect();
    let mut results: Vec<JobResult> = Vec::new();
    let mut total_time = TotalTime::default();
    map_ordered(
        jobs,
        schedule.thread_count,
        || Ok(Worker::default()),
        |worker, job| Ok((job, worker.run_job(job, &cancellations[job.submission_index]))),
        |(job, outcome)| {
            let cancellation = &cancellations[job.submission_index];
            let mut outcome =
                if cancellation.is_cancelled() { JobOutcome::Skipped } else { outcome? };
            if !results.last().is_some_and(|last| last.job.has_same_submission_and_group(job)) {
                total_time = TotalTime::default();
            }
            if let (JobOutcome::Graded(case_result), Ok(program)) =
                (&mut outcome, &job.program.result)
            {
                total_time.add_case(case_result, program, job.config);
            }
            let result = JobResult { job, outcome };
            if schedule.fail_fast && result.is_failure() {
                cancellation.cancel();
            }
            results.push(result);
            on_result(&results)
        },
    )?;
    Ok(results)
}

/// The state of one thread.
#[derive(Default)]
struct Worker {
    /// The submission whose cancellation token `grader` has.
    submission_index: usize,
    grader: Option<Grader>,
}

impl Worker {
    fn run_job(&mut self, job: &Job, cancellation: &CancellationToken) -> Result<JobOutcome> {
        let Ok(program) = &job.program.result else { return Ok(JobOutcome::CompileError) };
        if cancellation.is_cancelled() {
            return Ok(JobOutcome::Skipped);
        }
        let mut grader = match self.grader.take() {
            Some(grader) if self.submission_index == job.submission_index => grader,
            _ => Grader::with_cancellation(cancellation)?,
        };
        // An error drops `grader`, which kills the program.
        let case_result = grader.grade_case(program, job.case, job.config)?;
        *self = Worker { submission_index: job.submission_index, grader: Some(grader) };
        Ok(JobOutcome::Graded(case_result))
    }
}
