//! Determining which items a macro can expand to.

use crate::commands::bundle::lexer::{is_identifier, Token, TokenSliceExt};

/// A macro with one of these keywords or fragment specifiers outside an `impl` may define any item.
const ITEM_KEYWORDS: [&str; 12] = [
    "fn", "struct", "enum", "union", "trait", "type", "const", "static", "mod", "use", "tt", "item",
];

/// Returns the `impl` blocks in the macro `name`, or `None` if it may expand to other items too.
pub fn extract_impl_blocks<'a>(tokens: &'a [Token], name: &str) -> Option<Vec<&'a [Token]>> {
    let mut impls = Vec::new();
    let mut index = 0;
    while index < tokens.len() {
        if tokens.matches_at(index, "impl") {
            let end = tokens.skip_token_tree(tokens.find_top_level(index, &["{"]));
            impls.push(&tokens[index..end]);
            index = end;
        } else if is_item_start(tokens, index) || calls_another_macro(tokens, index, name) {
            return None;
        } else {
            index += 1;
        }
    }
    Some(impls)
}

fn is_item_start(tokens: &[Token], index: usize) -> bool {
    // `$type` is a metavariable, not a keyword.
    let is_metavariable = tokens.text_before(index, 1) == "$";
    ITEM_KEYWORDS.contains(&tokens.text(index)) && !is_metavariable
}

fn calls_another_macro(tokens: &[Token], index: usize, macro_name: &str) -> bool {
    let text = tokens.text(index);
    is_identifier(text) && tokens.matches_at(index + 1, "!") && text != macro_name
}
