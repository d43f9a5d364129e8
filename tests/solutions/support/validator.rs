//! A strict, line-based input validator, like those of a judge's problem setters.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// The allowed range of one quantity, and its extremes in the inputs.
pub struct Bound {
    pub allowed: RangeInclusive<i64>,
    pub observed_min: i64,
    pub observed_max: i64,
}

/// The maximum of a quantity that has no upper bound.
pub const UNBOUNDED: i64 = i64::MAX;

/// Validates the inputs of one directory in sequence.
#[derive(Default)]
pub struct InputValidator {
    /// The unread lines of the current input. They are in reverse order.
    lines: Vec<String>,
    /// The bound of each quantity by name, accumulated over all inputs.
    pub bounds: BTreeMap<&'static str, Bound>,
}

impl InputValidator {
    pub fn load_input(&mut self, input: &str) {
        let lines = input.strip_suffix('\n').expect("a final newline");
        self.lines = lines.rsplit('\n').map(String::from).collect();
    }

    pub fn is_eof(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn read_line(&mut self) -> String {
        self.lines.pop().expect("a line")
    }

    /// Reads a line of integers in canonical form, separated by single spaces.
    pub fn read_numbers(&mut self) -> Vec<i64> {
        let parse_canonical =
            |token: &str| token.parse().ok().filter(|n: &i64| n.to_string() == token);
        self.read_line()
            .split(' ')
            .map(|token| parse_canonical(token).expect("a canonical integer"))
            .collect()
    }

    /// Reads a line of exactly `N` numbers.
    pub fn read_row<const N: usize>(&mut self) -> [i64; N] {
        self.read_numbers().try_into().expect("exactly N numbers")
    }

    /// Asserts that `value` is in `allowed`, and updates the extremes of the quantity `name`.
    pub fn check_range(&mut self, name: &'static str, value: i64, allowed: RangeInclusive<i64>) {
        assert!(allowed.contains(&value), "{name}: {value} is outside {allowed:?}");
        let initial = Bound { allowed, observed_min: value, observed_max: value };
        let bound = self.bounds.entry(name).or_insert(initial);
        bound.observed_min = bound.observed_min.min(value);
        bound.observed_max = bound.observed_max.max(value);
    }

    /// Reads a line with one number, from 1 to `max`.
    pub fn read_number(&mut self, name: &'static str, max: i64) -> i64 {
        let [value] = self.read_row();
        self.check_range(name, value, 1..=max);
        value
    }

    /// Reads a count from 1 to `max`, and then that many cases.
    pub fn read_counted_cases(&mut self, max: i64, read_case: impl Fn(&mut InputValidator)) {
        for _ in 0..self.read_number("cases", max) {
            read_case(self);
        }
    }

    /// Reads 1 to `max` cases, and then the line `sentinel`.
    pub fn read_cases_until(
        &mut self,
        sentinel: &str,
        max: i64,
        read_case: impl Fn(&mut InputValidator),
    ) {
        let mut case_count = 0;
        while self.lines.last().expect("the sentinel line") != sentinel {
            read_case(self);
            case_count += 1;
        }
        self.read_line();
        self.check_range("cases", case_count, 1..=max);
    }
}
