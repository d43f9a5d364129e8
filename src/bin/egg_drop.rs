//! # Egg dropping, by binomial coefficients
//!
//! An egg breaks if you drop it from too high a floor. Find the highest safe floor with a limited
//! number of eggs.
//!
//! Input: `floors eggs`, for each case, as in ybt 1300 and Baekjoon 2266.
//! Output: the minimum number of drops in the worst case.
//!
//! Technique: invert the dynamic programming, then solve its recurrence. Let reach(d, e) be the
//! number of floors that d drops and e eggs can cover. If the first drop breaks the egg, d - 1
//! drops and e - 1 eggs must cover the floors below. If it does not, d - 1 drops and e eggs must
//! cover the floors above. So
//!
//! ```text
//! reach(d, e) = reach(d - 1, e - 1) + 1 + reach(d - 1, e),    reach(0, e) = reach(d, 0) = 0.
//! ```
//!
//! This is Pascal's rule, and it gives a sum of binomial coefficients:
//!
//! ```text
//! reach(d, e) = C(d, 1) + C(d, 2) + … + C(d, e).
//! ```
//!
//! The answer is the minimum d with reach(d, eggs) ≥ floors. Four problems need this sum, so
//! `reach` is in `src/eggs.rs`.

use oj::eggs::{estimate_drops, reach};
use oj::io;

fn main() {
    io::each_case(|io| {
        let floors: u64 = io.read("the number of floors", 0..)?;
        // Only a building with no floors needs no egg.
        let eggs = io.read("the number of eggs", floors.min(1)..)?;
        io.line(compute_min_drops(floors, eggs))
    });
}

fn compute_min_drops(floors: u64, eggs: u64) -> u64 {
    // A linear search from 0 gives the same answer. The estimate only saves time.
    let mut drops = estimate_drops(floors, eggs);
    while reach(drops, eggs) < floors {
        drops += 1;
    }
    drops
}
