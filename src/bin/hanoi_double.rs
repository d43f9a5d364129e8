//! # Tower of Hanoi, with two discs of each size
//!
//! Count the moves that take a tower of 2n discs, two of each size, to another peg.
//!
//! Judge: <https://www.luogu.com.cn/problem/P1096>
//! Input: the number of sizes, n.
//! Output: the exact minimum number of moves.
//!
//! Technique: arbitrary precision (big integers). Equal discs may swap, so a pair acts as one disc
//! that costs two moves. The standard puzzle takes 2^n - 1 moves, so this one takes 2^(n + 1) - 2.

use oj::decimal::Decimal;
use oj::io;

fn main() {
    io::each_case(|io| {
        let n: u32 = io.read("the number of sizes", 0..=100_000)?;
        writeln!(io, "{}", Decimal::power_of_two(n + 1).minus(2))
    });
}
