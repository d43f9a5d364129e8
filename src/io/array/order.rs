//! Types that both array parsers share: a batch of parsed values, and its order.

/// The maximum number of values in a chunk. A chunk fits in the L1 cache.
pub const CHUNK_VALUES: usize = 1024;

/// The order of an array's values, from the weakest constraint to the strictest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Order {
    /// Unordered.
    Any,
    /// Non-decreasing: duplicates are allowed.
    Sorted,
    /// Strictly increasing.
    Increasing,
}

impl Order {
    /// The strictest order of a sequence, given which kinds of adjacent pairs it has.
    #[inline]
    pub(super) fn from_flags(has_descent: bool, has_duplicate: bool) -> Order {
        if has_descent {
            Order::Any
        } else if has_duplicate {
            Order::Sorted
        } else {
            Order::Increasing
        }
    }
}

/// Describes values that are parsed, but not yet consumed from the input buffer.
pub struct ParsedBatch {
    pub count: usize,
    /// The order of the values, including the value that precedes the batch.
    pub order: Order,
    /// The buffer index just past the last value.
    pub end: usize,
    /// The number of newlines between the read position and `end`.
    pub newline_count: u64,
}
