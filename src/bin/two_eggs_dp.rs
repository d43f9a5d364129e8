//! # Two eggs, by dynamic programming
//!
//! An egg breaks if you drop it from too high a floor. You have two eggs. Find the highest safe
//! floor.
//!
//! Input: the number of floors, for each case.
//! Output: the minimum number of drops in the worst case.
//!
//! Technique: dynamic programming (DP). Let f(n) be the answer for n floors. Drop the first egg
//! from floor i. If it breaks, the second egg must try the i - 1 floors below, one by one. If it
//! does not, n - i floors and two eggs remain. Take the worst case, and minimize over i:
//!
//! ```text
//! f(n) = min over i in 1..=n of 1 + max(i - 1, f(n - i)),    f(0) = 0
//! ```
//!
//! This takes O(n²) time. `two_eggs.rs` gets the same answers in closed form.

use oj::io;

fn main() {
    // Later cases reuse the DP table.
    let mut f = vec![0];
    io::each_case(|io| {
        let floors = io.read("the number of floors", 0..=10_000)?;
        for n in f.len()..=floors {
            let mut best = n;
            for i in 1..=n {
                best = best.min(1 + (i - 1).max(f[n - i]));
            }
            f.push(best);
        }
        writeln!(io, "{}", f[floors])
    });
}
