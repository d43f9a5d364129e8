//! Parsing the header of an `impl`, such as `impl<T> Print for Vec<T>`.
//!
//! An `impl` is reachable only if both its trait and its outermost type constructor are. These
//! two are the header's *targets*. Above, they are `Print` and `Vec`.
//!
//! The other types in a header are ignored, because the compiler can infer them. For example,
//! code can use `impl Items<Borrowed> for &Row` and never name `Borrowed` or `Row`.

use super::imports::LIBRARY_ROOTS;
use crate::commands::bundle::lexer::{is_identifier, Token, TokenSliceExt};

/// The trait or the self type of an `impl`.
pub enum ImplTarget<'a> {
    /// An unqualified name, as in `Print`. It is resolved in the enclosing module.
    Name(&'a str),
    /// The last segment of a path within the library, as in `crate::io::Print`.
    InLibrary(&'a str),
}

/// Returns the targets that can be determined: zero, one or two.
pub fn parse_impl_targets(tokens: &[Token]) -> Vec<ImplTarget<'_>> {
    let generics_start = tokens.find_top_level(0, &["impl"]) + 1;
    let start = skip_generics(tokens, generics_start);
    let generics = tokens.get(generics_start..start).unwrap_or_default();
    let mut targets = Vec::new();
    targets.extend(parse_target_at(tokens, start, generics));
    if let Some(type_start) = find_self_type(tokens, start) {
        targets.extend(parse_target_at(tokens, type_start, generics));
    }
    targets
}

/// Returns `None` for `&T`, a tuple, a generic parameter, a metavariable or an external path.
fn parse_target_at<'a>(
    tokens: &'a [Token],
    start: usize,
    generics: &[Token],
) -> Option<ImplTarget<'a>> {
    let mut index = start;
    if tokens.matches_at(index, "dyn") || tokens.matches_at(index, "$ crate") {
        index += 1;
    }
    let first_segment = tokens.text(index);
    if !tokens.matches_at(index + 1, "::") {
        let is_item_name =
            is_identifier(first_segment) && !declares_parameter(generics, first_segment);
        return is_item_name.then_some(ImplTarget::Name(first_segment));
    }
    while tokens.matches_at(index + 1, "::") {
        index += 2;
    }
    LIBRARY_ROOTS.contains(&first_segment).then_some(ImplTarget::InLibrary(tokens.text(index)))
}

/// Whether `name` may be declared in `generics`, such as `<T: Print, const N: usize>`.
fn declares_parameter(generics: &[Token], name: &str) -> bool {
    (0..generics.len()).any(|index| {
        let is_bound = matches!(generics.text_before(index, 1), ":" | "+");
        generics.text(index) == name && !is_bound
    })
}

/// Returns the index of `Type` in `Trait for Type`, or `None` for an inherent `impl`.
fn find_self_type(tokens: &[Token], start: usize) -> Option<usize> {
    let mut index = start;
    while !matches!(tokens.text(index), "where" | "{" | "") {
        // `for<'a>` is a higher-ranked binder within a type.
        if tokens.matches_at(index, "for") && !tokens.matches_at(index + 1, "<") {
            return Some(index + 1);
        }
        index = tokens.skip_token_tree(index);
    }
    None
}

/// Returns the index after the `<…>` at `start`, or `start` if there is none.
fn skip_generics(tokens: &[Token], start: usize) -> usize {
    if !tokens.matches_at(start, "<") {
        return start;
    }
    let mut depth = 1;
    let mut index = start + 1;
    while depth > 0 && index < tokens.len() {
        let is_arrow = tokens.matches_at(index - 1, "- >");
        if tokens.matches_at(index, "<") {
            depth += 1;
        } else if tokens.matches_at(index, ">") && !is_arrow {
            depth -= 1;
        }
        index = tokens.skip_token_tree(index);
    }
    index
}
