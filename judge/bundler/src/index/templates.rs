//! Finds the methods of the impls that a macro writes, which can be removed one by one.

use super::expand::starts_rule;
use crate::text::tokens::{self, after_attributes, ends_item, Cursor};
use proc_macro2::{Group, Span, TokenStream, TokenTree};
use std::collections::HashSet;
use std::ops::Range;

/// A method as the macro's definition has it.
pub struct Template {
    pub tokens: TokenStream,
    pub range: Range<usize>,
    /// Its `fn`, which has this span in every expansion too.
    pub keyword: Span,
}

/// A macro's rules without their templates, and those.
pub fn split(rules: TokenStream) -> (TokenStream, Vec<Template>) {
    let (tokens, mut found) = (Vec::from_iter(rules), Vec::new());
    let rest = Cursor::all(&tokens).zip(&tokens).map(|(cursor, token)| match token {
        TokenTree::Group(output) if starts_rule(&cursor.shift(-3)) => {
            in_items(output, false, &mut found)
        }
        _ => token.clone(),
    });
    (rest.collect(), found)
}

fn in_items(items: &Group, repeated: bool, found: &mut Vec<Template>) -> TokenTree {
    let (tokens, mut rest) = (Vec::from_iter(items.stream()), Vec::new());
    for item in tokens.split_inclusive(ends_item) {
        let start = after_attributes(item);
        match item {
            [header @ .., TokenTree::Group(body)] if start.is(0, "impl") => {
                // A repetition must not lose the last variable that says how often it repeats.
                let allowed = repeated.then(|| variables(header));
                rest.extend_from_slice(header);
                rest.push(in_impl(body, allowed, found));
            }
            [_, TokenTree::Group(inner), after @ ..] if Cursor::first(item).is(0, "$") => {
                rest.extend([item[0].clone(), in_items(inner, true, found)]);
                rest.extend_from_slice(after);
            }
            _ => rest.extend_from_slice(item),
        }
    }
    Group::new(items.delimiter(), rest.into_iter().collect()).into()
}

fn in_impl(body: &Group, allowed: Option<HashSet<String>>, found: &mut Vec<Template>) -> TokenTree {
    let (tokens, mut rest) = (Vec::from_iter(body.stream()), TokenStream::new());
    for member in tokens.split_inclusive(ends_item) {
        let free = allowed.as_ref().map_or(true, |allowed| variables(member).is_subset(allowed));
        match keyword(member).filter(|_| free) {
            Some(keyword) => found.push(Template {
                tokens: member.iter().cloned().collect(),
                range: tokens::extent(member),
                keyword,
            }),
            None => rest.extend(member.iter().cloned()),
        }
    }
    Group::new(body.delimiter(), rest).into()
}

/// The `fn` of `member`, if that is one whole method whatever its variables stand for.
fn keyword(member: &[TokenTree]) -> Option<Span> {
    let (TokenTree::Group(_), head) = member.split_last()? else { return None };
    let head = without_dollars(head.iter().cloned().collect());
    let method: syn::ImplItemFn = syn::parse2(quote::quote!(#head {})).ok()?;
    Some(method.sig.fn_token.span)
}

fn without_dollars(stream: TokenStream) -> TokenStream {
    let kept = stream.into_iter().filter_map(|token| match token {
        TokenTree::Punct(punct) if punct.as_char() == '$' => None,
        TokenTree::Group(group) => {
            Some(Group::new(group.delimiter(), without_dollars(group.stream())).into())
        }
        token => Some(token),
    });
    kept.collect()
}

fn variables(code: &[TokenTree]) -> HashSet<String> {
    let mut names = HashSet::new();
    tokens::walk(code.iter().cloned().collect(), &mut |cursor, _| {
        names.extend(cursor.ident(1).filter(|name| cursor.is(0, "$") && name != "crate"));
    });
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    fn templates(output: &str) -> Vec<String> {
        let rules = format!("() => {{ {output} }}");
        let (_, found) = split(rules.parse().unwrap());
        found.into_iter().map(|template| rules[template.range].to_string()).collect()
    }

    #[test]
    fn takes_whole_methods_of_impls() {
        let output = "impl T for $t { type A = u8; #[inline] fn $m(a: $t) { $e } pub fn b() {} }";
        assert_eq!(templates(output), ["#[inline] fn $m(a: $t) { $e }", "pub fn b() {}"]);
        let output = "$(impl T for $t { fn a(_: $t) {} fn b() { $e } })*";
        assert_eq!(templates(output), ["fn a(_: $t) {}"]);
    }

    #[test]
    fn leaves_what_a_variable_may_start_or_end() {
        for output in [
            "impl $t { $(#[$a])* fn a() {} $v fn b() {} fn c() $body fn d() {} }",
            "impl $t { fn a() -> A<{ 1 }> {} $(fn $m() {})* }",
            "fn f() -> impl T { fn inner() {} }",
            "other!(impl $t { fn a() {} });",
        ] {
            assert_eq!(templates(output), [""; 0], "{output}");
        }
    }
}
