//! The Hanoi problems on moves and positions, against simulation and shortest-path search.

use crate::support::hanoi::{compute_distances, list_legal_moves, Pegs};
use crate::support::{assert_cases, format_length_prefixed, join, run_solution, Random};
use std::collections::HashMap;

fn list_positions(discs: usize) -> Vec<Pegs> {
    let decode_position =
        |code: usize| (0..discs as u32).map(|disc| code / 3usize.pow(disc) % 3).collect();
    (0..3usize.pow(discs as u32)).map(decode_position).collect()
}

/// Formats three pegs, each a count and its discs from the bottom up.
fn format_stacks(pegs: &Pegs) -> String {
    let list_discs =
        |peg| (1..=pegs.len()).rev().filter(|disc| pegs[disc - 1] == peg).collect::<Vec<_>>();
    (0..3).map(|peg| format_length_prefixed(&list_discs(peg))).collect()
}

/// Applies the move in `line`, which ends with `D from X to Y`. Returns the 0-based disc.
fn apply_move(pegs: &mut Pegs, line: &str) -> usize {
    let [.., disc, "from", from, "to", to] = line.split(' ').collect::<Vec<_>>()[..] else {
        panic!("{line}")
    };
    let parse_peg = |token| ["A", "B", "C"].iter().position(|&name| name == token).unwrap();
    let disc = disc.parse::<usize>().unwrap() - 1;
    assert!(
        list_legal_moves(pegs).contains(&(disc, parse_peg(from), parse_peg(to))),
        "{line} is illegal"
    );
    pegs[disc] = parse_peg(to);
    disc
}

#[test]
fn move_lists_are_legal_and_optimal() {
    for discs in 1..=15 {
        let output = run_solution("hanoi", &discs.to_string());
        let mut pegs = vec![0; discs];
        let count = output.lines().map(|line| apply_move(&mut pegs, line)).count();
        assert_eq!((count, pegs), ((1 << discs) - 1, vec![2; discs]));

        let numbered = output.lines().enumerate();
        assert_cases(
            "hanoi_nth_move",
            numbered.map(|(k, line)| (format!("{discs} {}", k + 1), line.into())),
        );
        let pairs =
            output.lines().map(|line| line.split_once("from ").unwrap().1.replace(" to", ""));
        let pairs = join(pairs, "\n").replace('A', "1").replace('B', "2").replace('C', "3");
        assert_cases("hanoi_moves", [(discs.to_string(), format!("{count}\n{pairs}"))]);
    }
}

#[test]
fn multi_batch_output_is_complete_and_ordered() {
    let output = run_solution("hanoi", "1 21 1");
    let lines: Vec<&str> = output.lines().collect();
    let count = (1 << 21) - 1;
    assert_eq!(lines.len(), count + 2);
    assert_eq!([lines[0], lines[count + 1]], ["Move sheet 1 from A to C"; 2]);
    let sampled = (1..=count).filter(|k| k % 997 == 0 || k % 1024 < 2);
    assert_cases("hanoi_nth_move", sampled.map(|k| (format!("21 {k}"), lines[k].into())));
}

#[test]
fn moves_are_listed_for_up_to_twenty_discs() {
    assert_eq!(run_solution("hanoi_moves", "20").lines().count(), 1 << 20);
    assert_eq!(run_solution("hanoi_moves", "21"), "2097151\n");
}

#[test]
fn each_picture_shows_the_position_after_its_move() {
    let discs = 10;
    let output = run_solution("hanoi_picture", "10");
    let mut pegs = vec![0; discs];
    for (k, picture) in output.split_terminator("\n\n").enumerate() {
        let mut rows: Vec<&str> = picture.lines().collect();
        if k > 0 {
            apply_move(&mut pegs, rows.remove(0));
        }
        let measure_radius = |row: &&str, peg: usize| {
            row.bytes().skip(22 * peg).take(21).filter(|&byte| byte == b'=').count() / 2
        };
        let parse_discs = |peg| {
            rows.iter()
                .rev()
                .map(|row| measure_radius(row, peg))
                .filter(|&disc| disc > 0)
                .collect::<Vec<_>>()
        };
        assert_eq!(
            (0..3).map(|peg| format_length_prefixed(&parse_discs(peg))).collect::<String>(),
            format_stacks(&pegs)
        );
    }
    assert_eq!(pegs, [2; 10]);
}

/// Asserts that the path from `start` to each of `goals` is legal and shortest, and that a tie is
/// broken by minimizing the moves of the largest misplaced disc.
fn assert_shortest_paths(start: &Pegs, goals: &[Pegs]) {
    let input = join(
        goals.iter().map(|goal| {
            format!("{}\n{}{}", start.len(), format_stacks(start), format_stacks(goal))
        }),
        "",
    );
    let output = run_solution("hanoi_between", &input);
    let mut lines = output.lines();
    let mut distance_cache = HashMap::new();
    for goal in goals {
        let largest = (0..goal.len()).rfind(|&disc| start[disc] != goal[disc]);
        // A move of `largest` costs 1 extra, as a tie-breaker.
        let cost = |disc, _, _| 1000 + u64::from(Some(disc) == largest);
        let expected_cost =
            distance_cache.entry(largest).or_insert_with(|| compute_distances(start, cost))[goal];
        let mut pegs = start.clone();
        let actual_cost: u64 = lines
            .by_ref()
            .take(expected_cost as usize / 1000)
            .map(|line| cost(apply_move(&mut pegs, line), 0, 0))
            .sum();
        assert_eq!((&pegs, actual_cost), (goal, expected_cost), "from {start:?}");
        assert_eq!(lines.next(), Some((expected_cost / 1000).to_string().as_str()));
    }
}

#[test]
fn paths_are_shortest_between_all_small_positions() {
    for positions in (1..=4).map(list_positions) {
        positions.iter().for_each(|start| assert_shortest_paths(start, &positions));
    }
}

#[test]
fn paths_are_shortest_between_random_positions() {
    let mut random = Random(1);
    for discs in [5, 5, 6, 6, 7, 7, 8, 8] {
        let positions: Vec<Pegs> =
            (0..60).map(|_| (0..discs).map(|_| random.next_below(3)).collect()).collect();
        assert_shortest_paths(&positions[0], &positions);
    }
}

#[test]
fn path_with_sixteen_discs_is_legal() {
    let mut random = Random(2);
    let mut pegs: Pegs = (0..16).map(|_| random.next_below(3)).collect();
    let mut goal: Pegs = (0..16).map(|_| random.next_below(3)).collect();
    goal[15] = (pegs[15] + 1) % 3;
    let output = run_solution(
        "hanoi_between",
        &format!("16\n{}{}", format_stacks(&pegs), format_stacks(&goal)),
    );
    let (moves, count) = output.trim_end().rsplit_once('\n').unwrap();
    assert_eq!(moves.lines().map(|line| apply_move(&mut pegs, line)).count().to_string(), count);
    assert_eq!(pegs, goal);
}

#[test]
fn progress_and_remaining_match_exhaustive_search() {
    for discs in 1..=6 {
        let [from_a, from_b, from_c] =
            [0, 1, 2].map(|peg| compute_distances(&vec![peg; discs], |_, _, _| 1));
        let total = from_a[&vec![2; discs]];
        let make_progress_case = |pegs: &Pegs| {
            let is_on_shortest_path = from_a[pegs] + from_b[pegs] == total;
            let numbers: Vec<_> = pegs.iter().map(|peg| peg + 1).collect();
            (
                format_length_prefixed(&numbers),
                if is_on_shortest_path { from_a[pegs].to_string() } else { "-1".into() },
            )
        };
        let make_remaining_case = |pegs: &Pegs| {
            let is_on_shortest_path = from_a[pegs] + from_c[pegs] == total;
            (
                format_stacks(pegs),
                if is_on_shortest_path { from_c[pegs].to_string() } else { "No".into() },
            )
        };
        assert_cases("hanoi_progress", list_positions(discs).iter().map(make_progress_case));
        assert_cases("hanoi_remaining", list_positions(discs).iter().map(make_remaining_case));
    }
}
