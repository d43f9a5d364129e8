//! # One move of the Tower of Hanoi
//!
//! Find move k of the optimal solution for n discs from peg A to peg C, without simulation.
//!
//! Input: `n k`, for each case.
//! Output: that move.
//!
//! Technique: bit manipulation. The largest disc moves in the middle of all moves, the next disc in
//! the middle of each half, and so on. So disc d moves when k is an odd multiple of 2^(d - 1). The
//! lowest set bit of k gives the disc. The higher bits count the earlier moves of that disc.
//!
//! Each disc cycles through the pegs in one direction. The largest goes A, C, B. The next goes
//! A, B, C. The directions alternate.

use oj::io::{self, Io, Result};

fn main() {
    io::each_case(solve);
}

fn solve(io: &mut Io) -> Result<()> {
    let n: u32 = io.read("the number of discs", 1..=64)?;
    let k = io.read("the move number", 1..=u64::MAX >> (64 - n))?;
    let disc = k.trailing_zeros() + 1;
    let earlier_moves = (k >> (disc - 1)) / 2;
    let cycle = if (n - disc) % 2 == 0 { ['A', 'C', 'B'] } else { ['A', 'B', 'C'] };
    let from = cycle[(earlier_moves % 3) as usize];
    let to = cycle[((earlier_moves + 1) % 3) as usize];
    writeln!(io, "Move sheet {disc} from {from} to {to}")
}
