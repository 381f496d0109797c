//! Writes out the macro calls that say how the crates fit together.
//!
//! The later stages respell crates' names and exported macros where they stand in the text. They
//! cannot in `forward!(gears)`, whose output is `pub use gears::*;`, so such a call is replaced by
//! its output. That is done only for imports, modules and macro definitions, whose meaning no
//! hygiene protects.

use crate::index::expand::Expander;
use crate::index::{Index, Kind, NodeId, OWN_CRATE};
use crate::model::{CrateId, Model};
use crate::text::layout;
use crate::text::source::{Edits, Source};
use crate::text::tokens::{self, level, Cursor, Scope};
use anyhow::Result;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{quote, ToTokens};
use std::collections::{BTreeMap, HashSet};
use syn::Item;

/// Calls nested deeper stay calls.
const MAX_DEPTH: usize = 128;

pub fn unfold(model: &mut Model) -> Result<()> {
    let mut worth_a_look = false;
    for (&id, source) in &model.sources {
        worth_a_look |= has_candidate(&level(source.tokens()?), model, id);
    }
    if !worth_a_look {
        return Ok(());
    }
    let index = Index::build(model.crates, &model.sources)?;
    let mut edits = BTreeMap::<CrateId, Edits>::new();
    for node in &index.nodes {
        let (Kind::Call(call), Some(range)) = (&node.kind, &node.range) else { continue };
        let has_attribute = Cursor::first(&level(node.tokens.clone())).is(0, "#");
        let Some(output) = output(&index, node.module, call, 0).filter(|_| !has_attribute) else {
            continue;
        };
        let exports = tokens::any(output.clone(), |cursor, _| cursor.is(0, "macro_export"));
        let names_crate = |cursor: Cursor, _: &Scope| names_a_crate(cursor, model, node.krate);
        if exports || tokens::any(call.tokens.clone(), names_crate) {
            let text =
                layout::strip(&Source::from(output.to_string()), false)?.text().trim().to_string();
            edits.entry(node.krate).or_default().replace(range.clone(), text);
        }
    }
    for (id, edits) in edits {
        model.sources.insert(id, model.sources[&id].apply(edits));
    }
    Ok(())
}

/// Whether a call among `items` is handed a crate's name, or a macro there exports another.
fn has_candidate(items: &[TokenTree], model: &Model, krate: CrateId) -> bool {
    Cursor::all(items).any(|cursor| {
        if let Some((_, rules)) = cursor.definition() {
            tokens::any(rules.stream(), |inner, _| inner.is(0, "macro_export"))
        } else if let Some((_, arguments)) = cursor.call() {
            tokens::any(arguments.stream(), |inner, _| names_a_crate(inner, model, krate))
        } else {
            let body = cursor.group(2).filter(|_| cursor.is(0, "mod"));
            body.is_some_and(|body| has_candidate(&level(body.stream()), model, krate))
        }
    })
}

fn names_a_crate(cursor: Cursor, model: &Model, krate: CrateId) -> bool {
    let is_dependency = |name| model.crates[krate].dependencies.contains_key(&name);
    !cursor.is(1, "::") && !cursor.is(-2, "::") && cursor.ident(0).is_some_and(is_dependency)
}

/// All that `call` expands to in `module`, if that can be written in its place.
fn output(index: &Index, module: NodeId, call: &syn::Macro, depth: usize) -> Option<TokenStream> {
    let [definition] = index.definitions(module, call)[..] else { return None };
    let (Kind::Macro { rules }, home) =
        (&index.nodes[definition].kind, index.nodes[definition].krate)
    else {
        return None;
    };
    let own_crate = format!("{OWN_CRATE}{home}");
    let (_, code) = Expander::default().expand(rules, call.tokens.clone(), &own_crate)?;
    let caller = &index.crates[index.nodes[module].krate];
    let at_home = home == index.nodes[module].krate;
    let defines = tokens::any(code.clone(), |cursor, _| cursor.definition().is_some());
    let paths_differ = (caller.edition == 2015) != (index.crates[home].edition == 2015);
    if depth == MAX_DEPTH || paths_differ || defines && (!at_home || shares_a_name(rules, call)) {
        return None;
    }
    let known_as = caller.dependencies.iter().find(|(_, &id)| id == home).map(|(name, _)| &**name);
    let code = spell(code, &own_crate, if at_home { Some("crate") } else { known_as }, false)?;
    items(index, module, &syn::parse2::<syn::File>(code).ok()?.items, depth)
}

fn items(index: &Index, module: NodeId, list: &[Item], depth: usize) -> Option<TokenStream> {
    let each = list.iter().map(|item| match item {
        Item::Use(_) | Item::ExternCrate(_) => Some(item.to_token_stream()),
        Item::Macro(own) if own.ident.is_some() => Some(item.to_token_stream()),
        Item::Macro(own) if own.attrs.is_empty() => output(index, module, &own.mac, depth + 1),
        Item::Mod(syn::ItemMod { attrs, vis, ident, content: Some((_, inner)), .. }) => {
            let inner = items(index, module, inner, depth)?;
            let attrs = attrs.iter().filter(|own| matches!(own.style, syn::AttrStyle::Outer));
            Some(quote!(#(#attrs)* #vis mod #ident { #inner }))
        }
        _ => None,
    });
    each.collect()
}

/// Whether a name in the arguments is also in the rules, where hygiene would keep the two apart.
fn shares_a_name(rules: &TokenStream, call: &syn::Macro) -> bool {
    let mut passed = HashSet::new();
    tokens::walk(call.tokens.clone(), &mut |cursor, _| passed.extend(cursor.word(0)));
    tokens::any(rules.clone(), |cursor, _| {
        !cursor.is(-1, "$") && cursor.word(0).is_some_and(|word| passed.contains(&word))
    })
}

/// `code` as it can be printed: with `name` for `own_crate`, and brackets around the expressions
/// that were passed in. `None` if the caller has no name for that crate.
fn spell(
    code: TokenStream,
    own_crate: &str,
    name: Option<&str>,
    in_definition: bool,
) -> Option<TokenStream> {
    let tokens = Vec::from_iter(code);
    let each = Cursor::all(&tokens).zip(&tokens).map(|(cursor, token)| match token {
        TokenTree::Ident(ident) if ident == own_crate && in_definition => Some(quote!($crate)),
        TokenTree::Ident(ident) if ident == own_crate => {
            Some(Ident::new(name?, Span::call_site()).into_token_stream())
        }
        TokenTree::Group(group) => {
            let in_definition = in_definition || cursor.is(-3, "macro_rules");
            let inner = spell(group.stream(), own_crate, name, in_definition)?;
            let compound = || {
                use syn::Expr::{Lit, Path};
                in_definition
                    && syn::parse2(inner.clone()).is_ok_and(|own| !matches!(own, Lit(_) | Path(_)))
            };
            Some(match group.delimiter() {
                Delimiter::None if compound() => quote!((#inner)),
                Delimiter::None => inner,
                delimiter => Group::new(delimiter, inner).into_token_stream(),
            })
        }
        _ => Some(token.to_token_stream()),
    });
    each.collect()
}
