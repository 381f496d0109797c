//! Reads and trims `use` statements from tokens, so that those in macros and functions count too.

use super::source::{Edits, Source};
use super::tokens::{extent, level, range, split_commas, Cursor};
use proc_macro2::TokenTree;
use quote::ToTokens;
use syn::visit::Visit;

/// One thing that a `use` statement brings in.
#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    /// `$crate` is one segment, and any other metavariable is `$`.
    pub path: Vec<String>,
    /// Whether the path starts with `::`.
    pub rooted: bool,
    /// The name that it binds; `None` for a glob.
    pub name: Option<String>,
}

/// What the `use` statement at `cursor` imports, in order; nothing if there is none.
pub fn at(cursor: Cursor) -> Vec<Import> {
    let mut imports = Vec::new();
    if cursor.is(0, "use") && !cursor.is(1, "<") {
        tree(&cursor.statement()[1..], Vec::new(), false, &mut imports);
    }
    imports
}

fn tree(tokens: &[TokenTree], mut path: Vec<String>, rooted: bool, imports: &mut Vec<Import>) {
    let rooted = rooted || path.is_empty() && Cursor::first(tokens).is(0, "::");
    let mut alias = None;
    for cursor in Cursor::all(tokens) {
        if let Some(group) = cursor.group(0) {
            return split_commas(&level(group.stream()))
                .for_each(|branch| tree(branch, path.clone(), rooted, imports));
        } else if cursor.is(0, "*") {
            return imports.push(Import { path, rooted, name: None });
        } else if cursor.is(0, "as") {
            alias = cursor.ident(1);
            break;
        }
        match cursor.ident(0) {
            Some(name) if cursor.is(-1, "$") => {
                path.push(if name == "crate" { "$crate" } else { "$" }.into())
            }
            Some(name) if name != "self" || path.is_empty() => path.push(name),
            _ => {}
        }
    }
    let name = Some(alias.or(path.last().cloned()).unwrap_or_default());
    imports.push(Import { path, rooted, name });
}

/// The tree of a `use` statement in `text`, with only the imports that are `kept`. That is asked
/// about each in order.
pub fn remainder(
    tree: &[TokenTree],
    text: &str,
    kept: &mut impl FnMut(&[TokenTree]) -> bool,
) -> Option<String> {
    let Some((TokenTree::Group(group), _)) = tree.split_last() else {
        return kept(tree).then(|| text[extent(tree)].into());
    };
    let prefix = &text[extent(tree).start..group.span().byte_range().start];
    let branches: Vec<_> = split_commas(&level(group.stream()))
        .filter_map(|branch| remainder(branch, text, kept))
        .collect();
    match &branches[..] {
        [] => None,
        [only] if only.split_whitespace().next() != Some("self") => Some(format!("{prefix}{only}")),
        _ => Some(format!("{prefix}{{{}}}", branches.join(", "))),
    }
}

/// Removes each import, outside macros, that starts at a byte which `goes`.
pub fn remove(source: &Source, goes: &dyn Fn(usize) -> bool) -> anyhow::Result<Edits> {
    let mut remover = Remover { source, goes, edits: Edits::default() };
    remover.visit_file(&source.parse()?);
    Ok(remover.edits)
}

struct Remover<'a> {
    source: &'a Source,
    goes: &'a dyn Fn(usize) -> bool,
    edits: Edits,
}

impl Visit<'_> for Remover<'_> {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let (tree, mut is_whole) = (level(item.tree.to_token_stream()), true);
        let rest = remainder(&tree, self.source.text(), &mut |import| {
            let is_kept = !(self.goes)(extent(import).start);
            is_whole &= is_kept;
            is_kept
        });
        match rest {
            _ if is_whole => {}
            Some(rest) => self.edits.replace(extent(&tree), rest),
            None => self.edits.remove(self.source, range(item)),
        }
    }

    fn visit_item_extern_crate(&mut self, item: &syn::ItemExternCrate) {
        if (self.goes)(range(&item.ident).start) {
            self.edits.remove(self.source, range(item));
        }
    }
}
