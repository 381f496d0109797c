//! Removes the private fields that a library still keeps up, although nothing that is left reads them.

use crate::text::source::{Edits, Source};
use crate::text::tokens::{self, range};
use quote::ToTokens;
use std::{collections::BTreeMap, ops::Range};
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, ItemMod, Stmt, Visibility};

/// First values whose making, growing and dropping have no effect.
const EMPTY: [&str; 3] = ["0", "String :: new ()", "vec ! []"];

/// Methods that only look.
const PURE: [&str; 4] = ["iter", "filter", "count", "len"];

pub fn remove_unread(file: &Source, library: &ItemMod, edits: &mut Edits) {
    let mut upkeep = Upkeep::default();
    upkeep.visit_item_mod(library);
    for (name, sites) in upkeep.sites {
        // Any other mention may be a read.
        let mut mentions = 0;
        tokens::walk(library.to_token_stream(), &mut |own, _| {
            mentions += usize::from(own.is(0, &name))
        });
        if upkeep.fields.contains(&name) && mentions == sites.len() {
            sites.into_iter().for_each(|site| edits.remove(file, site));
        }
    }
}

#[derive(Default)]
struct Upkeep {
    /// The private fields of structs that derive nothing.
    fields: Vec<String>,
    /// Where a field of each name is declared, made empty or added to.
    sites: BTreeMap<String, Vec<Range<usize>>>,
}

impl Upkeep {
    fn add(&mut self, name: &impl ToTokens, site: Range<usize>) {
        self.sites.entry(name.to_token_stream().to_string()).or_default().push(site);
    }
}

impl Visit<'_> for Upkeep {
    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        let syn::Fields::Named(fields) = &item.fields else { return };
        for pair in fields.named.pairs() {
            let syn::Field { vis, ident, .. } = pair.value();
            if item.attrs.is_empty() && matches!(vis, Visibility::Inherited) {
                self.fields.extend(ident.as_ref().map(ToString::to_string));
                self.add(ident, range(&pair));
            }
        }
    }

    fn visit_expr_struct(&mut self, literal: &syn::ExprStruct) {
        for pair in literal.fields.pairs() {
            if EMPTY.contains(&&*pair.value().expr.to_token_stream().to_string()) {
                self.add(&pair.value().member, range(&pair));
            }
        }
        visit::visit_expr_struct(self, literal);
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        let target = match statement {
            Stmt::Expr(Expr::MethodCall(call), _) if call.method == "clear" => Some(&call.receiver),
            Stmt::Expr(Expr::Binary(sum), _) if matches!(sum.op, BinOp::AddAssign(_)) => {
                Some(&sum.left).filter(|_| is_pure(&sum.right))
            }
            _ => None,
        };
        match target.map(|target| &**target) {
            Some(Expr::Field(field)) if is_pure(&field.base) => {
                self.add(&field.member, range(statement))
            }
            _ => visit::visit_stmt(self, statement),
        }
    }
}

fn is_pure(value: &Expr) -> bool {
    !tokens::any(value.to_token_stream(), |cursor, _| {
        let is_call = cursor.delimited(1, proc_macro2::Delimiter::Parenthesis).is_some();
        let is_block = cursor.delimited(0, proc_macro2::Delimiter::Brace).is_some();
        is_call && !cursor.is_any(0, &PURE) || is_block || cursor.is_any(0, &["!", "?"])
    })
}
