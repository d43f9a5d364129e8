//! The result of grading one case.

use super::CrashKind;
use crate::run::RunResult;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    PresentationError,
    TimeLimitExceeded,
    MemoryLimitExceeded,
    OutputLimitExceeded,
    RuntimeError,
    CompileError,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::PresentationError => "PE",
            Verdict::TimeLimitExceeded => "TLE",
            Verdict::MemoryLimitExceeded => "MLE",
            Verdict::OutputLimitExceeded => "OLE",
            Verdict::RuntimeError => "RE",
            Verdict::CompileError => "CE",
        }
    }
}

/// A property of a failing output that suggests the cause.
#[derive(Clone, Copy, PartialEq)]
pub enum FailureHint {
    /// The output is a proper prefix of the expected output.
    TruncatedOutput,
    /// The expected output follows a prompt such as "Enter n:".
    Prompt,
    /// The output seems to begin with a prompt, and the rest may be wrong.
    PossiblePrompt,
    /// The output is correct, but the exit status is not 0.
    NonZeroExitCode,
    /// The program printed the whole expected output, and ran on until it was killed.
    ExpectedOutputWithoutExit,
}

pub struct CheckResult {
    pub verdict: Verdict,
    /// Escaped lines that explain a failure. They are for display only.
    pub feedback: String,
    pub hint: Option<FailureHint>,
}

impl CheckResult {
    pub fn new(verdict: Verdict, feedback: String) -> CheckResult {
        CheckResult { verdict, feedback, hint: None }
    }

    pub fn accepted() -> CheckResult {
        CheckResult::new(Verdict::Accepted, String::new())
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

pub struct CaseResult {
    pub run: RunResult,
    pub output_bytes: u64,
    /// A hash of the output. It is computed only for a failure that exceeded no limit.
    pub output_hash: Option<u64>,
    pub crash: Option<CrashKind>,
    pub check_result: CheckResult,
}

impl CaseResult {
    pub fn new(run: RunResult, output_bytes: u64, check_result: CheckResult) -> CaseResult {
        CaseResult { run, output_bytes, output_hash: None, crash: None, check_result }
    }

    pub fn passed(&self) -> bool {
        self.check_result.passed()
    }

    pub fn has_same_output(&self, other: &CaseResult) -> bool {
        self.check_result.verdict == other.check_result.verdict
            && self.output_hash == other.output_hash
    }
}
