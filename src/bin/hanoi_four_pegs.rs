//! # Tower of Hanoi, with four pegs
//!
//! Count the moves that take a tower of n discs to another peg, with two spare pegs.
//!
//! Judge: <https://www.luogu.com.cn/problem/P1573>
//! Input: the number of discs, n.
//! Output: the minimum number of moves, modulo 1,000,007.
//!
//! Technique: the Frame–Stewart recurrence, and binary exponentiation. Move the k smallest discs
//! aside with four pegs, move the others with three pegs, and move the k discs back:
//!
//! ```text
//! F(n) = min over k < n of 2 F(k) + 2^(n - k) - 1
//! ```
//!
//! Its values are 1, 3, 5, 9, 13, 17, 25, … So one disc adds 1 move, the next two add 2 each, and
//! the next three add 4 each. Group number t has t discs, and each adds 2^(t - 1) moves. The first
//! t groups hold 1 + 2 + … + t discs, and they add up to (t - 1) 2^t + 1 moves.

use oj::{io, triangular};

const MODULUS: u64 = 1_000_007;

fn main() {
    io::each_case(|io| {
        let n = io.read("the number of discs", 0..=10u64.pow(18))?;
        writeln!(io, "{}", if n == 0 { 0 } else { compute_min_moves(n) })
    });
}

fn compute_min_moves(n: u64) -> u64 {
    let t = triangular::root(n);
    // The last group may not be full. Each missing disc saves 2^(t - 1) moves.
    let missing = t * (t + 1) / 2 - n;
    ((2 * (t - 1) - missing) * pow2_mod(t - 1) + 1) % MODULUS
}

fn pow2_mod(exponent: u64) -> u64 {
    if exponent == 0 {
        return 1;
    }
    let root = pow2_mod(exponent / 2);
    ((root * root) << (exponent % 2)) % MODULUS
}
