//! A minimal Rust lexer. It separates code from literals and comments.

use std::ops::Range;

#[derive(Clone)]
pub struct Token {
    /// The whitespace and comments before the token.
    pub leading_trivia: String,
    /// An identifier, a literal, `::`, one punctuation character or an inner doc comment. The
    /// last token of a file is empty.
    pub text: String,
    pub line: usize,
}

/// Whether `text` has only identifier characters. Keywords and integers also match.
pub fn is_identifier(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_identifier_char)
}

pub fn split_identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_identifier_char(character))
}

fn is_identifier_char(character: char) -> bool {
    character == '_' || character.is_alphanumeric()
}

/// Tokenizes `source`, and drops doc comments unless `keep_docs` is set. The error is the line
/// number of an unterminated string or comment.
pub fn tokenize(source: &str, keep_docs: bool) -> Result<Vec<Token>, usize> {
    let source = source.replace("\r\n", "\n");
    let mut remaining = source.as_str();
    let mut line = 1;
    let mut trivia = String::new();
    let mut tokens = Vec::new();
    while !remaining.is_empty() {
        let (text, after) = remaining.split_at(measure_lexeme(remaining).ok_or(line)?);
        let has_prefix = |prefixes: &[&str]| prefixes.iter().any(|prefix| text.starts_with(prefix));
        let is_inner_doc = has_prefix(&["//!", "/*!"]);
        let is_outer_doc = has_prefix(&["///", "/**"]) && !has_prefix(&["////", "/***", "/**/"]);
        if (is_inner_doc || is_outer_doc) && !keep_docs {
            // If the comment is alone on its line, remove the whole line.
            trivia.truncate(trivia.trim_end_matches([' ', '\t']).len());
            if !trivia.ends_with('\n') && (!tokens.is_empty() || !trivia.is_empty()) {
                trivia.push(if text.ends_with('\n') { '\n' } else { ' ' });
            }
        } else if !is_inner_doc && (has_prefix(&["//", "/*"]) || text.trim().is_empty()) {
            trivia += text;
        } else {
            let leading_trivia = std::mem::take(&mut trivia);
            tokens.push(Token { leading_trivia, text: text.into(), line });
        }
        remaining = after;
        line += text.matches('\n').count();
    }
    tokens.push(Token { leading_trivia: trivia, text: String::new(), line });
    Ok(tokens)
}

/// Returns the length in bytes of the first token, comment or whitespace character in `text`.
fn measure_lexeme(text: &str) -> Option<usize> {
    let identifier_length =
        text.find(|character| !is_identifier_char(character)).unwrap_or(text.len());
    if matches!(&text[..identifier_length], "r" | "br" | "cr") {
        let hash_count = text[identifier_length..].bytes().take_while(|&byte| byte == b'#').count();
        if let Some(body) = text[identifier_length + hash_count..].strip_prefix('"') {
            let terminator = format!("\"{}", "#".repeat(hash_count));
            return Some(text.len() - body.len() + body.find(&terminator)? + terminator.len());
        }
    }
    let mut characters = text.chars();
    match (characters.next()?, characters.next(), characters.next()) {
        _ if identifier_length > 0 => Some(identifier_length),
        ('/', Some('/'), _) => Some(text.find('\n').map_or(text.len(), |end| end + 1)),
        ('/', Some('*'), _) => measure_block_comment(text.as_bytes()),
        (':', Some(':'), _) => Some(2),
        // Any other apostrophe starts a lifetime or a label.
        ('"', ..) | ('\'', Some('\\'), _) | ('\'', _, Some('\'')) => {
            measure_quoted_literal(text.as_bytes())
        }
        (character, ..) => Some(character.len_utf8()),
    }
}

fn measure_quoted_literal(text: &[u8]) -> Option<usize> {
    let mut offset = 1;
    while *text.get(offset)? != text[0] {
        offset += if text[offset] == b'\\' { 2 } else { 1 };
    }
    Some(offset + 1)
}

fn measure_block_comment(text: &[u8]) -> Option<usize> {
    let mut offset = 2;
    let mut depth = 1;
    while depth > 0 {
        match text.get(offset..offset + 2)? {
            b"/*" => {
                depth += 1;
                offset += 2;
            }
            b"*/" => {
                depth -= 1;
                offset += 2;
            }
            _ => offset += 1,
        }
    }
    Some(offset)
}

/// Lookups in a token slice. An out-of-bounds index reads as an empty token.
pub trait TokenSliceExt {
    fn text(&self, index: usize) -> &str;
    /// The text of the token that is at `index - distance`.
    fn text_before(&self, index: usize, distance: usize) -> &str;
    /// Whether `pattern` matches at any index.
    fn contains_sequence(&self, pattern: &str) -> bool;
    /// Whether the tokens that start at `index` match `pattern`, a space-separated token list.
    fn matches_at(&self, index: usize, pattern: &str) -> bool;
    /// Returns the index after the token at `start`, or after the delimited group that it opens.
    fn skip_token_tree(&self, start: usize) -> usize;
    /// Returns the first index at or after `start` whose token is in `terminators`. Delimited
    /// groups are skipped.
    fn find_top_level(&self, start: usize, terminators: &[&str]) -> usize;
    fn identifiers(&self, range: Range<usize>) -> impl Iterator<Item = &str>;
}

impl TokenSliceExt for [Token] {
    fn text(&self, index: usize) -> &str {
        self.get(index).map_or("", |token| &token.text)
    }

    fn text_before(&self, index: usize, distance: usize) -> &str {
        index.checked_sub(distance).map_or("", |index| self.text(index))
    }

    fn contains_sequence(&self, pattern: &str) -> bool {
        (0..self.len()).any(|index| self.matches_at(index, pattern))
    }

    fn matches_at(&self, index: usize, pattern: &str) -> bool {
        pattern.split(' ').enumerate().all(|(offset, text)| self.text(index + offset) == text)
    }

    fn skip_token_tree(&self, start: usize) -> usize {
        let mut depth = 0;
        for index in start..self.len() {
            match self.text(index) {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
            if depth <= 0 {
                return index + 1;
            }
        }
        self.len()
    }

    fn find_top_level(&self, start: usize, terminators: &[&str]) -> usize {
        let mut index = start;
        while index < self.len() && !terminators.contains(&self.text(index)) {
            index = self.skip_token_tree(index);
        }
        index
    }

    fn identifiers(&self, range: Range<usize>) -> impl Iterator<Item = &str> {
        range.map(|index| self.text(index)).filter(|text| is_identifier(text))
    }
}
