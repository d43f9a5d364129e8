//! Rendering the bundle: the solution, and the library as `mod oj`.

mod exports;
mod paths;
mod text;

use self::paths::Scope;
use self::text::INDENT;
use super::items::{Item, ItemKind};
use super::lexer::TokenSliceExt;
use crate::error::Result;

pub fn render(solution: &[Item], library: &[Item]) -> Result<String> {
    let (before_library, after_library) = solution.split_at(find_library_index(solution));
    let mut bundle = String::new();
    bundle += text::render_items(before_library, Scope::SolutionRoot, "")?.trim_end();
    bundle += "\n";
    if !library.is_empty() {
        bundle += &render_library_module(library)?;
    }
    bundle += &text::render_items(after_library, Scope::SolutionRoot, "")?;
    // `extern crate` adds `alloc` to the extern prelude only if it is in the crate root.
    if declares_alloc(library) && !declares_alloc(solution) {
        bundle += "extern crate alloc;\n";
    }
    Ok(bundle)
}

/// Returns the index in `solution` at which the library is inserted.
///
/// `macro_rules` macros have textual scope. The library precedes the solution's first macro, so
/// that the macro cannot shadow one that the library calls. Without a macro, the library is last.
fn find_library_index(solution: &[Item]) -> usize {
    solution.iter().position(may_define_macro).unwrap_or(solution.len())
}

fn may_define_macro(item: &Item) -> bool {
    // An inner attribute, `#![…]`, must precede all items.
    if item.tokens.matches_at(0, "# !") {
        return false;
    }
    let has_macro_use = item
        .descendants()
        .iter()
        .any(|descendant| descendant.tokens.contains_sequence("macro_use"));
    has_macro_use || matches!(item.kind, ItemKind::Macro | ItemKind::MacroCall)
}

fn render_library_module(library: &[Item]) -> Result<String> {
    let items = text::render_items(library, Scope::Library, INDENT)?;
    let mut module = String::new();
    module += "\n// The parts of the library that this solution uses.\n";
    module += "#[allow(dead_code, unused_imports, unused_macros)]\n";
    module += "mod oj {\n";
    module += &format!("{INDENT}{}\n", items.trim());
    for item in library.iter().flat_map(Item::descendants) {
        if exports::is_exported_macro(item) {
            module += &render_exported_macro(item)?;
        }
    }
    module += "}\n";
    Ok(module)
}

/// Renders a copy of the exported macro `item` as `oj_NAME`, and re-exports it as `oj::NAME`.
fn render_exported_macro(item: &Item) -> Result<String> {
    let name = &item.name;
    let code = text::render_item(item, Scope::Library, INDENT)?;
    let after_keyword = slice_after(&code, "macro_rules");
    let rules = slice_after(after_keyword, name);
    let mut copy = format!("{INDENT}#[macro_export]\n");
    copy += &format!("{INDENT}macro_rules! oj_{name}{rules}\n");
    copy += &format!("{INDENT}pub use crate::oj_{name} as {name};\n");
    Ok(copy)
}

fn slice_after<'a>(text: &'a str, delimiter: &str) -> &'a str {
    text.split_once(delimiter).map_or("", |(_, suffix)| suffix)
}

fn declares_alloc(items: &[Item]) -> bool {
    items.iter().any(|item| item.tokens.matches_at(0, "extern crate alloc ;"))
}
