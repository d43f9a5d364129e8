//! Searching the seeds for a counterexample, and minimizing it.

use super::differential::{ComparisonResult, Counterexample, DifferentialTester};
use super::duplicates::DuplicateInputDetector;
use super::shrink::shrink;
use crate::error::Result;
use crate::grade::FailureHint;
use crate::terminal::{print_warning, Progress};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

/// Without a validator, the timeout of the search for a seed with a shorter failing input.
const SEED_SEARCH_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Failure {
    pub seed: u64,
    pub counterexample: Counterexample,
}

/// Returns the failure with the lowest seed in `1..=seed_count`, if there is one.
pub fn find_first_failure(
    tester: &mut DifferentialTester,
    seed_count: u64,
) -> Result<Option<Failure>> {
    let mut progress = Progress::start();
    let mut duplicate_detector = DuplicateInputDetector::default();
    for seed in 1..=seed_count {
        progress.update(format_args!("seed {seed} of {seed_count}"));
        let input = tester.generate_input(seed)?;
        match tester.test_input(&input)? {
            ComparisonResult::InvalidInput(reason) => {
                return Err(format!("on seed {seed}, {reason}").into())
            }
            ComparisonResult::Passed | ComparisonResult::Duplicate => {
                duplicate_detector.add_input(input)?
            }
            ComparisonResult::Failed(counterexample) => {
                return Ok(Some(Failure { seed, counterexample }))
            }
        }
    }
    duplicate_detector.check_inputs()?;
    Ok(None)
}

/// Tests `seeds` until `SEED_SEARCH_TIMEOUT`, and returns the failure with the shortest input.
pub fn find_shortest_failure(
    tester: &mut DifferentialTester,
    mut best: Failure,
    seeds: RangeInclusive<u64>,
) -> Failure {
    let start_time = Instant::now();
    for seed in seeds.take_while(|_| start_time.elapsed() < SEED_SEARCH_TIMEOUT) {
        // Ignore errors, so that `best` is still reported.
        let Ok(input) = tester.generate_input(seed) else { break };
        if input.len() < best.counterexample.input.len() {
            if let Ok(ComparisonResult::Failed(counterexample)) = tester.test_input(&input) {
                best = Failure { seed, counterexample };
            }
        }
    }
    best
}

pub fn shrink_counterexample(
    tester: &mut DifferentialTester,
    mut best: Counterexample,
) -> Counterexample {
    let verdict = best.case_result.check_result.verdict;
    let allows_truncated_output = has_truncated_output(&best);
    let mut progress = Progress::start();
    let shrink_result = shrink(best.input.clone(), |input| {
        progress.update(format_args!("shrinking: {} bytes", best.input.len()));
        let ComparisonResult::Failed(smaller) = tester.test_input(input)? else { return Ok(false) };
        // A different kind of failure usually comes from a different bug, so it is rejected.
        let has_same_verdict = smaller.case_result.check_result.verdict == verdict;
        let is_same_failure =
            has_same_verdict && (allows_truncated_output || !has_truncated_output(&smaller));
        if is_same_failure {
            best = smaller;
        }
        Ok(is_same_failure)
    });
    progress.erase();
    if let Err(error) = shrink_result {
        print_warning(&format!("shrinking stopped early: {error}"));
    }
    best
}

fn has_truncated_output(counterexample: &Counterexample) -> bool {
    counterexample.case_result.check_result.hint == Some(FailureHint::TruncatedOutput)
}
