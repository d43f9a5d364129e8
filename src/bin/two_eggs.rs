//! # Two eggs, in closed form
//!
//! An egg breaks if you drop it from too high a floor. You have two eggs. Find the highest safe
//! floor.
//!
//! Input: the number of floors, for each case.
//! Output: the minimum number of drops in the worst case.
//!
//! Technique: a closed form, by triangular numbers. Suppose that you have x drops. If the first egg
//! breaks, the second must try the floors below it one by one. So the first drop can be at most x
//! floors up. If the egg survives, the next drop can be x - 1 floors higher, then x - 2, and so on.
//! So x drops cover
//!
//! ```text
//! x + (x - 1) + … + 1 = x(x + 1)/2 floors.
//! ```
//!
//! The answer is the minimum x with x(x + 1)/2 ≥ floors. For 100 floors, that is 14.

use oj::io;

fn main() {
    io::each_case(|io| {
        let floors = io.read("the number of floors", 0..)?;
        io.line(compute_min_drops(floors))
    });
}

fn compute_min_drops(floors: u64) -> u64 {
    // x(x + 1) is close to x², so the answer is this square root, or one more.
    let x = (2.0 * floors as f64).sqrt() as u64;
    // An `f64` has rounding errors, so exact integer arithmetic decides between the two.
    let covered = u128::from(x) * u128::from(x + 1) / 2;
    if covered >= u128::from(floors) {
        x
    } else {
        x + 1
    }
}
