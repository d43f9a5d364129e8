//! # Power Eggs
//!
//! Egg dropping: find the highest floor from which an egg survives, in at most 32 drops.
//!
//! Judge: <https://open.kattis.com/problems/powereggs>
//! Input: a count, then `floors eggs` for each case.
//! Output: the minimum number of drops in the worst case, or `Impossible` if it exceeds 32.
//!
//! Technique: dynamic programming over drops and eggs. Let reach(d, e) be the number of floors that
//! d drops and e eggs can cover. The first drop tests one floor. If the egg breaks, e - 1 eggs
//! cover the floors below. If it does not, e eggs cover the floors above.

use oj::io;

const MAX_DROPS: usize = 32;

fn main() {
    // Each drop breaks at most one egg, so more than 32 eggs change no answer.
    let mut reach = [[0; MAX_DROPS + 1]; MAX_DROPS + 1];
    for d in 1..=MAX_DROPS {
        for e in 1..=MAX_DROPS {
            reach[d][e] = reach[d - 1][e - 1] + 1 + reach[d - 1][e];
        }
    }
    io::counted_cases(|io| {
        let floors: u64 = io.read("the number of floors", 0..)?;
        let eggs = io.read("the number of eggs", floors.min(1)..)?;
        let e = eggs.min(MAX_DROPS as u64) as usize;
        match (0..=MAX_DROPS).find(|&d| reach[d][e] >= floors) {
            Some(drops) => writeln!(io, "{drops}"),
            None => writeln!(io, "Impossible"),
        }
    });
}
