//! The rule of some judges that rejects the `optimize` pragma and attribute.

use super::lexer::TokenStream;
use crate::compile::{CompileError, Source};
use crate::error::Result;
use crate::escape::escape_os_str;
use crate::fs::read_source;

const ATTRIBUTE_NAMES: [&str; 2] = ["optimize", "__optimize__"];

/// The compile error, if the site has that rule and `source` breaks it.
pub fn check_optimize_pragma(source: &Source) -> Result<Option<CompileError>> {
    if !source.site.rejects_optimize_pragma || !read_source(&source.file)?.contains("optimize") {
        return Ok(None);
    }
    let tokens = source.preprocess()?;
    let Some(line) = tokens.find_line(|index| is_optimize_directive(&tokens, index)) else {
        return Ok(None);
    };
    let rule = format!("{} rejects the `optimize` pragma and attribute", source.site.display_name);
    let text =
        format!("{}:{line}: {rule}. Remove it, or add `--judge any`.", escape_os_str(&source.file));
    Ok(Some(CompileError::from_site_rule(text)))
}

fn is_optimize_directive(tokens: &TokenStream, index: usize) -> bool {
    let is_name = |index| ATTRIBUTE_NAMES.contains(&tokens.text(index));
    match tokens.text(index) {
        "#" => tokens.matches_at(index + 1, &["pragma", "GCC", "optimize"]),
        "__attribute__" | "__attribute" => (index..tokens.skip_parentheses(index + 1))
            .any(|name_index| is_name(name_index) && tokens.text(name_index + 1) == "("),
        "gnu" | "__gnu__" => tokens.matches_at(index + 1, &[":", ":"]) && is_name(index + 3),
        _ => false,
    }
}
