//! Differential testing: comparing a candidate's output with a reference's on the same input.

use crate::cases::TestCase;
use crate::error::Result;
use crate::excerpt::format_preview;
use crate::fs::write_new;
use crate::grade::{CaseResult, Grader, JudgeConfig};
use crate::run::{Program, Runner, StderrMode, TempDir, DEV_NULL};
use std::collections::HashSet;
use std::fs;
use std::hash::BuildHasher;
use std::path::Path;

pub struct DifferentialTester {
    pub generator: Program,
    pub validator: Option<Program>,
    pub reference: Program,
    pub candidate: Program,
    pub config: JudgeConfig,
    pub runner: Runner,
    pub grader: Grader,
    pub temp_dir: TempDir,
    /// The hashes of the inputs already tested, so that duplicates are skipped.
    pub seen_input_hashes: HashSet<u64>,
}

/// An input on which the candidate fails.
pub struct Counterexample {
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    pub case_result: CaseResult,
}

pub enum ComparisonResult {
    /// The validator or the reference rejected the input. The string is the error message.
    InvalidInput(String),
    Duplicate,
    Passed,
    Failed(Counterexample),
}

impl DifferentialTester {
    pub fn generate_input(&mut self, seed: u64) -> Result<Vec<u8>> {
        match self.run_helper(&self.generator.args([seed.to_string()]), DEV_NULL.as_ref())? {
            Some(reason) => Err(format!("on seed {seed}, the generator failed: {reason}").into()),
            None => Ok(fs::read(self.runner.stdout_path())?),
        }
    }

    pub fn test_input(&mut self, input: &[u8]) -> Result<ComparisonResult> {
        let input_hash = self.seen_input_hashes.hasher().hash_one(input);
        if !self.seen_input_hashes.insert(input_hash) {
            return Ok(ComparisonResult::Duplicate);
        }
        let case =
            TestCase { input: self.temp_dir.join("input"), answer: self.runner.stdout_path() };
        // Recreate the file, because ext4 flushes a truncated file to disk when it is closed.
        let _ = fs::remove_file(&case.input);
        write_new(&case.input, input)?;
        if let Some(validator) = self.validator.clone() {
            if let Some(reason) = self.run_helper(&validator, &case.input)? {
                return Ok(ComparisonResult::InvalidInput(format!(
                    "the validator failed: {reason}"
                )));
            }
        }
        if let Some(reason) = self.run_helper(&self.reference.clone(), &case.input)? {
            return Ok(ComparisonResult::InvalidInput(format!("the reference failed: {reason}")));
        }
        let mut case_result = self.grader.grade_case(&self.candidate, &case, &self.config)?;
        if case_result.passed() {
            return Ok(ComparisonResult::Passed);
        }
        let feedback = &mut case_result.check_result.feedback;
        *feedback += &format_preview(&case.answer, "reference: ")?;
        *feedback += &format_preview(&self.grader.runner.stdout_path(), "candidate: ")?;
        let expected = fs::read(&case.answer)?;
        Ok(ComparisonResult::Failed(Counterexample {
            input: input.to_vec(),
            expected,
            case_result,
        }))
    }

    /// Runs the generator, the validator or the reference. Returns an error message if it fails.
    fn run_helper(&mut self, helper: &Program, input: &Path) -> Result<Option<String>> {
        let limits = self.config.limits.for_helper();
        let run_result = self.runner.run(helper, input, limits, StderrMode::Separate)?;
        if run_result.succeeded() {
            return Ok(None);
        }
        let termination = run_result.describe_termination(limits);
        let stderr_tail = self.runner.format_stderr_tail(helper, StderrMode::Separate)?;
        Ok(Some(format!("{termination}\n{stderr_tail}")))
    }
}
