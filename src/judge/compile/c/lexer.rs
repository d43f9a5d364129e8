//! A minimal lexer for C-like source code. It separates code from literals and comments.

pub struct Token {
    /// An identifier, a number, a literal with its quotes, or one punctuation character.
    pub text: String,
    pub line: usize,
}

pub struct TokenStream {
    pub tokens: Vec<Token>,
}

impl TokenStream {
    /// Tokenizes `source`, which must have LF line endings. `comment_prefix` starts a line comment.
    pub fn new(source: &str, comment_prefix: &str) -> TokenStream {
        let mut tokens = Vec::new();
        let mut remaining = source;
        let mut line = 1;
        while let Some(first_char) = remaining.chars().next() {
            let comment_length = measure_comment(remaining, comment_prefix);
            let length = comment_length.unwrap_or_else(|| measure_token(remaining, first_char));
            let (text, suffix) = remaining.split_at(length);
            if comment_length.is_none() && !first_char.is_ascii_whitespace() {
                tokens.push(Token { text: text.into(), line });
            }
            line += text.matches('\n').count();
            remaining = suffix;
        }
        TokenStream { tokens }
    }

    /// The text of the token at `index`, or an empty string if `index` is out of bounds.
    pub fn text(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &token.text)
    }

    /// Whether the tokens that start at `index` equal `texts`.
    pub fn matches_at(&self, index: usize, texts: &[&str]) -> bool {
        texts.iter().enumerate().all(|(offset, &text)| self.text(index + offset) == text)
    }

    pub fn contains_sequence(&self, texts: &[&str]) -> bool {
        (0..self.tokens.len()).any(|index| self.matches_at(index, texts))
    }

    /// Returns the line number of the first token whose index satisfies `predicate`.
    pub fn find_line(&self, predicate: impl Fn(usize) -> bool) -> Option<usize> {
        (0..self.tokens.len()).find(|&index| predicate(index)).map(|index| self.tokens[index].line)
    }

    /// The header's name, if an `#include` directive starts at `index`.
    pub fn parse_include(&self, index: usize) -> Option<String> {
        if !self.matches_at(index, &["#", "include"]) {
            return None;
        }
        let line = self.tokens[index].line;
        let operand = self.tokens[index + 2..].iter().take_while(|token| token.line == line);
        let parts: Vec<&str> = operand.map(|token| token.text.as_str()).collect();
        Some(parts.concat().trim_matches(['<', '>', '"']).into())
    }

    /// Returns the index after the `)` that matches the `(` at `start`.
    pub fn skip_parentheses(&self, start: usize) -> usize {
        let mut depth = 0;
        for index in start..self.tokens.len() {
            match self.text(index) {
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            if depth <= 0 {
                return index + 1;
            }
        }
        self.tokens.len()
    }
}

fn measure_comment(text: &str, comment_prefix: &str) -> Option<usize> {
    if let Some(body) = text.strip_prefix("/*") {
        return Some(body.find("*/").map_or(text.len(), |end| end + 4));
    } else if !text.starts_with(comment_prefix) {
        return None;
    }
    // A trailing backslash is a line continuation.
    let mut length = 0;
    for line in text.split_inclusive('\n') {
        length += line.len();
        if !line.trim_end().ends_with('\\') {
            break;
        }
    }
    Some(length)
}

fn measure_token(text: &str, first_char: char) -> usize {
    // A number can contain digit separators, as in 1'000.
    let is_identifier_char = |character: char| {
        character.is_ascii_alphanumeric()
            || character == '_'
            || character == '\'' && first_char.is_ascii_digit()
    };
    if let Some(length) = measure_raw_string(text) {
        length
    } else if first_char == '"' || first_char == '\'' {
        measure_quoted_literal(text, first_char)
    } else if is_identifier_char(first_char) {
        text.find(|character| !is_identifier_char(character)).unwrap_or(text.len())
    } else {
        first_char.len_utf8()
    }
}

/// Returns the literal's length in bytes. An unterminated literal ends at the end of its line.
fn measure_quoted_literal(text: &str, quote: char) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((offset, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if character == quote || character == '\n' {
            return offset + 1;
        }
    }
    text.len()
}

/// Returns the length in bytes of a C++ raw string literal, `R"delimiter(…)delimiter"`.
fn measure_raw_string(text: &str) -> Option<usize> {
    let (delimiter, _) = text.strip_prefix("R\"")?.split_once('(')?;
    let terminator = format!("){delimiter}\"");
    Some(text.find(&terminator)? + terminator.len())
}
