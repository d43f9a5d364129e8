//! The state graph of the Tower of Hanoi.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// Each disc's peg, smallest disc first.
pub type Pegs = Vec<usize>;

/// Lists every legal move as `(disc, from, to)`, with 0-based discs.
pub fn list_legal_moves(pegs: &Pegs) -> Vec<(usize, usize, usize)> {
    let top_disc = [0, 1, 2]
        .map(|peg| pegs.iter().position(|&disc_peg| disc_peg == peg).unwrap_or(usize::MAX));
    let pairs = (0..9).map(|pair| (pair / 3, pair % 3));
    pairs
        .filter(|&(from, to)| top_disc[from] < top_disc[to])
        .map(|(from, to)| (top_disc[from], from, to))
        .collect()
}

/// Computes the minimum cost from `start` to every position, by Dijkstra's algorithm.
/// `cost(disc, from, to)` is the cost of one move.
pub fn compute_distances(
    start: &Pegs,
    cost: impl Fn(usize, usize, usize) -> u64,
) -> HashMap<Pegs, u64> {
    let mut distances = HashMap::new();
    let mut queue = BinaryHeap::from([Reverse((0, start.clone()))]);
    while let Some(Reverse((distance, pegs))) = queue.pop() {
        if distances.contains_key(&pegs) {
            continue;
        }
        for (disc, from, to) in list_legal_moves(&pegs) {
            let mut next = pegs.clone();
            next[disc] = to;
            queue.push(Reverse((distance + cost(disc, from, to), next)));
        }
        distances.insert(pegs, distance);
    }
    distances
}
