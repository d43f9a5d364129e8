//! Rewriting paths, so that they resolve to the same items in the bundle.
//!
//! In the library, `crate` becomes `crate::oj`. In the solution's submodules, so does `oj`.
//! A construct whose semantics cannot be preserved is an error.

use super::exports::is_exported_macro;
use crate::commands::bundle::items::Item;
use crate::commands::bundle::lexer::{is_identifier, Token, TokenSliceExt};
use crate::error::Result;
use crate::escape::escape_os_str;

/// Constructs that read files or Cargo's environment variables, or that shadow the library.
const UNSUPPORTED_CONSTRUCTS: [&str; 8] = [
    "include !",
    "include_str !",
    "include_bytes !",
    "env !",
    "extern crate oj",
    "mod oj",
    "as oj",
    "local_inner_macros",
];

/// The part of the bundle that an item belongs to.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    SolutionRoot,
    SolutionModule,
    Library,
}

/// Returns the bundle's text for `item.tokens[index]`.
pub fn rewrite_token(item: &Item, index: usize, scope: Scope) -> Result<&str> {
    let tokens = &item.tokens[..];
    if let Some(construct) = find_unsupported_construct(item, index, scope) {
        let line = tokens[index].line;
        return Err(
            format!("{}:{line}: cannot bundle {construct}", escape_os_str(&item.file)).into()
        );
    }
    match scope {
        Scope::Library => Ok(rewrite_library_path(tokens, index)),
        Scope::SolutionRoot => Ok(rewrite_root_path(tokens, index)),
        Scope::SolutionModule => Ok(rewrite_module_path(tokens, index)),
    }
}

/// Describes the construct that starts at `index`, if it cannot be bundled.
fn find_unsupported_construct(item: &Item, index: usize, scope: Scope) -> Option<String> {
    let tokens = &item.tokens[..];
    // `env != 1` is not a macro call.
    let is_comparison = tokens.matches_at(index + 2, "=");
    for pattern in UNSUPPORTED_CONSTRUCTS {
        if tokens.matches_at(index, pattern) && !is_comparison {
            return Some(pattern.replace(" !", "!"));
        }
    }
    let is_unhygienic_crate_path =
        tokens.matches_at(index, "crate ::") && tokens.text_before(index, 1) != "$";
    if is_unhygienic_crate_path && scope == Scope::Library && is_exported_macro(item) {
        return Some("`crate::` in an exported macro; write `$crate::`".into());
    }
    None
}

fn rewrite_library_path(tokens: &[Token], index: usize) -> &str {
    let previous = tokens.text_before(index, 1);
    if tokens.text(index) != "crate" || previous == "extern" {
        tokens.text(index)
    } else if previous == "(" && tokens.matches_at(index + 1, ")") {
        // `pub(crate)` becomes `pub(in crate::oj)`.
        "in crate::oj"
    } else {
        "crate::oj"
    }
}

/// In the crate root, `oj::io` resolves unchanged. Only `::oj::io` must become `crate::oj::io`.
fn rewrite_root_path(tokens: &[Token], index: usize) -> &str {
    let previous = tokens.text_before(index, 1);
    let continues_path = previous == ">" || (is_identifier(previous) && previous != "use");
    if tokens.matches_at(index, ":: oj") && !continues_path {
        "crate::"
    } else {
        tokens.text(index)
    }
}

/// Both `oj::io` and `::oj::io` become `crate::oj::io`.
fn rewrite_module_path(tokens: &[Token], index: usize) -> &str {
    let previous = tokens.text_before(index, 1);
    let starts_path = previous == "use" || (previous != "::" && tokens.matches_at(index + 1, "::"));
    if tokens.text(index) == "oj" && starts_path {
        "crate::oj"
    } else {
        rewrite_root_path(tokens, index)
    }
}
