//! Dead code elimination for the library, by mark and sweep.
//!
//! An item is reachable if reachable code references its name. Names are matched as text, with no
//! name resolution. The analysis is conservative: it keeps all items that share a name.

mod definitions;
mod impl_header;
mod imports;
mod macros;
mod references;

use self::definitions::{collect_library_names, Definitions};
use self::impl_header::ImplTarget;
use self::references::References;
use super::items::{find_keyword, Item, ItemKind};
use super::lexer::{Token, TokenSliceExt};
use std::collections::HashSet;

/// An item with one of these attributes has an effect even if nothing references it.
const LINKAGE_ATTRIBUTES: [&str; 4] = ["global_allocator", "no_mangle", "export_name", "used"];

pub fn prune(library: &mut Vec<Item>, solution: &[Item]) {
    let mut analysis = ReachabilityAnalysis::new(library, solution);
    if analysis.references.has_identifier("oj") {
        analysis.mark_library(library);
    }
    remove_unmarked(library);
}

fn remove_unmarked(items: &mut Vec<Item>) {
    items.retain(|item| item.is_reachable);
    for item in items {
        remove_unmarked(&mut item.children);
    }
}

/// The module or the `impl` that encloses an item.
struct Parent {
    kind: ItemKind,
    is_reachable: bool,
    /// The names that are known to resolve to a library item in this scope.
    library_names: HashSet<String>,
}

/// Marks the reachable items of the library.
struct ReachabilityAnalysis {
    definitions: Definitions,
    /// The names that reachable code references. Initially, only the solution is reachable.
    references: References,
    /// The names of the types and traits that are marked.
    reachable_types: HashSet<String>,
    /// Whether the current iteration has marked an item or added a reference.
    changed: bool,
}

impl ReachabilityAnalysis {
    fn new(library: &[Item], solution: &[Item]) -> ReachabilityAnalysis {
        let mut references = References::default();
        for item in solution.iter().flat_map(Item::descendants) {
            references.add_tokens(&item.tokens);
        }
        let definitions = Definitions::from_items(library);
        ReachabilityAnalysis {
            definitions,
            references,
            reachable_types: HashSet::new(),
            changed: false,
        }
    }

    /// Marks items until a fixed point, because each marked item can make others reachable.
    fn mark_library(&mut self, library: &mut [Item]) {
        loop {
            self.changed = false;
            self.visit_items(library, ItemKind::Module, true);
            if !self.changed {
                return;
            }
        }
    }

    /// Visits the children of one parent.
    fn visit_items(
        &mut self,
        items: &mut [Item],
        parent_kind: ItemKind,
        is_parent_reachable: bool,
    ) {
        let library_names = collect_library_names(items);
        let parent = Parent { kind: parent_kind, is_reachable: is_parent_reachable, library_names };
        for item in items {
            self.visit_item(item, &parent);
        }
    }

    fn visit_item(&mut self, item: &mut Item, parent: &Parent) {
        // A trait's members can be used without its name. Such a use counts as a reference.
        if item.kind == ItemKind::Type && self.has_referenced_member(&item.tokens) {
            let is_new = self.references.add_identifier(&item.name);
            self.changed |= is_new;
        }
        let may_reach_children = match item.kind {
            ItemKind::Module => true,
            ItemKind::InherentImpl => self.may_reach_impl(&item.tokens, parent),
            _ => false,
        };
        if may_reach_children {
            self.visit_items(&mut item.children, item.kind, item.is_reachable);
        }
        let has_reachable_child = item.children.iter().any(|child| child.is_reachable);
        if !item.is_reachable && (has_reachable_child || self.is_reachable(item, parent)) {
            self.mark_item(item);
        }
    }

    fn mark_item(&mut self, item: &mut Item) {
        item.is_reachable = true;
        self.changed = true;
        self.references.add_tokens(&item.tokens);
        if item.kind == ItemKind::Type {
            self.reachable_types.insert(item.name.clone());
        }
    }

    /// Whether `item` is reachable directly, regardless of its children.
    fn is_reachable(&self, item: &Item, parent: &Parent) -> bool {
        let name = item.name.as_str();
        match item.kind {
            ItemKind::Module => self.references.has_module(name),
            ItemKind::InherentImpl => false,
            ItemKind::TraitImpl => self.may_reach_impl(&item.tokens, parent),
            ItemKind::Value if parent.kind == ItemKind::InherentImpl => {
                self.references.has_member(name)
            }
            ItemKind::Value if name == "_" || has_linkage_attribute(&item.tokens) => true,
            ItemKind::Type | ItemKind::Value => {
                parent.is_reachable && self.references.has_identifier(name)
            }
            ItemKind::Macro => self.references.has_identifier(name),
            ItemKind::MacroCall => self.may_reach_macro_call(name, parent),
            ItemKind::Use => parent.is_reachable && self.may_reach_use(&item.tokens),
            ItemKind::Other => parent.is_reachable,
        }
    }

    /// Whether reachable code references a method or a constant that `tokens` declare.
    fn has_referenced_member(&self, tokens: &[Token]) -> bool {
        (0..tokens.len()).any(|index| {
            let is_declaration = matches!(tokens.text(index), "fn" | "const");
            is_declaration && self.references.has_member(tokens.text(index + 1))
        })
    }

    /// An `impl` is dead only if one of its targets is an unreachable type or trait of the library.
    fn may_reach_impl(&self, tokens: &[Token], parent: &Parent) -> bool {
        for target in impl_header::parse_impl_targets(tokens) {
            let name = match target {
                ImplTarget::InLibrary(name) => name,
                ImplTarget::Name(name) if parent.library_names.contains(name) => name,
                ImplTarget::Name(_) => continue,
            };
            if self.definitions.is_type(name) && !self.reachable_types.contains(name) {
                return false;
            }
        }
        true
    }

    /// A macro call is dead only if it expands to nothing but dead `impl` blocks.
    fn may_reach_macro_call(&self, name: &str, parent: &Parent) -> bool {
        let Some(tokens) = self.definitions.macros.get(name) else { return true };
        let Some(impls) = macros::extract_impl_blocks(tokens, name) else { return true };
        impls.into_iter().any(|tokens| self.may_reach_impl(tokens, parent))
    }

    /// A `use` is dead only if it imports nothing but unreferenced library items.
    fn may_reach_use(&self, tokens: &[Token]) -> bool {
        if imports::is_standard_or_renamed(tokens) {
            return true;
        }
        let may_be_referenced =
            |name| !self.definitions.names.contains(name) || self.references.has_identifier(name);
        imports::list_imported_names(tokens).into_iter().any(may_be_referenced)
    }
}

fn has_linkage_attribute(tokens: &[Token]) -> bool {
    tokens
        .identifiers(0..find_keyword(tokens))
        .any(|identifier| LINKAGE_ATTRIBUTES.contains(&identifier))
}
