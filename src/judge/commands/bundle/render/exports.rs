//! Finding the macros that have `#[macro_export]`.
//!
//! The attribute puts a macro in the crate root, which in a bundle belongs to the solution. So
//! it is removed from a library macro, and a renamed copy is exported instead.

use crate::commands::bundle::items::{Item, ItemKind};
use crate::commands::bundle::lexer::TokenSliceExt;
use std::ops::Range;

const EXPORT_ATTRIBUTE: &str = "# [ macro_export ]";

pub fn is_exported_macro(item: &Item) -> bool {
    find_export_attribute(item).is_some()
}

/// Returns the index range of `#[macro_export]` in `item.tokens`.
pub fn find_export_attribute(item: &Item) -> Option<Range<usize>> {
    if item.kind != ItemKind::Macro {
        return None;
    }
    let start =
        (0..item.tokens.len()).find(|&index| item.tokens.matches_at(index, EXPORT_ATTRIBUTE))?;
    let length = EXPORT_ATTRIBUTE.split(' ').count();
    Some(start..start + length)
}
