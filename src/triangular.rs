//! Triangular numbers: 1 + 2 + … + x = x(x + 1)/2.

/// 1 + 2 + … + `x`. The result can need more than 64 bits.
#[inline]
pub fn sum(x: u64) -> u128 {
    u128::from(x) * u128::from(x + 1) / 2
}

/// The minimum `x` with 1 + 2 + … + x ≥ `n`, in O(1). `src/bin/two_eggs.rs` derives the method.
///
/// ```
/// assert_eq!(oj::triangular::root(100), 14);
/// ```
#[inline]
pub fn root(n: u64) -> u64 {
    let x = (2.0 * n as f64).sqrt() as u64;
    x + u64::from(sum(x) < n.into())
}
