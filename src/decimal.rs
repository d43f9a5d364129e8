//! Arbitrary-precision (big integer) powers of two.
//!
//! A number is a vector of limbs in base 10^16, so printing needs no base conversion.

use std::fmt;

const LIMB_DIGITS: usize = 16;
/// A `u128` holds the sum of millions of products of two limbs.
const BASE: u64 = 10u64.pow(LIMB_DIGITS as u32);

/// An arbitrary-precision natural number.
pub struct Decimal {
    /// Least significant first, with no leading zero limbs.
    limbs: Vec<u64>,
}

impl Decimal {
    /// Computes 2^`exponent` by repeated squaring, in O(exponent²).
    pub fn power_of_two(exponent: u32) -> Decimal {
        if exponent <= 53 {
            return Decimal { limbs: vec![1 << exponent] };
        }
        let root = Decimal::power_of_two(exponent / 2).limbs;
        let mut limbs = Vec::with_capacity(2 * root.len() + 1);
        let last_index = root.len() - 1;
        let mut carry = 0;
        for column in 0..=2 * last_index {
            // The off-diagonal products are symmetric, so compute half of them.
            let factors = &root[column.saturating_sub(last_index)..=column.min(last_index)];
            let (low, high) = factors.split_at(factors.len() / 2);
            let multiply = |(&a, &b): (&u64, &u64)| u128::from(a) * u128::from(b);
            let off_diagonal: u128 = low.iter().zip(high.iter().rev()).map(multiply).sum();
            let diagonal = if factors.len() % 2 == 1 { multiply((&high[0], &high[0])) } else { 0 };
            // An odd exponent has one more factor of two.
            carry += (2 * off_diagonal + diagonal) << (exponent % 2);
            limbs.push(pop_low_limb(&mut carry));
        }
        while carry > 0 {
            limbs.push(pop_low_limb(&mut carry));
        }
        Decimal { limbs }
    }

    /// Subtracts `subtrahend` without borrowing, so it must not exceed the last digit. From 2 on, a
    /// power of two ends in 2, 4, 6 or 8.
    pub fn minus(mut self, subtrahend: u64) -> Decimal {
        self.limbs[0] -= subtrahend;
        self
    }
}

#[inline]
fn pop_low_limb(sum: &mut u128) -> u64 {
    let limb = (*sum % u128::from(BASE)) as u64;
    *sum /= u128::from(BASE);
    limb
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let last_index = self.limbs.len() - 1;
        write!(f, "{}", self.limbs[last_index])?;
        self.limbs[..last_index].iter().rev().try_for_each(|limb| write!(f, "{limb:0LIMB_DIGITS$}"))
    }
}
