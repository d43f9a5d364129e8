//! # Chernobyl' Eagle on a Roof
//!
//! Egg dropping: find the highest floor from which an egg survives, with a limited number of eggs.
//!
//! Judge: <https://acm.timus.ru/problem.aspx?space=1&num=1223>; also Timus 1597.
//! Input: `eggs floors`, in that order, until `0 0`.
//! Output: the minimum number of drops in the worst case.
//!
//! Technique: binomial coefficients. d drops of e eggs cover C(d, 1) + … + C(d, e) floors, as
//! `egg_drop.rs` shows. Find the minimum d that covers all floors.

use oj::eggs::fewest_drops;
use oj::io::{self, Io, Result};

fn main() {
    io::each_case(solve);
}

fn solve(io: &mut Io) -> Result<()> {
    let eggs = io.read("the number of eggs", 0..)?;
    let floors = io.read("the number of floors", 0..)?;
    if eggs == 0 && floors == 0 {
        return io.stop();
    } else if eggs == 0 {
        return Err(io.reject("0 floors for 0 eggs"));
    }
    writeln!(io, "{}", fewest_drops(floors, eggs))
}
