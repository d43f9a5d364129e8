//! # That's One Hanoi-ed Teacher
//!
//! Check that a position occurs in the optimal solution from the first peg to the last.
//!
//! Judge: <https://open.kattis.com/problems/thathanoi>
//! Input: three pegs, each a count and then its discs from the bottom up.
//! Output: the number of remaining moves. `No` if the position is illegal or does not occur.
//!
//! Technique: recursion on the largest disc, written as a loop. If disc n is still at its start,
//! its own move and the whole second half remain: 2^(n - 1) moves. If it is at its goal, it needs
//! no more moves. It never visits the third peg. Then continue with disc n - 1.

use oj::io::{self, Io, Result};
use oj::pegs;
use std::mem::swap;

fn main() {
    io::each_case(solve);
}

fn solve(io: &mut Io) -> Result<()> {
    let position = pegs::read(io, 1, 64)?;
    let (mut from, mut via, mut to) = (0, 1, 2);
    let mut remaining_moves = 0u64;
    for (smaller_discs, &peg) in position.pegs.iter().enumerate().rev() {
        if peg == via || !position.largest_first {
            return writeln!(io, "No");
        } else if peg == from {
            remaining_moves += 1 << smaller_discs;
            swap(&mut via, &mut to);
        } else {
            swap(&mut from, &mut via);
        }
    }
    writeln!(io, "{remaining_moves}")
}
