//! Escaped excerpts of files, for reports.

use crate::escape::{escape_lines, expand_tabs};
use crate::fs::{read_head, read_tail};
use std::path::Path;

/// A file within both of these limits is shown in full.
const MAX_FULL_LINES: usize = 50;
const MAX_FULL_BYTES: usize = 2048;
/// How many lines of a longer input or output a report shows.
const MAX_DATA_LINES: usize = 5;
/// How many lines of stderr or of compiler output a report shows.
pub const MAX_MESSAGE_LINES: usize = 12;
const MAX_EXCERPT_BYTES: u64 = 800;

/// Formats all of `path` if it is short, and otherwise its first `MAX_DATA_LINES` lines. Each line
/// is escaped and preceded by `prefix`.
pub fn format_preview(path: &Path, prefix: &str) -> std::io::Result<String> {
    let head = read_head(path, MAX_FULL_BYTES as u64 + 1)?;
    let line_count = head.split_inclusive(|&byte| byte == b'\n').count();
    if head.len() <= MAX_FULL_BYTES && line_count <= MAX_FULL_LINES {
        return Ok(escape_lines(prefix, &head));
    }
    Ok(format_head_bytes(&head, prefix, MAX_DATA_LINES))
}

/// The first `max_lines` lines of `text`, each preceded by `prefix`.
pub fn format_head_bytes(text: &[u8], prefix: &str, max_lines: usize) -> String {
    let head = &text[..text.len().min(MAX_EXCERPT_BYTES as usize)];
    let lines = head.split_inclusive(|&byte| byte == b'\n');
    let excerpt = lines.take(max_lines).collect::<Vec<_>>().concat();
    escape_lines(prefix, &excerpt) + &format_ellipsis(excerpt.len() < text.len(), prefix)
}

/// The last `MAX_MESSAGE_LINES` lines of `path`, each preceded by `prefix`.
pub fn format_tail(path: &Path, prefix: &str) -> std::io::Result<String> {
    let bytes = read_tail(path, MAX_EXCERPT_BYTES)?;
    let mut lines: Vec<&[u8]> = bytes.split_inclusive(|&byte| byte == b'\n').collect();
    if bytes.len() as u64 == MAX_EXCERPT_BYTES && lines.len() > 1 {
        // The first line is incomplete.
        lines.remove(0);
    }
    let excerpt = lines[lines.len().saturating_sub(MAX_MESSAGE_LINES)..].concat();
    let is_truncated = (excerpt.len() as u64) < path.metadata()?.len();
    Ok(format_ellipsis(is_truncated, prefix) + &escape_lines(prefix, &expand_tabs(&excerpt)))
}

fn format_ellipsis(is_truncated: bool, prefix: &str) -> String {
    if is_truncated {
        format!("{prefix}...\n")
    } else {
        String::new()
    }
}
