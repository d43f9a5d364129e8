//! # Tower of Hanoi: moves made
//!
//! Find the index of a position in the optimal solution from peg 1 to peg 2.
//!
//! Judge: <https://acm.timus.ru/problem.aspx?space=1&num=1054>
//! Input: the number of discs, then each disc's peg (1 to 3), smallest disc first.
//! Output: the number of moves made, or `-1` if the optimal solution never reaches the position.
//!
//! Technique: recursion. The largest of n discs moves once, at move 2^(n - 1). If it is still at
//! its start, we are in the first half. If it is at its goal, that many moves are done, and we are
//! in the second half. It never visits the third peg. Each half is the same puzzle with n - 1
//! discs.

use oj::io::{self, Io, Result};

fn main() {
    io::each_case(solve);
}

fn solve(io: &mut Io) -> Result<()> {
    let mut pegs = Vec::new();
    for _ in 0..io.read("the number of discs", 1..=64)? {
        pegs.push(io.read("a peg", 1..=3)?);
    }
    match count_completed_moves(&pegs, 1, 3, 2) {
        Some(moves) => writeln!(io, "{moves}"),
        None => writeln!(io, "-1"),
    }
}

fn count_completed_moves(pegs: &[u8], from: u8, via: u8, to: u8) -> Option<u64> {
    match pegs {
        [] => Some(0),
        [smaller @ .., largest] if *largest == from => {
            count_completed_moves(smaller, from, to, via)
        }
        [smaller @ .., largest] if *largest == to => {
            Some((1 << smaller.len()) + count_completed_moves(smaller, via, from, to)?)
        }
        _ => None,
    }
}
