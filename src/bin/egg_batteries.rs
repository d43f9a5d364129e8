//! # Batteries
//!
//! Find the highest current that a battery survives. You may destroy two batteries.
//!
//! Judge: <https://open.kattis.com/problems/batteries>
//! Input: a level n that is known to break a battery, until `0`.
//! Output: the minimum number of tests in the worst case.
//!
//! Technique: a closed form, by triangular numbers. Level n needs no test, so this is two eggs and
//! n - 1 floors. As in `two_eggs.rs`, the answer is the minimum x with 1 + 2 + … + x ≥ n - 1.

use oj::{io, triangular};

fn main() {
    io::each_case(|io| match io.read("a level", 0..)? {
        0 => io.stop(),
        level => writeln!(io, "{}", triangular::root(level - 1)),
    });
}
