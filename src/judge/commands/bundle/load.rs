//! Loading a crate's source as a tree of items.

use super::items::{classify_item, find_keyword, measure_item, Item, ItemKind};
use super::lexer::{tokenize, Token, TokenSliceExt};
use crate::error::{Error, Result};
use crate::escape::escape_os_str;
use crate::fs::read_utf8;
use std::path::{Path, PathBuf};

/// Attributes that mark an item, or as inner attributes their module, as test-only.
const TEST_ONLY_ATTRIBUTES: [&str; 4] =
    ["[ test ]", "[ cfg ( test )", "[ cfg ( all ( test ,", "[ cfg ( doctest"];

/// Loads the items of the crate whose root module is `file`.
pub fn load_crate(file: &Path, keep_docs: bool) -> Result<Vec<Item>> {
    ModuleLoader { file, directory: file.parent().unwrap_or(file).into(), keep_docs }.load()
}

struct ModuleLoader<'a> {
    file: &'a Path,
    /// The directory that holds the files of the submodules.
    directory: PathBuf,
    keep_docs: bool,
}

impl ModuleLoader<'_> {
    fn load(&self) -> Result<Vec<Item>> {
        let tokens = tokenize(&read_utf8(self.file)?, self.keep_docs)
            .map_err(|line| self.make_error(line, "unterminated string or comment"))?;
        self.parse_items(&tokens)
    }

    /// Splits `remaining` into items, and omits the test-only ones.
    fn parse_items(&self, mut remaining: &[Token]) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        while !remaining.is_empty() {
            let attribute_length = measure_inner_attribute(remaining);
            let tokens = &remaining[..attribute_length.unwrap_or_else(|| measure_item(remaining))];
            remaining = &remaining[tokens.len()..];
            if attribute_length.is_none() {
                if !is_test_only(&tokens[..find_keyword(tokens)]) {
                    items.push(self.parse_item(tokens)?);
                }
            } else if is_test_only(tokens) {
                // Skip the rest of the module, except for its empty last token.
                remaining = &remaining[remaining.len().saturating_sub(1)..];
            } else if !tokens.contains_sequence("[ doc") {
                items.push(Item::new(ItemKind::Other, "", self.file, tokens));
            }
        }
        Ok(items)
    }

    /// Parses one item, including the children of a module or of an inherent `impl`.
    fn parse_item(&self, tokens: &[Token]) -> Result<Item> {
        let (kind, name) = classify_item(tokens);
        let mut item = Item::new(kind, name, self.file, tokens);
        let line = tokens[0].line;
        // This also matches `path` inside `cfg_attr`.
        if kind == ItemKind::Module && tokens[..find_keyword(tokens)].contains_sequence("path =") {
            return Err(self.make_error(line, "cannot bundle a module with #[path]"));
        }
        let body_start = tokens.find_top_level(0, &[";", "{"]);
        let child_loader = ModuleLoader { directory: self.directory.join(name), ..*self };
        if kind == ItemKind::Module && tokens.matches_at(body_start, ";") {
            let make_missing_file_error =
                || self.make_error(line, &format!("file not found for module `{name}`"));
            let file = child_loader.find_module_file().ok_or_else(make_missing_file_error)?;
            item.children = ModuleLoader { file: &file, ..child_loader }.load()?;
            item.is_out_of_line = true;
        } else if matches!(kind, ItemKind::Module | ItemKind::InherentImpl)
            && body_start + 1 < tokens.len()
        {
            item.children = child_loader.parse_items(&extract_body(&tokens[body_start + 1..]))?;
        }
        if !item.children.is_empty() {
            item.tokens.truncate(body_start);
        }
        Ok(item)
    }

    /// Finds `NAME.rs` or `NAME/mod.rs`.
    fn find_module_file(&self) -> Option<PathBuf> {
        let files = [self.directory.with_extension("rs"), self.directory.join("mod.rs")];
        files.into_iter().find(|file| file.is_file())
    }

    fn make_error(&self, line: usize, message: &str) -> Error {
        format!("{}:{line}: {message}", escape_os_str(self.file)).into()
    }
}

/// Returns the token count of a leading inner attribute or inner doc comment, if there is one.
fn measure_inner_attribute(tokens: &[Token]) -> Option<usize> {
    if tokens.matches_at(0, "# !") {
        return Some(tokens.skip_token_tree(2));
    }
    tokens.text(0).starts_with('/').then_some(1)
}

fn is_test_only(attributes: &[Token]) -> bool {
    TEST_ONLY_ATTRIBUTES.iter().any(|pattern| attributes.contains_sequence(pattern))
}

/// Copies the `tokens` after an opening brace. The closing brace becomes an empty token, which
/// preserves its leading trivia.
fn extract_body(tokens: &[Token]) -> Vec<Token> {
    let mut body = tokens.to_vec();
    if let Some(closing_brace) = body.last_mut() {
        closing_brace.text.clear();
    }
    body
}
