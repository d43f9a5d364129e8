//! Bulk parsing of `i64` arrays, a chunk at a time.
//!
//! The fast path is the SIMD parser if the CPU has AVX2, and the scalar parser otherwise. Neither
//! reports errors. Any token that they do not accept falls back to [`Io::read`], which validates
//! it.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod order;
mod scalar;

use self::order::ParsedBatch;
use super::buffer::is_whitespace;
use super::{Io, Result};

pub use self::order::Order;
pub use self::order::CHUNK_VALUES;

/// A contiguous slice of an array.
pub struct Chunk<'a> {
    /// The index of `values[0]` in the whole array.
    pub start: u64,
    /// The values.
    pub values: &'a [i64],
    /// An order that `values` is known to have. It is at least as strict as the required order.
    pub order: Order,
}

/// Reads `count` values, which must be in `order`, into a vector. It does not preallocate.
pub fn read(io: &mut Io, label: &str, count: u64, order: Order) -> Result<Vec<i64>> {
    let mut values = Vec::new();
    read_chunks(io, label, count, order, |chunk| values.extend(chunk.values))?;
    Ok(values)
}

/// Reads `count` values, which must be in `order`, in O(1) memory. Calls `visit` on each chunk.
pub fn read_chunks(
    io: &mut Io,
    label: &str,
    count: u64,
    order: Order,
    mut visit: impl FnMut(Chunk),
) -> Result<()> {
    let mut buffer = vec![0; count.min(CHUNK_VALUES as u64) as usize];
    let mut reader = ArrayReader { io, label, order, previous: None };
    let mut start = 0;
    while start < count {
        let max_length = (count - start).min(buffer.len() as u64) as usize;
        let (length, order) = reader.read_chunk(&mut buffer[..max_length])?;
        visit(Chunk { start, values: &buffer[..length], order });
        start += length as u64;
    }
    Ok(())
}

struct ArrayReader<'a> {
    io: &'a mut Io,
    label: &'a str,
    /// The required order.
    order: Order,
    /// The last value read.
    previous: Option<i64>,
}

impl ArrayReader<'_> {
    /// Reads at least one value into `output`. Returns the number of values, and their order.
    fn read_chunk(&mut self, output: &mut [i64]) -> Result<(usize, Order)> {
        #[cfg(target_arch = "x86_64")]
        {
            let (bytes, position) = self.io.input.bytes_and_position();
            match avx2::parse(bytes, position, output, self.previous.unwrap_or(i64::MIN)) {
                // Near a buffer boundary, one checked read makes progress.
                Some(batch) if batch.count == 0 => {
                    return Ok((1, self.read_checked_value(&mut output[0])?));
                }
                Some(batch) if self.consume_batch(&batch, output) => {
                    return Ok((batch.count, batch.order));
                }
                _ => {}
            }
        }
        Ok((output.len(), self.fill_scalar(output)?))
    }

    /// Fills all of `output` without SIMD, and returns the order of the values.
    fn fill_scalar(&mut self, mut output: &mut [i64]) -> Result<Order> {
        let mut order = Order::Increasing;
        while !output.is_empty() {
            let (bytes, position) = self.io.input.bytes_and_position();
            let batch = scalar::parse(bytes, position, output, self.previous.unwrap_or(i64::MIN));
            if self.consume_batch(&batch, output) {
                order = order.min(batch.order);
                output = &mut output[batch.count..];
            } else {
                order = order.min(self.read_checked_value(&mut output[0])?);
                output = &mut output[1..];
            }
        }
        Ok(order)
    }

    /// Marks `batch`, which was parsed into `values`, as read. Returns `false` instead if it is
    /// empty or out of order.
    fn consume_batch(&mut self, batch: &ParsedBatch, values: &[i64]) -> bool {
        if batch.count == 0 || batch.order < self.order {
            return false;
        }
        // `Io::reject` needs the start of the last token.
        let (bytes, _) = self.io.input.bytes_and_position();
        let separator = bytes[..batch.end].iter().rposition(|&byte| is_whitespace(byte));
        let start = separator.map_or(0, |index| index + 1);
        self.io.input.advance_to(start, batch.end, batch.newline_count);
        self.previous = Some(values[batch.count - 1]);
        true
    }

    /// Reads and validates one `value`. Returns its order relative to the previous value.
    fn read_checked_value(&mut self, value: &mut i64) -> Result<Order> {
        *value = self.io.read(self.label, ..)?;
        let previous = match self.previous.replace(*value) {
            Some(previous) => previous,
            None => return Ok(Order::Increasing),
        };
        let order = Order::from_flags(*value < previous, *value == previous);
        if order < self.order {
            let name = match self.order {
                Order::Sorted => "non-decreasing",
                _ => "strictly increasing",
            };
            let expected = format!("{} in {name} order (previous: {previous})", self.label);
            return Err(self.io.reject(expected));
        }
        Ok(order)
    }
}
