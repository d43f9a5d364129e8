//! The names that code references. They are matched as text, with no name resolution.

use crate::commands::bundle::lexer::{is_identifier, split_identifiers, Token, TokenSliceExt};
use std::collections::HashSet;

#[derive(Default)]
pub struct References {
    /// Every identifier that may name an item.
    identifiers: HashSet<String>,
    /// The identifiers before `::`, and those in a `use`.
    modules: HashSet<String>,
    /// The identifiers that may name a method or an associated constant.
    members: HashSet<String>,
    /// Whether a macro builds a path or a method call from a metavariable. Any identifier may then
    /// name a module or a member.
    has_generated_names: bool,
}

impl References {
    pub fn has_identifier(&self, name: &str) -> bool {
        self.identifiers.contains(name)
    }

    pub fn has_module(&self, name: &str) -> bool {
        self.modules.contains(name) || self.has_generated_names && self.has_identifier(name)
    }

    pub fn has_member(&self, name: &str) -> bool {
        self.members.contains(name) || self.has_generated_names && self.has_identifier(name)
    }

    /// Returns whether `name` is new.
    pub fn add_identifier(&mut self, name: &str) -> bool {
        self.identifiers.insert(name.into())
    }

    pub fn add_tokens(&mut self, tokens: &[Token]) {
        let mut is_in_use = false;
        for index in 0..tokens.len() {
            let text = tokens.text(index);
            is_in_use = text == "use" || is_in_use && text != ";";
            self.has_generated_names |= is_metavariable_in_path(tokens, index);
            if may_be_format_string(text) {
                // A format string can capture a constant, as in "{LIMIT}".
                self.identifiers.extend(split_identifiers(text).map(String::from));
            } else if is_identifier(text)
                && !follows_dot(tokens, index)
                && tokens.text_before(index, 1) != "fn"
            {
                self.add_identifier(text);
            }
            if (is_in_use || tokens.matches_at(index + 1, "::"))
                && tokens.text_before(index, 2) != "std"
            {
                self.modules.insert(text.into());
            }
            self.members.extend(parse_member_reference(tokens, index).map(String::from));
        }
    }
}

fn may_be_format_string(text: &str) -> bool {
    text.starts_with(['"', 'r']) && text.contains('{')
}

/// Whether the token at `index` is a field or a method. Two dots are a range operator.
fn follows_dot(tokens: &[Token], index: usize) -> bool {
    tokens.text_before(index, 1) == "." && tokens.text_before(index, 2) != "."
}

/// Whether the token at `index` is a metavariable in a path or after a dot, as in `x.$method()`.
fn is_metavariable_in_path(tokens: &[Token], index: usize) -> bool {
    let is_metavariable = tokens.text_before(index, 1) == "$" && tokens.text(index) != "crate";
    is_metavariable
        && (tokens.matches_at(index + 1, "::")
            || matches!(tokens.text_before(index, 2), "." | "::"))
}

/// Returns the method or associated constant that the token at `index` references, if any.
fn parse_member_reference(tokens: &[Token], index: usize) -> Option<&str> {
    let is_method_call = follows_dot(tokens, index) && matches!(tokens.text(index + 1), "(" | "::");
    if is_method_call || tokens.text_before(index, 1) == "::" {
        Some(tokens.text(index))
    } else if tokens.matches_at(index, "write !") || tokens.matches_at(index, "writeln !") {
        Some("write_fmt")
    } else {
        None
    }
}
