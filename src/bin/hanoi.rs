//! # Tower of Hanoi
//!
//! Move n discs from peg A to peg C, one at a time. Never put a disc on a smaller one.
//!
//! Input: n, for each case.
//! Output: every move. Disc 1 is the smallest.
//!
//! Technique: recursion. The largest disc can move only when all others are on the third peg. So
//! move n - 1 discs there, move the largest, and move the n - 1 discs onto it: 2^n - 1 moves.
//!
//! Read `tests/rust/hanoi.rs` first. This file is the same recursion, with memoization.

use oj::io::memo::{self, Memo};
use oj::io::Result;

type MemoWriter<'a> = Memo<'a, (u32, char, char)>;

fn main() {
    memo::each_case(|out| {
        let n = out.io.read("the number of discs", 0..=64)?;
        move_tower(out, n, 'A', 'B', 'C')
    });
}

fn move_tower(out: &mut MemoWriter, n: u32, from: char, via: char, to: char) -> Result<()> {
    if n == 0 {
        return Ok(());
    }
    // Memoization: the output depends only on (n, from, to), so `out` caches and reuses it.
    out.remember((n, from, to), |out| {
        move_tower(out, n - 1, from, to, via)?;
        writeln!(out, "Move sheet {n} from {from} to {to}")?;
        move_tower(out, n - 1, via, from, to)
    })
}
