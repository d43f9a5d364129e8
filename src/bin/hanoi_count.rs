//! # Tower of Hanoi: counting the moves
//!
//! Count the moves that take a tower of n discs to another peg.
//!
//! Judge: <https://www.luogu.com.cn/problem/P1760>
//! Input: the number of discs, n.
//! Output: the exact minimum number of moves.
//!
//! Technique: arbitrary precision (big integers). n - 1 discs move away, the largest moves, and the
//! n - 1 discs move again. So T(n) = 2 T(n - 1) + 1. Then T(n) + 1 doubles with each disc, and
//! T(n) = 2^n - 1. That overflows every integer type, so `src/decimal.rs` computes the digits.

use oj::decimal::Decimal;
use oj::io;

fn main() {
    io::each_case(|io| {
        let n = io.read("the number of discs", 0..=100_000)?;
        writeln!(io, "{}", Decimal::power_of_two(n).minus(1))
    });
}
