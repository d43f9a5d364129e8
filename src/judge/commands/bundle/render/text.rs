//! Rendering items as source text, with their original whitespace and comments.

use super::exports;
use super::paths::{self, Scope};
use crate::commands::bundle::items::{Item, ItemKind};
use crate::error::Result;

pub const INDENT: &str = "    ";

/// Renders `items`, and prefixes each line after the first with `indent`.
pub fn render_items(items: &[Item], scope: Scope, indent: &str) -> Result<String> {
    let mut text = String::new();
    for item in items {
        text += &render_item(item, scope, indent)?;
    }
    Ok(text)
}

pub fn render_item(item: &Item, scope: Scope, indent: &str) -> Result<String> {
    Ok(render_tokens(item, scope, indent)? + &render_body(item, scope, indent)?)
}

fn render_tokens(item: &Item, scope: Scope, indent: &str) -> Result<String> {
    let omitted_range = match scope {
        Scope::Library => exports::find_export_attribute(item).unwrap_or_default(),
        Scope::SolutionRoot | Scope::SolutionModule => 0..0,
    };
    let mut text = String::new();
    for (index, token) in item.tokens.iter().enumerate() {
        if !omitted_range.contains(&index) {
            text += &indent_lines(&token.leading_trivia, indent);
            text += paths::rewrite_token(item, index, scope)?;
        }
    }
    Ok(text)
}

/// Renders the body of a module or of an `impl`. Returns an empty string for any other item.
fn render_body(item: &Item, scope: Scope, indent: &str) -> Result<String> {
    let enters_module = item.kind == ItemKind::Module && scope == Scope::SolutionRoot;
    let inner_scope = if enters_module { Scope::SolutionModule } else { scope };
    if item.is_out_of_line {
        // An out-of-line module is inlined, so its children need one more indentation level.
        let inner_indent = format!("{indent}{INDENT}");
        let body = render_items(&item.children, inner_scope, &inner_indent)?;
        return Ok(format!(" {{\n{inner_indent}{}\n{indent}}}", body.trim()));
    }
    if item.children.is_empty() {
        return Ok(String::new());
    }
    let mut body = render_items(&item.children, inner_scope, indent)?;
    // If the first child was pruned, remove the empty line that followed it.
    if body.starts_with("\n\n") {
        body.remove(0);
    }
    Ok(format!(" {{{body}}}"))
}

/// Inserts `indent` after each newline in `text`, except on empty lines.
fn indent_lines(text: &str, indent: &str) -> String {
    let line_start = format!("\n{indent}");
    let empty_line = format!("\n{indent}\n");
    text.replace('\n', &line_start).replace(&empty_line, "\n\n")
}
