//! Splitting and classifying Rust items: modules, functions, types and so on.

use super::lexer::{is_identifier, Token, TokenSliceExt};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub enum ItemKind {
    Module,
    /// An `impl` with no trait. Its members are its children.
    InherentImpl,
    TraitImpl,
    /// A struct, an enum, a union or a trait.
    Type,
    /// A function, a constant, a static or a type alias.
    Value,
    Macro,
    MacroCall,
    Use,
    Other,
}

pub struct Item {
    pub kind: ItemKind,
    pub name: String,
    pub file: PathBuf,
    /// The item's tokens. If it has `children`, only those before the opening brace.
    pub tokens: Vec<Token>,
    pub children: Vec<Item>,
    /// Whether this is an out-of-line module, `mod NAME;`.
    pub is_out_of_line: bool,
    pub is_reachable: bool,
}

impl Item {
    pub fn new(kind: ItemKind, name: &str, file: &Path, tokens: &[Token]) -> Item {
        Item {
            kind,
            name: name.into(),
            file: file.into(),
            tokens: tokens.to_vec(),
            children: Vec::new(),
            is_out_of_line: false,
            is_reachable: false,
        }
    }

    /// This item and all nested items, in preorder.
    pub fn descendants(&self) -> Vec<&Item> {
        [self].into_iter().chain(self.children.iter().flat_map(Item::descendants)).collect()
    }
}

/// Returns the index of the first token after an item's attributes and visibility.
pub fn find_keyword(tokens: &[Token]) -> usize {
    let mut index = 0;
    while tokens.matches_at(index, "# [") || tokens.matches_at(index, "pub (") {
        index = tokens.skip_token_tree(index + 1);
    }
    index + usize::from(tokens.matches_at(index, "pub"))
}

/// Returns the token count of the first item in `tokens`.
pub fn measure_item(tokens: &[Token]) -> usize {
    let mut end = tokens.skip_token_tree(tokens.find_top_level(0, &[";", "{"]));
    // An item can continue after a closing brace, as in `use a::{b};` or `Matrix<{ N }>`.
    while !tokens.matches_at(end - 1, ";") && !is_item_start(tokens.text(end)) {
        end = tokens.skip_token_tree(tokens.find_top_level(end, &[";", "{"]));
    }
    end
}

fn is_item_start(text: &str) -> bool {
    ["", "#", "::"].contains(&text) || is_identifier(text) && !["else", "as"].contains(&text)
}

/// Returns the item's kind and the name that it defines. For a macro call, the macro's name.
pub fn classify_item(tokens: &[Token]) -> (ItemKind, &str) {
    let mut index = find_keyword(tokens);
    index += usize::from(
        tokens.matches_at(index, "const fn") || tokens.matches_at(index, "const unsafe"),
    );
    index += usize::from(tokens.matches_at(index, "unsafe"));
    let name = tokens.text(index + 1);
    match tokens.text(index) {
        _ if tokens.matches_at(index + 1, "r #") => (ItemKind::Other, ""),
        "mod" => (ItemKind::Module, name),
        "impl" => (classify_impl(tokens, index), ""),
        "struct" | "enum" | "union" | "trait" => (ItemKind::Type, name),
        "static" if name == "mut" => (ItemKind::Value, tokens.text(index + 2)),
        "fn" | "const" | "static" | "type" => (ItemKind::Value, name),
        "macro_rules" => (ItemKind::Macro, tokens.text(index + 2)),
        "use" => (ItemKind::Use, ""),
        first if is_identifier(first) && matches!(name, "!" | "::") => (ItemKind::MacroCall, first),
        _ => (ItemKind::Other, ""),
    }
}

/// Classifies the `impl` whose keyword is at `index`.
fn classify_impl(tokens: &[Token], index: usize) -> ItemKind {
    let body_start = tokens.find_top_level(index, &[";", "{"]);
    let has_trait = tokens.find_top_level(index, &["for", "{"]) < body_start;
    // A header with braces, as in `Matrix<{ N }>`, is not parsed, so the `impl` is not split.
    let is_header_brace_free = tokens.skip_token_tree(body_start) == tokens.len();
    if is_header_brace_free && !has_trait {
        ItemKind::InherentImpl
    } else {
        ItemKind::TraitImpl
    }
}
