//! The number of floors that d drops and e eggs can cover. `src/bin/egg_drop.rs` derives the sum:
//!
//! ```text
//! reach(d, e) = C(d, 1) + C(d, 2) + … + C(d, e)
//! ```

/// With twelve eggs or more, this many drops cover more floors than a `u64` can count.
const TABLE_DROP_COUNT: usize = 255;
/// More eggs than this change no result that fits a `u64`.
const MAX_EFFECTIVE_EGGS: usize = 64;

/// `COVERED_FLOORS[e][d]` is reach(d, e), computed at compile time by Pascal's rule.
static COVERED_FLOORS: [[u64; TABLE_DROP_COUNT]; MAX_EFFECTIVE_EGGS + 1] = {
    let mut table = [[0u64; TABLE_DROP_COUNT]; MAX_EFFECTIVE_EGGS + 1];
    let mut e = 1;
    while e <= MAX_EFFECTIVE_EGGS {
        let mut d = 1;
        while d < TABLE_DROP_COUNT {
            table[e][d] = table[e - 1][d - 1].saturating_add(1).saturating_add(table[e][d - 1]);
            d += 1;
        }
        e += 1;
    }
    table
};

/// The maximum number of floors that `drops` drops of `eggs` eggs cover, saturating at `u64::MAX`.
///
/// ```
/// assert_eq!(oj::eggs::reach(14, 2), 14 + 91);
/// ```
#[inline]
pub fn reach(drops: u64, eggs: u64) -> u64 {
    if drops < TABLE_DROP_COUNT as u64 {
        return COVERED_FLOORS[eggs.min(MAX_EFFECTIVE_EGGS as u64) as usize][drops as usize];
    }
    let mut term = drops;
    let mut sum = if eggs == 0 { 0 } else { drops };
    for i in 2..=eggs {
        // C(d, i) = C(d, i - 1) * (d - i + 1) / i, where the product can need 128 bits.
        let next_term = u128::from(term) * u128::from(drops - i + 1) / u128::from(i);
        if next_term > u128::from(u64::MAX - sum) {
            return u64::MAX;
        }
        term = next_term as u64;
        sum += term;
    }
    sum
}

/// The minimum d with reach(d, `eggs`) ≥ `floors`. Requires `eggs` ≥ 1 unless `floors` is 0.
///
/// ```
/// assert_eq!(oj::eggs::fewest_drops(100, 2), 14);
/// ```
#[inline]
pub fn fewest_drops(floors: u64, eggs: u64) -> u64 {
    let mut drops = estimate_drops(floors, eggs);
    while reach(drops, eggs) < floors {
        drops += 1;
    }
    drops
}

/// A lower bound on the minimum d with reach(d, `eggs`) ≥ `floors`: either d or d - 1. Requires
/// `eggs` ≥ 1 unless `floors` is 0.
///
/// ```
/// assert_eq!(oj::eggs::estimate_drops(1000, 3), 19);
/// ```
#[inline]
pub fn estimate_drops(floors: u64, eggs: u64) -> u64 {
    let row = &COVERED_FLOORS[eggs.min(MAX_EFFECTIVE_EGGS as u64) as usize];
    let bit_length = u64::from(64 - floors.leading_zeros());
    match eggs {
        // With enough eggs, binary search is optimal.
        _ if eggs >= bit_length => bit_length,
        1 => floors,
        2 => crate::triangular::root(floors),
        _ if floors <= row[TABLE_DROP_COUNT - 1] => {
            row.partition_point(|&covered| covered < floors) as u64
        }
        // Here there are far more drops than eggs, so reach(d, e) is close to C(d + 1, e). That is
        // a product of e factors, divided by e!. The average factor is d - (e - 3)/2. The error
        // in d is below 0.1, so adding 0.9 never rounds up too far.
        _ => {
            let product = (2..=eggs).product::<u64>() as f64 * floors as f64;
            (compute_nth_root(product, eggs) + (eggs as f64 - 3.0) / 2.0 + 0.9) as u64
        }
    }
}

/// Uses Newton's method. `powf` would link libm, which adds to the startup time.
fn compute_nth_root(x: f64, n: u64) -> f64 {
    // Dividing the bits of a float by n divides its exponent by n. That is the initial estimate.
    let one_bits = 1f64.to_bits();
    let mut root = f64::from_bits(one_bits + (x.to_bits() - one_bits) / n);
    for _ in 0..3 {
        root += (x / root.powi(n as i32 - 1) - root) * (1.0 / n as f64);
    }
    root
}
