//! # Tower of Hanoi, with numbered pegs
//!
//! Move n discs from peg 1 to peg 3, one at a time. Never put a disc on a smaller one.
//!
//! Judge: <https://cses.fi/problemset/task/2165>; also Baekjoon 11729 and 1914.
//! Input: the number of discs, n.
//! Output: the minimum number of moves. Then, for up to 20 discs, `from to` for each move.
//!
//! Technique: recursion, with memoization. Move n - 1 discs to the spare peg, move the largest, and
//! move the n - 1 discs onto it. That takes T(n) = 2 T(n - 1) + 1 = 2^n - 1 moves.

use oj::io::memo::{self, Memo};
use oj::io::Result;

type MemoWriter<'a> = Memo<'a, (u32, u8, u8)>;

fn main() {
    memo::each_case(|out| {
        let n = out.io.read("the number of discs", 1..=100)?;
        writeln!(out, "{}", (1u128 << n) - 1)?;
        if n <= 20 {
            move_tower(out, n, 1, 2, 3)?;
        }
        Ok(())
    });
}

fn move_tower(out: &mut MemoWriter, n: u32, from: u8, via: u8, to: u8) -> Result<()> {
    if n == 0 {
        return Ok(());
    }
    // Memoization: the output depends only on (n, from, to), so `out` caches and reuses it.
    out.remember((n, from, to), |out| {
        move_tower(out, n - 1, from, to, via)?;
        writeln!(out, "{from} {to}")?;
        move_tower(out, n - 1, via, from, to)
    })
}
