//! Escaping untrusted text for a terminal, a shell command or JSON, and other string formatting.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

const MAX_LINE_CHARS: usize = 140;
const MAX_SUGGESTION_DISTANCE: usize = 3;

/// Escapes control characters, non-printing characters, backslashes and invalid UTF-8.
pub fn escape(bytes: &[u8]) -> String {
    let valid_length =
        std::str::from_utf8(bytes).map_or_else(|error| error.valid_up_to(), str::len);
    let escape_char = |character: char| match character {
        '"' | '\'' => character.to_string(),
        _ if character.is_ascii() => (character as u8).escape_ascii().to_string(),
        _ => character.escape_debug().to_string(),
    };
    let text: String =
        String::from_utf8_lossy(&bytes[..valid_length]).chars().map(escape_char).collect();
    format!("{text}{}", bytes[valid_length..].escape_ascii())
}

pub fn escape_os_str(name: impl AsRef<OsStr>) -> String {
    escape(name.as_ref().as_bytes())
}

/// Escapes each line of `bytes`, and prepends `prefix` to it.
pub fn escape_lines(prefix: &str, bytes: &[u8]) -> String {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines
        .map(|line| format!("{prefix}{}\n", escape(line.strip_suffix(b"\n").unwrap_or(line))))
        .collect()
}

/// Replaces each tab with four spaces, for messages and source code, where tabs only indent.
pub fn expand_tabs(bytes: &[u8]) -> Vec<u8> {
    bytes.split(|&byte| byte == b'\t').collect::<Vec<_>>().join(&b"    "[..])
}

/// Restores the backslashes in `escaped`, so that source code is shown as written.
pub fn unescape_backslashes(escaped: &str) -> String {
    escaped.replace(r"\\", r"\")
}

/// Truncates an escaped `line` to `MAX_LINE_CHARS` characters and an ellipsis.
pub fn truncate_line(line: &str) -> String {
    match line.char_indices().nth(MAX_LINE_CHARS) {
        Some((end, _)) => format!("{}...", &line[..end]),
        None => line.into(),
    }
}

/// Returns the width of escaped `text` in terminal columns. East Asian characters have width 2.
pub fn measure_display_width(text: &str) -> usize {
    let get_width = |character: char| match character {
        // Half-width katakana and Hangul.
        '\u{ff61}'..='\u{ffdc}' => 1,
        '\u{1100}'..='\u{115f}' | '\u{2e80}'.. => 2,
        // Conjoining Hangul jamo, which occur in decomposed file names on macOS.
        '\u{1160}'..='\u{11ff}' => 0,
        _ => 1,
    };
    text.chars().map(get_width).sum()
}

/// Prepends `prefix` to each line of `text`, which must already be escaped.
pub fn indent(prefix: &str, text: &str) -> String {
    text.lines().map(|line| format!("{prefix}{line}\n")).collect()
}

/// Whether `byte` needs no quoting in a shell.
pub fn is_shell_safe(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"_-./+,:@".contains(&byte)
}

/// Quotes `arg` as one shell argument.
pub fn shell_quote(arg: impl AsRef<OsStr>) -> String {
    let bytes = arg.as_ref().as_bytes();
    let text = String::from_utf8_lossy(bytes);
    if escape(bytes) != text.replace('\\', r"\\") {
        format!("$'{}'", bytes.escape_ascii())
    } else if !bytes.is_empty() && bytes.iter().copied().all(is_shell_safe) {
        text.into()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

pub fn to_json_string(text: &str) -> String {
    let escape_char = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        '\n' => "\\n".to_string(),
        _ if character.is_control() => format!("\\u{:04x}", character as u32),
        _ => character.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape_char).collect::<String>())
}

/// Returns "; did you mean …?" with the element of `names` closest to `unknown_name`, or an empty
/// string if none is close.
pub fn format_suggestion<'a>(
    unknown_name: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> String {
    match names.into_iter().min_by_key(|name| compute_histogram_distance(name, unknown_name)) {
        Some(name) if compute_histogram_distance(name, unknown_name) <= MAX_SUGGESTION_DISTANCE => {
            format!("; did you mean {}?", escape_os_str(name))
        }
        _ => String::new(),
    }
}

/// Sums the differences in the counts of each printable ASCII character, ignoring case.
fn compute_histogram_distance(left: &str, right: &str) -> usize {
    let left = left.to_ascii_lowercase();
    let right = right.to_ascii_lowercase();
    let mut distance = 0;
    for character in '!'..='~' {
        distance += left.matches(character).count().abs_diff(right.matches(character).count());
    }
    distance
}

/// Formats `count` and `noun`, as in "1 case" or "2 cases".
pub fn pluralize(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
