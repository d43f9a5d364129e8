//! # An egg-dropping plan
//!
//! Find the highest floor from which an egg survives, and print an optimal strategy.
//!
//! Input: `floors eggs`, for each case.
//! Output: the minimum number of drops in the worst case. Then one line with the floors that the
//! first egg is dropped from, as long as it survives.
//!
//! Technique: greedy. As in `egg_drop.rs`, d drops and e eggs cover reach(d, e) floors. If the
//! first egg breaks, the other eggs and the remaining drops must cover the floors that it skipped.
//! So each drop skips reach(remaining drops, eggs - 1) floors, and no more.

use oj::eggs::{fewest_drops, reach};
use oj::io::{self, Io, Result};

fn main() {
    io::each_case(solve);
}

fn solve(io: &mut Io) -> Result<()> {
    let floors: u64 = io.read("the number of floors", 0..)?;
    let eggs = io.read("the number of eggs", floors.min(1)..)?;
    let mut drops = fewest_drops(floors, eggs);
    io.line(drops)?;

    let mut floor = 0;
    while floor < floors {
        drops -= 1;
        let skipped = reach(drops, eggs - 1).min(floors - floor - 1);
        floor += skipped + 1;
        io.print(floor)?;
        if floor < floors {
            io.print(" ")?;
        }
    }
    io.line("")
}
