//! The largest test cases give TLE to the solutions in `fixtures/slow`.
//!
//! A run shows TLE, but measuring the margin would take many seconds. So the tests also compute a
//! lower bound on each solution's step count.

use super::support::get_fixture_path;
use crate::support::{project_root, TempDir};
use std::path::PathBuf;

/// At 4·10^9 steps per second, this many take 20 s, which is ten times the time limit.
const MIN_TLE_STEPS: f64 = 4e9 * 10.0 * 2.0;
/// This many steps take hours, so the test can use a short time limit.
const SHORT_TIMEOUT_STEPS: f64 = 1000.0 * MIN_TLE_STEPS;

/// The numbers on each line of an input.
type Input = [Vec<f64>];

fn get_case_path(problem: &str, case: &str) -> PathBuf {
    project_root().join("cases").join(problem).join(format!("{case}.in"))
}

/// A slow solution, and two stored cases of its problem.
struct SlowSolution {
    problem: &'static str,
    source: String,
    /// The control: the solution passes this case.
    small_case: &'static str,
    large_case: &'static str,
}

impl SlowSolution {
    fn new(
        problem: &'static str,
        small_case: &'static str,
        large_case: &'static str,
    ) -> SlowSolution {
        let source = get_fixture_path(&format!("slow/{problem}.c"));
        SlowSolution { problem, source, small_case, large_case }
    }

    /// `count_steps` returns a lower bound on the solution's step count for `large_case`.
    fn assert_tle_with_margin(&self, count_steps: fn(&Input) -> f64) {
        let text = std::fs::read_to_string(get_case_path(self.problem, self.large_case)).unwrap();
        let parse_line =
            |line: &str| line.split(' ').filter_map(|token| token.parse().ok()).collect();
        let input: Vec<Vec<f64>> = text.lines().map(parse_line).collect();
        let step_count = count_steps(&input);
        assert!(step_count >= MIN_TLE_STEPS, "{} needs only {step_count} steps", self.problem);
        self.assert_tle(if step_count >= SHORT_TIMEOUT_STEPS {
            &["--time-limit=0.2"]
        } else {
            &[]
        });
    }

    fn assert_tle(&self, options: &[&str]) {
        let judge_case = |case: &str, options: &[&str]| {
            let case = get_case_path(self.problem, case);
            let args = ["--json", self.problem, &self.source, case.to_str().unwrap()];
            TempDir::new().run_cases(&[&args, options].concat())
        };
        judge_case(self.small_case, &[]).assert_output(0, &[r#""verdict":"AC""#]);
        judge_case(self.large_case, options).assert_output(1, &[r#""verdict":"TLE""#]);
    }
}

/// 2^n − 1, where n is the first number of the input.
fn count_all_moves(input: &Input) -> f64 {
    input[0][0].exp2() - 1.0
}

#[test]
fn simulating_every_move_gets_tle() {
    SlowSolution::new("hanoi_count", "one_disc", "judge_max")
        .assert_tle_with_margin(count_all_moves);
    SlowSolution::new("hanoi_double", "example", "judge_max")
        .assert_tle_with_margin(count_all_moves);
    // The first peg of this case has all the discs.
    SlowSolution::new("hanoi_remaining", "example", "judge_max")
        .assert_tle_with_margin(count_all_moves);
    SlowSolution::new("hanoi_nth_move", "example", "last")
        .assert_tle_with_margin(|input| input[0][1]);
    // With these priorities, the game takes 2·3^(n − 1) − 1 moves.
    SlowSolution::new("hanoi_priority", "example", "judge_max_long")
        .assert_tle_with_margin(|input| 2.0 * 3f64.powf(input[0][0] - 1.0) - 1.0);
}

/// The constraints of these two problems allow only about 2·10^9 steps, so the margin is smaller.
#[test]
fn two_billion_steps_exceed_one_second() {
    SlowSolution::new("hanoi_four_pegs", "example", "judge_max").assert_tle(&[]);
    SlowSolution::new("hanoi_progress", "example", "judge_max").assert_tle(&[]);
}

/// One more floor or firecracker at least doubles the calls. One more disc at least triples them.
#[test]
fn recursion_without_memoization_gets_tle() {
    let count_calls = |input: &Input| input[0][0].exp2();
    SlowSolution::new("two_eggs_dp", "two_floors", "largest").assert_tle_with_margin(count_calls);
    SlowSolution::new("egg_drop", "smallest", "judge_max").assert_tle_with_margin(count_calls);
    let egg_drop = SlowSolution::new("egg_drop", "more_eggs_than_floors", "largest");
    SlowSolution { problem: "egg_drop_dp", ..egg_drop }.assert_tle_with_margin(count_calls);
    SlowSolution::new("egg_mailbox", "one_case", "judge_max")
        .assert_tle_with_margin(|input| input[1][1].exp2());
    SlowSolution::new("hanoi_cost", "example", "max_cost")
        .assert_tle_with_margin(|input| 3f64.powf(input[3][0]));
}

#[test]
fn quadratic_dynamic_programming_gets_tle() {
    SlowSolution::new("two_eggs", "example", "largest")
        .assert_tle_with_margin(|input| input[0][0].powi(2) / 2.0);
    SlowSolution::new("egg_eagle", "example", "tall_buildings").assert_tle_with_margin(|input| {
        let count_case_steps = |case: &Vec<f64>| (case[0] - 1.0) * case[1].powi(2) / 2.0;
        input.iter().map(count_case_steps).sum()
    });
}

#[test]
fn linear_search_over_drops_gets_tle() {
    /// The floors are first on a line, and the eggs are last. One egg needs a drop for each floor.
    fn count_one_egg_drops(input: &Input) -> f64 {
        let cases = input[1..].iter().filter(|case| case.last() == Some(&1.0));
        cases.map(|case| case[0]).sum()
    }
    SlowSolution::new("egg_power", "around_32_drops", "one_egg")
        .assert_tle_with_margin(count_one_egg_drops);
    SlowSolution::new("egg_codejam", "example", "one_break")
        .assert_tle_with_margin(count_one_egg_drops);
}

#[test]
fn linear_search_per_offset_gets_tle() {
    SlowSolution::new("magic_index_queries", "long", "judge_max").assert_tle_with_margin(|input| {
        let values = &input[1];
        let offsets = &input[3];
        // The linear search continues while x_i + a < i, that is, while a < i − x_i.
        let differences: Vec<f64> = (1..).zip(values).map(|(i, x)| f64::from(i) - x).collect();
        offsets
            .iter()
            .map(|offset| differences.partition_point(|difference| offset < difference) as f64)
            .sum()
    });
}
