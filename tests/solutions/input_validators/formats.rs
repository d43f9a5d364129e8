//! The input format and the constraints of each problem.

use crate::support::hanoi::{compute_distances, Pegs};
use crate::support::validator::{InputValidator, UNBOUNDED};

const BILLION: i64 = 1_000_000_000;

/// Validates one input. `name` is a problem, or the case directory of another judge.
pub fn validate_input(name: &str, input: &mut InputValidator) {
    match name {
        "hanoi" => validate_single_number(input, "discs", 12),
        "hanoi_nth_move" => validate_hanoi_nth_move(input),
        "hanoi_picture" => validate_single_number(input, "discs", 5),
        "hanoi_moves" => validate_single_number(input, "discs", 16),
        "hanoi_count" => validate_single_number(input, "discs", 15_000),
        "hanoi_double" => validate_single_number(input, "sizes", 200),
        "hanoi_four_pegs" => validate_single_number(input, "discs", 2 * BILLION),
        "hanoi_between" => validate_hanoi_between(input),
        "hanoi_cost" => validate_hanoi_cost(input),
        "hanoi_priority" => validate_hanoi_priority(input),
        "hanoi_progress" => validate_hanoi_progress(input),
        "hanoi_remaining" => validate_hanoi_remaining(input),
        "two_eggs" => validate_single_number(input, "floors", BILLION),
        "two_eggs_dp" => validate_single_number(input, "floors", 1000),
        "egg_drop" => validate_egg_drop(input, 100, 10),
        "egg_drop_dp" => validate_floors_and_eggs(input, 1000, 10),
        "egg_plan" => validate_floors_and_eggs(input, BILLION, 32),
        "egg_eagle" => input.read_cases_until("0 0", 1000, |input| validate_egg_eagle(input, 1000)),
        "egg_batteries" => {
            input.read_cases_until("0", 200, |input| validate_single_number(input, "level", 4711))
        }
        "egg_power" => input.read_counted_cases(10_000, validate_egg_power),
        "egg_mailbox" => input.read_counted_cases(10, validate_egg_mailbox),
        "egg_codejam" => input.read_counted_cases(100, validate_egg_codejam),
        "magic_index" => validate_magic_index(input),
        "magic_index_queries" => validate_magic_index_queries(input),
        "baekjoon_11729" => validate_single_number(input, "discs", 20),
        "baekjoon_1914" => validate_single_number(input, "discs", 100),
        "baekjoon_2266" => validate_egg_drop(input, 500, 500),
        "timus_1597" => input
            .read_cases_until("0 0", 1000, |input| validate_egg_eagle(input, BILLION * BILLION)),
        _ => panic!("no bounds are known for {name}"),
    }
}

fn validate_single_number(input: &mut InputValidator, name: &'static str, max: i64) {
    input.read_number(name, max);
}

fn validate_hanoi_nth_move(input: &mut InputValidator) {
    let [discs, k] = input.read_row();
    input.check_range("discs", discs, 1..=62);
    assert!((1..1 << discs).contains(&k));
}

fn validate_hanoi_between(input: &mut InputValidator) {
    let discs = input.read_number("discs", 45) as usize;
    let start = read_position(input);
    let goal = read_position(input);
    for position in [&start, &goal] {
        assert!(position.has_largest_first);
        assert_eq!(position.pegs.len(), discs);
    }
    assert_unique_shortest_path(start.pegs, goal.pegs);
}

fn validate_hanoi_cost(input: &mut InputValidator) {
    for from in 0..3 {
        let costs: [i64; 3] = input.read_row();
        for to in 0..3 {
            if from == to {
                input.check_range("the diagonal", costs[to], 0..=0);
            } else {
                input.check_range("costs", costs[to], 1..=10_000);
            }
        }
    }
    input.read_number("discs", 40);
}

fn validate_hanoi_priority(input: &mut InputValidator) {
    input.read_number("discs", 30);
    let line = input.read_line();
    let mut moves: Vec<&str> = line.split(' ').collect();
    moves.sort();
    assert_eq!(moves, ["AB", "AC", "BA", "BC", "CA", "CB"]);
}

fn validate_hanoi_progress(input: &mut InputValidator) {
    for _ in 0..input.read_number("discs", 31) {
        input.read_number("pegs", 3);
    }
}

fn validate_hanoi_remaining(input: &mut InputValidator) {
    let discs = read_position(input).pegs.len();
    input.check_range("discs", discs as i64, 1..=50);
}

struct Position {
    pegs: Pegs,
    /// Whether the discs of each peg are listed from the largest to the smallest.
    has_largest_first: bool,
}

/// Reads three lines, each a count and its discs.
fn read_position(input: &mut InputValidator) -> Position {
    let mut discs_and_pegs = Vec::new();
    let mut has_largest_first = true;
    for peg in 0..3 {
        let line = input.read_numbers();
        let discs = &line[1..];
        assert_eq!(line[0] as usize, discs.len());
        has_largest_first &= discs.windows(2).all(|pair| pair[0] > pair[1]);
        discs_and_pegs.extend(discs.iter().map(|&disc| (disc, peg)));
    }
    discs_and_pegs.sort();
    let mut pegs = Pegs::new();
    for (disc, peg) in discs_and_pegs {
        pegs.push(peg);
        assert_eq!(disc as usize, pegs.len(), "each disc must appear exactly once");
    }
    Position { pegs, has_largest_first }
}

fn assert_unique_shortest_path(mut start: Pegs, mut goal: Pegs) {
    // The largest discs never move if they are already at their goal.
    while !start.is_empty() && start.last() == goal.last() {
        start.pop();
        goal.pop();
    }
    let from_start = compute_distances(&start, |_, _, _| 1);
    let from_goal = compute_distances(&goal, |_, _, _| 1);
    let path_positions =
        from_start.keys().filter(|&pegs| from_start[pegs] + from_goal[pegs] == from_start[&goal]);
    assert_eq!(path_positions.count() as u64, from_start[&goal] + 1);
}

fn validate_floors_and_eggs(input: &mut InputValidator, max_floors: i64, max_eggs: i64) {
    let [floors, eggs] = input.read_row();
    input.check_range("floors", floors, 1..=max_floors);
    input.check_range("eggs", eggs, 1..=max_eggs);
}

fn validate_egg_drop(input: &mut InputValidator, max_floors: i64, max_eggs: i64) {
    let [floors, eggs] = input.read_row();
    input.check_range("floors", floors, 1..=max_floors);
    input.check_range("eggs", eggs, 1..=max_eggs);
    assert!(eggs <= floors);
}

fn validate_egg_eagle(input: &mut InputValidator, max: i64) {
    let [eggs, floors] = input.read_row();
    input.check_range("eggs", eggs, 1..=max);
    input.check_range("floors", floors, 1..=max);
}

fn validate_egg_power(input: &mut InputValidator) {
    validate_floors_and_eggs(input, 2_000_000_007, 32);
}

fn validate_egg_mailbox(input: &mut InputValidator) {
    let [boxes, firecrackers] = input.read_row();
    input.check_range("boxes", boxes, 1..=10);
    input.check_range("firecrackers", firecrackers, 1..=100);
}

fn validate_egg_codejam(input: &mut InputValidator) {
    let [floors, drops, breaks] = input.read_row();
    input.check_range("floors", floors, 1..=2 * BILLION);
    input.check_range("drops", drops, 1..=2 * BILLION);
    input.check_range("breaks", breaks, 1..=2 * BILLION);
}

fn validate_magic_index(input: &mut InputValidator) {
    let count = input.read_number("n", 100_000);
    let values = read_array(input, "values", count);
    assert!(values.windows(2).all(|pair| pair[0] <= pair[1]));
}

fn validate_magic_index_queries(input: &mut InputValidator) {
    while !input.is_eof() {
        let count = input.read_number("n", 1_000_000);
        let values = read_array(input, "values", count);
        assert!(values.windows(2).all(|pair| pair[0] < pair[1]));

        let count = input.read_number("m", UNBOUNDED);
        let mut offsets = read_array(input, "offsets", count);
        offsets.sort();
        assert!(offsets.windows(2).all(|pair| pair[0] < pair[1]));
    }
}

fn read_array(input: &mut InputValidator, name: &'static str, count: i64) -> Vec<i64> {
    let values = input.read_numbers();
    assert_eq!(values.len() as i64, count);
    for &value in &values {
        input.check_range(name, value, -BILLION..=BILLION);
    }
    values
}
