//! # Egg dropping, by dynamic programming
//!
//! An egg breaks if you drop it from too high a floor. Find the highest safe floor with a limited
//! number of eggs.
//!
//! Input: `floors eggs`, for each case.
//! Output: the minimum number of drops in the worst case.
//!
//! Technique: dynamic programming (DP). Let f(n, m) be the answer for n floors and m eggs. Drop an
//! egg from floor i. If it breaks, i - 1 floors and m - 1 eggs remain. If it does not, n - i floors
//! and m eggs remain. So
//!
//! ```text
//! f(n, m) = min over i in 1..=n of 1 + max(f(i - 1, m - 1), f(n - i, m))
//! f(0, m) = 0,    f(n, 1) = n
//! ```
//!
//! `tests/c/egg_drop_dp.c` tries every i, in O(n²m). But the first term increases with i and the
//! second decreases, so the best i is the largest where the first does not exceed the second. A
//! larger n increases only the second term, so the best i is monotonic in n. That gives O(nm).

use oj::io;

const MAX_FLOORS: usize = 100_000;
/// Binary search takes at most this many drops, so more eggs change no answer.
const MAX_EFFECTIVE_EGGS: usize = 17;

fn main() {
    // `table[m][n]` is f(n, m). Later cases reuse it.
    let mut table = vec![vec![0]; MAX_EFFECTIVE_EGGS + 1];
    let mut best_floor = [1; MAX_EFFECTIVE_EGGS + 1];
    io::each_case(|io| {
        let floors = io.read("the number of floors", 0..=MAX_FLOORS)?;
        let eggs = io.read("the number of eggs", floors.min(1) as u64..)?;
        let eggs = eggs.min(MAX_EFFECTIVE_EGGS as u64) as usize;
        for m in 1..=eggs {
            for n in table[m].len()..=floors {
                let drops = match m {
                    1 => n as u32,
                    _ => compute_next_entry(&table[m], &table[m - 1], &mut best_floor[m]),
                };
                table[m].push(drops);
            }
        }
        writeln!(io, "{}", table[eggs][floors])
    });
}

/// f(n, m) for n = `row.len()`. `previous_row` is for m - 1 eggs. `i` is the best i for n - 1.
fn compute_next_entry(row: &[u32], previous_row: &[u32], i: &mut usize) -> u32 {
    let n = row.len();
    // Advance while a break on the next floor is not the worst case.
    while *i < n && previous_row[*i] <= row[n - *i - 1] {
        *i += 1;
    }
    1 + previous_row[*i - 1].max(row[n - *i])
}
