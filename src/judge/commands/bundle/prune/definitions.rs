//! The symbol table of the library.

use super::imports;
use crate::commands::bundle::items::{Item, ItemKind};
use crate::commands::bundle::lexer::Token;
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct Definitions {
    /// The names of all its items.
    pub names: HashSet<String>,
    /// The names of its types and traits.
    types: HashSet<String>,
    /// The names that may also resolve to another item, such as an alias or a trait of `std`.
    ambiguous_names: HashSet<String>,
    /// The tokens of each macro, by name. Macros with the same name are concatenated.
    pub macros: HashMap<String, Vec<Token>>,
}

impl Definitions {
    pub fn from_items(library: &[Item]) -> Definitions {
        let mut definitions = Definitions::default();
        for item in library.iter().flat_map(Item::descendants) {
            definitions.add_item(item);
        }
        definitions
    }

    /// Whether `name` unambiguously refers to a type or a trait of the library.
    pub fn is_type(&self, name: &str) -> bool {
        self.types.contains(name) && !self.ambiguous_names.contains(name)
    }

    fn add_item(&mut self, item: &Item) {
        // A macro call has the name of its macro, but it does not define that name.
        if item.kind == ItemKind::MacroCall {
            return;
        }
        self.names.insert(item.name.clone());
        if item.kind == ItemKind::Type {
            self.types.insert(item.name.clone());
        } else if item.kind == ItemKind::Value {
            self.ambiguous_names.insert(item.name.clone());
        } else if item.kind == ItemKind::Use && imports::is_standard_or_renamed(&item.tokens) {
            let names = imports::list_imported_names(&item.tokens);
            self.ambiguous_names.extend(names.into_iter().map(String::from));
        } else if item.kind == ItemKind::Macro {
            let tokens = self.macros.entry(item.name.clone()).or_default();
            tokens.extend_from_slice(&item.tokens[1..]);
        }
    }
}

/// Collects the names that are known to resolve to a library item in `module`.
///
/// Any other name may come from `std`, as `Iterator` does, even if the library defines it too.
pub fn collect_library_names(module: &[Item]) -> HashSet<String> {
    let mut names = HashSet::new();
    for item in module {
        if item.kind == ItemKind::Type {
            names.insert(item.name.clone());
        } else if item.kind == ItemKind::Use && imports::is_from_library(&item.tokens) {
            names.extend(imports::list_imported_names(&item.tokens).into_iter().map(String::from));
        }
    }
    names
}
