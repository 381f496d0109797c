//! Reads and trims `use` statements from tokens, so that those in macros and functions count too.

use super::tokens::{extent, level, split_commas, Cursor};
use proc_macro2::TokenTree;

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
