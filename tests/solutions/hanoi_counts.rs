//! The Hanoi problems whose answer is one number, against search and simulation.

use crate::support::hanoi::{compute_distances, list_legal_moves};
use crate::support::{assert_cases, join, run_solution, Random};
use std::collections::HashSet;

#[test]
fn costs_match_dijkstra() {
    let mut random = Random(3);
    let generate_case = |iteration: usize| {
        let discs = 1 + iteration % 5;
        let scale = random.choose(&[3, 20, 10_001]);
        let move_costs: Vec<u64> =
            (0..9).map(|_| (random.next_below(scale) >> random.next_below(6)) as u64).collect();
        let min_cost = compute_distances(&vec![0; discs], |_, from, to| move_costs[3 * from + to])
            [&vec![2; discs]];
        (format!("{} {discs}", join(move_costs, " ")), min_cost.to_string())
    };
    assert_cases("hanoi_cost", (0..300).map(generate_case));
}

#[test]
fn all_720_priority_orders_match_simulation() {
    let mut cases = Vec::new();
    for mut code in 0..720 {
        let mut unused_moves = vec![(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)];
        let mut priorities = Vec::new();
        for choices in (1..=6).rev() {
            priorities.push(unused_moves.remove(code % choices));
            code /= choices;
        }
        let move_names = join(
            priorities
                .iter()
                .map(|&(from, to)| ["A", "B", "C"][from].to_string() + ["A", "B", "C"][to]),
            " ",
        );
        for discs in 1..=5 {
            let mut pegs = vec![0; discs];
            let mut last_disc = None;
            let mut moves = 0;
            while pegs != vec![1; discs] && pegs != vec![2; discs] {
                let allowed = list_legal_moves(&pegs)
                    .into_iter()
                    .filter(|&(disc, _, _)| Some(disc) != last_disc);
                let (disc, _, to) = allowed
                    .min_by_key(|&(_, from, to)| {
                        priorities.iter().position(|&pair| pair == (from, to))
                    })
                    .unwrap();
                pegs[disc] = to;
                last_disc = Some(disc);
                moves += 1;
            }
            cases.push((format!("{discs} {move_names}"), moves.to_string()));
        }
    }
    assert_cases("hanoi_priority", cases);
}

#[test]
fn four_pegs_match_breadth_first_search() {
    let make_case_by_bfs = |discs: usize| {
        let mut visited = HashSet::from([vec![0; discs]]);
        let mut frontier = vec![vec![0; discs]];
        let mut moves = 0;
        while !visited.contains(&vec![3; discs]) {
            for pegs in std::mem::take(&mut frontier) {
                for (disc, to) in (0..4 * discs).map(|index| (index / 4, index % 4)) {
                    let mut next = pegs.clone();
                    next[disc] = to;
                    if pegs[..disc].iter().all(|&peg| peg != to && peg != pegs[disc])
                        && visited.insert(next.clone())
                    {
                        frontier.push(next);
                    }
                }
            }
            moves += 1;
        }
        (discs.to_string(), moves.to_string())
    };
    assert_cases("hanoi_four_pegs", (0..=7).map(make_case_by_bfs));
}

#[test]
fn four_pegs_match_frame_stewart_recurrence() {
    let mut min_moves = vec![0u128];
    for discs in 1..=3000usize {
        let splits =
            (1..=discs.min(100)).map(|moved| 2 * min_moves[discs - moved] + (1 << moved) - 1);
        min_moves.push(splits.min().unwrap());
    }
    assert_cases(
        "hanoi_four_pegs",
        min_moves
            .iter()
            .enumerate()
            .map(|(n, moves)| (n.to_string(), (moves % 1_000_007).to_string())),
    );
}

#[test]
fn small_counts_match_u128() {
    assert_cases("hanoi_count", (0..128).map(|n| (n.to_string(), ((1u128 << n) - 1).to_string())));
    assert_cases("hanoi_double", (0..127).map(|n| (n.to_string(), ((2u128 << n) - 2).to_string())));
}

#[test]
fn large_counts_have_correct_residues() {
    let mut random = Random(4);
    let disc_counts: Vec<i64> =
        (128..700).chain((0..8).map(|_| random.next_in_range(700..=100_000))).collect();
    for (problem, per_disc) in [("hanoi_count", 1), ("hanoi_double", 2)] {
        let output = run_solution(problem, &join(&disc_counts, " "));
        assert_eq!(output.lines().count(), disc_counts.len());
        for (&disc_count, digits) in disc_counts.iter().zip(output.lines()) {
            assert!(!digits.starts_with('0'));
            for prime in [998_244_353, 1_000_000_007, 2_147_483_647] {
                let actual_residue = digits
                    .bytes()
                    .fold(0, |residue, digit| (residue * 10 + u64::from(digit - b'0')) % prime);
                assert_eq!(
                    actual_residue,
                    (0..disc_count).fold(0, |moves, _| (2 * moves + per_disc) % prime),
                    "{problem} {disc_count}"
                );
            }
        }
    }
}
