//! Finding the prologue of a C++ file: the `#include` lines before any other code or directive.
//!
//! Any prefix of a prologue can be precompiled. So on doubtful syntax, the prologue simply ends.

use std::ops::Range;

pub struct Include {
    /// The header's name, with its `<>` or `""`.
    pub header: String,
    /// The bytes of the directive in the source text.
    pub span: Range<usize>,
}

/// Parses the prologue of `text`. `#include "NAME"` ends it, unless `allows_quotes` says that no
/// directory of the user's is searched for it.
pub fn parse_prologue(text: &[u8], allows_quotes: bool) -> Vec<Include> {
    let mut includes = Vec::new();
    let mut offset = 0;
    while let Some(start) = skip_whitespace_and_comments(text, offset) {
        let Some(include) = parse_include(text, start) else { break };
        if include.header.starts_with('"') && !allows_quotes {
            break;
        }
        offset = include.span.end;
        includes.push(include);
    }
    includes
}

/// Returns `text` with `includes` replaced by spaces, so that no line or column changes.
pub fn erase_includes(text: &[u8], includes: &[Include]) -> Vec<u8> {
    let mut text = text.to_vec();
    for include in includes {
        text[include.span.clone()].fill(b' ');
    }
    text
}

/// Returns the offset of the next token, or `None` if the end of a comment is uncertain.
fn skip_whitespace_and_comments(text: &[u8], mut offset: usize) -> Option<usize> {
    loop {
        offset += text[offset..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        let remaining = &text[offset..];
        let comment = match remaining {
            [b'/', b'/', ..] => slice_line(remaining),
            [b'/', b'*', body @ ..] => {
                &remaining[..4 + body.windows(2).position(|pair| pair == b"*/")?]
            }
            _ => return Some(offset),
        };
        if has_line_continuation(comment) {
            return None;
        }
        offset += comment.len();
    }
}

/// Whether a line of `comment` ends in a backslash, or in `??/`, its trigraph.
fn has_line_continuation(comment: &[u8]) -> bool {
    String::from_utf8_lossy(comment).split(['\n', '\r']).any(|line| {
        let line = line.trim_end_matches(|character: char| character <= ' ');
        line.ends_with('\\') || line.ends_with("??/")
    })
}

/// Parses the directive at `start`. Only a line comment may follow it on its line.
fn parse_include(text: &[u8], start: usize) -> Option<Include> {
    let line = String::from_utf8_lossy(slice_line(&text[start..]));
    let is_horizontal_space = |character: char| character == ' ' || character == '\t';
    let directive = line.split("//").next()?.trim_end_matches(is_horizontal_space);
    let operand = directive.strip_prefix('#')?.trim_start_matches(is_horizontal_space);
    let header = operand.strip_prefix("include")?.trim_start_matches(is_horizontal_space);
    let closing_delimiter = if header.starts_with('<') { '>' } else { '"' };
    let name = header.strip_prefix(['<', '"'])?.strip_suffix(closing_delimiter)?;
    let is_name_char =
        |character: char| character.is_ascii_alphanumeric() || "_+-./".contains(character);
    // A relative path would resolve differently from the cache directory.
    let is_plain_name = name.chars().all(is_name_char) && !name.contains("./");
    is_plain_name.then(|| Include { header: header.into(), span: start..start + directive.len() })
}

fn slice_line(text: &[u8]) -> &[u8] {
    text.split(|byte| b"\n\r".contains(byte)).next().unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prologue_ends_at_the_first_doubtful_line() {
        for (text, expected) in [
            ("#include <a>\n#include<b.h>\nint x;\n#include <c>", "<a> <b.h>"),
            ("/* 汉\n*/ // x\r\n  #  include \"a\" // y\r\n\r\n#include <b>", "\"a\" <b>"),
            ("#include <a>\n#define N 1\n#include <b>", "<a>"),
            ("#include <a>\n// what??/\n#include <b>", "<a>"),
            ("#include <a> // x \\ \n#include <b>", "<a>"),
            ("// x\rint y;\n#include <a>", ""),
            ("/* *\\\n/ int y; /* */\n#include <a>", ""),
            ("/*/\n#include <a>", ""),
            ("#include <a> #include <b>", ""),
            ("#include <a//b>", ""),
            ("#include \"../a.h\"", ""),
            ("#include_next <a>", ""),
            ("#include HEADER", ""),
        ] {
            let includes = parse_prologue(text.as_bytes(), true);
            let headers: Vec<_> = includes.iter().map(|include| include.header.as_str()).collect();
            assert_eq!(headers.join(" "), expected, "{text}");
        }
        assert_eq!(parse_prologue(b"#include <a>\n#include \"b\"", false).len(), 1);
    }
}
