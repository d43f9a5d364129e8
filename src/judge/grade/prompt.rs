//! Detecting a prompt, such as "Enter n:", at the start of an output.

use super::comparator::{is_space, Comparator};
use super::reader::TextFile;
use std::io::Result;

/// The maximum length of a prompt, excluding whitespace.
const MAX_PROMPT_BYTES: usize = 400;
/// The characters that usually end a prompt.
const PROMPT_TERMINATORS: [char; 7] = [':', '：', '?', '？', '=', '>', '\n'];

/// Whether the tokens of `actual` match `expected` once a leading prompt is removed.
pub fn has_prompt(actual: TextFile, expected: TextFile, comparator: Comparator) -> Result<bool> {
    // If the remainder matches, the prompt accounts for all the extra non-whitespace bytes.
    let expected_length = count_non_whitespace(expected)?;
    let prompt_length = count_non_whitespace(actual)?.saturating_sub(expected_length);
    if expected_length == 0 || prompt_length == 0 || prompt_length > MAX_PROMPT_BYTES {
        return Ok(false);
    }
    let mut reader = actual.open_reader()?;
    let buffer = reader.fill_buf()?;
    let mut non_whitespace_offsets = (0..buffer.len()).filter(|&offset| !is_space(buffer[offset]));
    let Some(last_offset) = non_whitespace_offsets.nth(prompt_length - 1) else { return Ok(false) };
    // A prompt is not numeric and does not split a token, as in "1|3" or "Im|possible".
    let has_text = buffer[..=last_offset]
        .iter()
        .any(|byte| !byte.is_ascii_digit() && !b"+-. \t\r\n".contains(byte));
    let splits_token = buffer.get(last_offset..=last_offset + 1).is_some_and(|pair| {
        pair.iter().all(u8::is_ascii_alphabetic) || pair.iter().all(u8::is_ascii_digit)
    });
    reader.consume(last_offset + 1);
    Ok(has_text
        && !splits_token
        && comparator.find_mismatches(reader, expected.open_reader()?)?.token.is_none())
}

/// Whether `actual` starts with a likely prompt, followed by a token that resembles the first one
/// of `expected`. The remainder need not match.
pub fn may_have_prompt(actual: TextFile, expected: TextFile) -> Result<bool> {
    let actual_prefix = read_prefix(actual)?;
    let expected_prefix = read_prefix(expected)?;
    let Some(first_token) = expected_prefix.split_whitespace().next() else { return Ok(false) };
    if has_similar_first_token(&actual_prefix, first_token) {
        return Ok(false);
    }
    for (offset, terminator) in actual_prefix.match_indices(PROMPT_TERMINATORS) {
        // A whole line of text before a number is more often regular output than a prompt.
        if terminator == "\n" && is_numeric(first_token) {
            continue;
        }
        let prompt = &actual_prefix[..offset];
        let remainder = &actual_prefix[offset + terminator.len()..];
        if prompt.contains(char::is_alphabetic) && has_similar_first_token(remainder, first_token) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether the first token of `text` equals `expected_token`, or both are numeric.
fn has_similar_first_token(text: &str, expected_token: &str) -> bool {
    let Some(token) = text.split_whitespace().next() else { return false };
    token == expected_token || is_numeric(token) && is_numeric(expected_token)
}

fn is_numeric(token: &str) -> bool {
    token.starts_with(|character: char| character.is_ascii_digit() || character == '-')
}

fn read_prefix(text: TextFile) -> Result<String> {
    let mut reader = text.open_reader()?;
    let buffer = reader.fill_buf()?;
    Ok(String::from_utf8_lossy(&buffer[..buffer.len().min(MAX_PROMPT_BYTES)]).into())
}

fn count_non_whitespace(text: TextFile) -> Result<usize> {
    let mut count = 0;
    text.open_reader()?.skip_to(u64::MAX, |chunk| {
        count += chunk.iter().filter(|&&byte| !is_space(byte)).count();
    })?;
    Ok(count)
}
