//! The static memory size of an ELF executable, which includes its global arrays.
//!
//! The kernel cannot load an executable with huge arrays, so there is no process to measure.

use crate::fs::read_head;
use std::path::Path;

/// The ELF magic number, followed by `ELFCLASS64` and `ELFDATA2LSB` (little-endian).
const ELF64_LE_MAGIC: &[u8] = b"\x7fELF\x02\x01";
/// The length of the file prefix that is read. It covers the program header table.
const HEADER_BYTES: u64 = 4096;
/// The `p_type` of a loadable segment.
const PT_LOAD: u64 = 1;

/// Sums `p_memsz` over the loadable segments of `binary`. Returns 0 for a file of another format.
pub fn sum_load_segments(binary: &Path) -> u64 {
    let header = read_head(binary, HEADER_BYTES).unwrap_or_default();
    if !header.starts_with(ELF64_LE_MAGIC) {
        return 0;
    }
    let table_offset = read_uint_le(&header, 32, 8);
    let entry_size = read_uint_le(&header, 54, 2);
    let entry_count = read_uint_le(&header, 56, 2);
    let mut total_bytes = 0;
    for index in 0..entry_count {
        let entry_offset = table_offset + index * entry_size;
        if read_uint_le(&header, entry_offset, 4) == PT_LOAD {
            total_bytes += read_uint_le(&header, entry_offset + 40, 8);
        }
    }
    total_bytes
}

/// Reads a little-endian unsigned integer of `length` bytes at `offset` in `header`.
fn read_uint_le(header: &[u8], offset: u64, length: usize) -> u64 {
    let bytes = header.iter().skip(offset as usize).take(length);
    bytes.rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
