//! Parsing a `use` declaration.

use crate::commands::bundle::lexer::{Token, TokenSliceExt};

/// A path that starts with one of these segments resolves within the library.
pub const LIBRARY_ROOTS: [&str; 3] = ["crate", "super", "self"];

/// Whether the `use` in `tokens` is known to import from the library.
pub fn is_from_library(tokens: &[Token]) -> bool {
    let first_segment = tokens.text(tokens.find_top_level(0, &["use"]) + 1);
    LIBRARY_ROOTS.contains(&first_segment)
}

/// Lists the last segment of each path. For `use a::{b, c::D};` these are `b` and `D`.
pub fn list_imported_names(tokens: &[Token]) -> Vec<&str> {
    let mut names = Vec::new();
    for index in 0..tokens.len() {
        let ends_path = matches!(tokens.text(index + 1), "," | "}" | ";");
        if ends_path && !matches!(tokens.text(index), "," | "}") {
            names.push(tokens.text(index));
        }
    }
    names
}

/// Whether the `use` in `tokens` imports from `std` or `core`, or renames an item with `as`.
pub fn is_standard_or_renamed(tokens: &[Token]) -> bool {
    tokens
        .identifiers(0..tokens.len())
        .any(|identifier| matches!(identifier, "std" | "core" | "as"))
}
