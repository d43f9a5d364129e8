//! The egg problems, against naive dynamic programming and exact binomial sums.

use crate::support::{assert_cases, format_length_prefixed, join, run_solution, Random};
use std::collections::HashMap;

const MAX_FLOORS: usize = 300;
const MAX_EGGS: usize = 10;

/// Returns the minimum drops as `[eggs][floors]`, by trying every first drop.
fn build_reference_table() -> Vec<Vec<u64>> {
    let mut table = vec![vec![0; MAX_FLOORS + 1]; MAX_EGGS + 1];
    table[1] = (0..=MAX_FLOORS as u64).collect();
    for m in 2..=MAX_EGGS {
        for n in 1..=MAX_FLOORS {
            table[m][n] =
                (1..=n).map(|i| 1 + table[m - 1][i - 1].max(table[m][n - i])).min().unwrap();
        }
    }
    table
}

fn list_parameter_grid() -> impl Iterator<Item = (usize, usize)> {
    (0..=MAX_FLOORS).flat_map(|floors| (1..=MAX_EGGS).map(move |eggs| (floors, eggs)))
}

/// The sum of binomial coefficients. It is exact below 2^64.
fn count_covered_floors(drops: u64, eggs: u64) -> u128 {
    let mut term = 1;
    let mut sum = 0;
    for i in 1..=u128::from(eggs.min(drops)) {
        if sum >> 64 == 0 {
            term = term * (u128::from(drops) + 1 - i) / i;
            sum += term;
        }
    }
    sum
}

fn search_min_drops(floors: u64, eggs: u64) -> u64 {
    let (mut low, mut high) = (0, floors);
    while low < high {
        let middle = low + (high - low) / 2;
        (low, high) = if count_covered_floors(middle, eggs) >= floors.into() {
            (low, middle)
        } else {
            (middle + 1, high)
        };
    }
    low
}

#[test]
fn all_solutions_match_reference_table() {
    let table = build_reference_table();
    let format_answer = |floors: usize, eggs: usize| table[eggs][floors].to_string();
    for problem in ["egg_drop", "egg_drop_dp"] {
        assert_cases(
            problem,
            list_parameter_grid()
                .map(|(floors, eggs)| (format!("{floors} {eggs}"), format_answer(floors, eggs))),
        );
    }
    assert_cases(
        "egg_eagle",
        list_parameter_grid()
            .map(|(floors, eggs)| (format!("{eggs} {floors}"), format_answer(floors, eggs))),
    );
    for problem in ["two_eggs", "two_eggs_dp"] {
        assert_cases(
            problem,
            (0..=MAX_FLOORS).map(|floors| (floors.to_string(), format_answer(floors, 2))),
        );
    }
    assert_cases(
        "egg_batteries",
        (0..=MAX_FLOORS).map(|floors| ((floors + 1).to_string(), format_answer(floors, 2))),
    );

    let cases: Vec<_> =
        list_parameter_grid().map(|(floors, eggs)| format!("{floors} {eggs}")).collect();
    let expected_lines = list_parameter_grid().map(|(floors, eggs)| {
        if table[eggs][floors] > 32 {
            "Impossible".into()
        } else {
            format_answer(floors, eggs)
        }
    });
    assert_eq!(
        run_solution("egg_power", &format_length_prefixed(&cases)),
        join(expected_lines, "\n") + "\n"
    );
}

#[test]
fn binomial_solution_is_correct_at_boundary_values() {
    let mut random = Random(5);
    let mut cases = Vec::new();
    for eggs in 1..=65 {
        let max_drops = search_min_drops(u64::MAX, eggs);
        let sampled: Vec<u64> = (0..640)
            .map(|iteration| random.next_with_bit_length(1 + iteration % 64) % max_drops)
            .collect();
        for drops in (0..max_drops.min(600)).chain(sampled).chain([max_drops - 1]) {
            let floors = count_covered_floors(drops, eggs) as u64;
            cases.extend([(floors, eggs, drops), (floors + 1, eggs, drops + 1)]);
        }
        cases.push((u64::MAX, eggs, max_drops));
    }
    assert_cases(
        "egg_drop",
        cases.iter().map(|(floors, eggs, drops)| (format!("{floors} {eggs}"), drops.to_string())),
    );
    cases.retain(|case| case.1 == 2);
    assert_cases(
        "two_eggs",
        cases.iter().map(|(floors, _, drops)| (floors.to_string(), drops.to_string())),
    );
}

/// The estimate is monotonic in the floors, so the largest floor count of each answer suffices.
#[test]
fn estimate_is_a_tight_lower_bound() {
    for eggs in 3..=12 {
        for drops in (1..).take_while(|&drops| count_covered_floors(drops, eggs) >> 64 == 0) {
            let estimate = oj::eggs::estimate_drops(count_covered_floors(drops, eggs) as u64, eggs);
            assert!(estimate <= drops && estimate + 1 >= drops, "{drops} drops, {eggs} eggs");
        }
    }
}

#[test]
fn dp_table_is_correct_in_any_query_order() {
    let mut random = Random(6);
    let generate_case = |iteration: usize| {
        let floors = random.next_with_bit_length(1 + iteration / 120) % 100_001;
        let eggs = 1 + random.next_below(20) as u64;
        (format!("{floors} {eggs}"), search_min_drops(floors, eggs).to_string())
    };
    assert_cases("egg_drop_dp", (0..2400).map(generate_case));
}

#[test]
fn plan_never_exceeds_its_drop_count() {
    let table = build_reference_table();
    let output = run_solution(
        "egg_plan",
        &join(list_parameter_grid().map(|(floors, eggs)| format!("{floors} {eggs}")), "\n"),
    );
    let mut lines = output.lines();
    for (floors, eggs) in list_parameter_grid() {
        let drops: u64 = lines.next().unwrap().parse().unwrap();
        assert_eq!(drops, table[eggs][floors]);
        let mut safe_floor = 0;
        for (drop_count, floor) in (1..).zip(lines.next().unwrap().split_whitespace()) {
            let floor: usize = floor.parse().unwrap();
            let skipped = floor - safe_floor - 1;
            assert!(eggs > 1 || skipped == 0);
            assert!(drop_count + table[eggs - 1][skipped] <= drops, "{floors} floors, {eggs} eggs");
            safe_floor = floor;
        }
        assert_eq!(safe_floor, floors);
    }
}

#[test]
fn code_jam_answers_match_exact_sums() {
    let mut random = Random(7);
    let mut cases = Vec::new();
    let mut expected = String::new();
    for case in 1..=2000 {
        let drops = random.next_with_bit_length(1 + case % 30);
        let breaks = random.next_with_bit_length(1 + case % 7);
        let covered = count_covered_floors(drops, breaks);
        let floors = random.next_in_range(1..=covered.min(2_000_000_000) as i64) as u64;
        let min_breaks =
            (1..).find(|&breaks| count_covered_floors(drops, breaks) >= floors.into()).unwrap();
        let max_floors = if covered >> 32 == 0 { covered as i64 } else { -1 };
        expected += &format!(
            "Case #{case}: {max_floors} {} {min_breaks}\n",
            search_min_drops(floors, breaks)
        );
        cases.push(format!("{floors} {drops} {breaks}"));
    }
    assert_eq!(run_solution("egg_codejam", &format_length_prefixed(&cases)), expected);
}

#[test]
fn mailbox_costs_match_memoized_recursion() {
    type Memo = HashMap<(u32, u32, u32), u32>;
    fn compute_reference_cost(boxes: u32, low: u32, high: u32, memo: &mut Memo) -> u32 {
        if boxes == 1 || low == high {
            return (low + 1..=high).sum();
        }
        if !memo.contains_key(&(boxes, low, high)) {
            let compute_worst_case = |x| {
                x + compute_reference_cost(boxes - 1, low, x - 1, memo)
                    .max(compute_reference_cost(boxes, x, high, memo))
            };
            let min_cost = (low + 1..=high).map(compute_worst_case).min().unwrap();
            memo.insert((boxes, low, high), min_cost);
        }
        memo[&(boxes, low, high)]
    }
    let mut memo = Memo::new();
    let mut cases = Vec::new();
    let mut expected = String::new();
    for (boxes, capacity) in
        (1..=12).flat_map(|boxes| (1..=100).map(move |capacity| (boxes, capacity)))
    {
        cases.push(format!("{boxes} {capacity}"));
        expected += &format!("{}\n", compute_reference_cost(boxes, 0, capacity, &mut memo));
    }
    assert_eq!(run_solution("egg_mailbox", &format_length_prefixed(&cases)), expected);
}
