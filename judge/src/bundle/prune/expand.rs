//! Expands one call of a `macro_rules!` macro, only to see which items it defines.

use crate::bundle::tokens::Cursor;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use std::collections::HashMap;
use syn::parse::{ParseStream, Parser};

/// Punctuation that is one token, longest first.
const OPERATORS: &str =
    "<<= >>= ... ..= :: -> => == != <= >= && || += -= *= /= %= ^= &= |= << >> ..";

/// Part of a rule's pattern or of its output.
enum Part {
    Token(TokenTree),
    Group(Delimiter, Vec<Part>),
    /// A name, and in a pattern its kind.
    Variable(String, String),
    Repeat {
        parts: Vec<Part>,
        separator: Vec<TokenTree>,
        least: usize,
        most: usize,
    },
}

#[derive(Clone)]
enum Bound {
    One(TokenStream),
    Many(Vec<Bound>),
}

type Bindings = HashMap<String, Bound>;

/// The output of the first of `rules` that matches `arguments`, with `own_crate` for `$crate`.
pub fn expand(rules: TokenStream, arguments: TokenStream, own_crate: &str) -> Option<TokenStream> {
    let (rules, arguments) = (Vec::from_iter(rules), Vec::from_iter(arguments));
    let mut arms = Cursor::all(&rules).filter_map(|cursor| {
        Some((
            cursor.group(0)?,
            cursor.group(3).filter(|_| cursor.is(1, "=>"))?,
        ))
    });
    let (mut bindings, output) = arms.find_map(|(pattern, output)| {
        let mut bindings = Bindings::new();
        matches(
            &parts(pattern.stream(), true),
            &arguments,
            true,
            &mut bindings,
        )
        .map(|_| (bindings, output))
    })?;
    bindings.insert(
        "crate".into(),
        Bound::One(TokenTree::from(Ident::new(own_crate, Span::call_site())).into()),
    );
    transcribe(&parts(output.stream(), false), &bindings)
}

fn parts(stream: TokenStream, pattern: bool) -> Vec<Part> {
    let tokens = Vec::from_iter(stream);
    let (mut cursor, mut found) = (Cursor::first(&tokens), Vec::new());
    while let Some(token) = cursor.get(0) {
        let (part, len) = match (cursor.is(0, "$"), cursor.ident(1), cursor.group(1)) {
            (true, Some(name), _) if pattern => {
                (Part::Variable(name, cursor.ident(3).unwrap_or_default()), 4)
            }
            (true, Some(name), _) => (Part::Variable(name, String::new()), 2),
            (true, _, Some(group)) => {
                let operator = |at| cursor.is_any(at, &["*", "+", "?"]);
                // In `$(…)+*` the first is the separator.
                let at = (2..6)
                    .find(|&at| {
                        operator(at)
                            && (at > 2 || !cursor.is_any(3, &["*", "+"]) || cursor.is(2, "*"))
                    })
                    .unwrap_or(2);
                let repeat = Part::Repeat {
                    parts: parts(group.stream(), pattern),
                    separator: (2..at).filter_map(|at| cursor.get(at).cloned()).collect(),
                    least: usize::from(cursor.is(at, "+")),
                    most: if cursor.is(at, "?") { 1 } else { usize::MAX },
                };
                (repeat, at + 1)
            }
            _ => match token {
                TokenTree::Group(group) => (
                    Part::Group(group.delimiter(), parts(group.stream(), pattern)),
                    1,
                ),
                _ => (Part::Token(token.clone()), 1),
            },
        };
        found.push(part);
        cursor = cursor.shift(len);
    }
    found
}

fn names(parts: &[Part]) -> Vec<&String> {
    let each = parts.iter().flat_map(|part| match part {
        Part::Token(_) => Vec::new(),
        Part::Variable(name, _) => vec![name],
        Part::Group(_, parts) | Part::Repeat { parts, .. } => names(parts),
    });
    each.collect()
}

/// The tokens left after `pattern`; if `whole`, there must be none.
fn matches<'a>(
    pattern: &[Part],
    mut tokens: &'a [TokenTree],
    whole: bool,
    bindings: &mut Bindings,
) -> Option<&'a [TokenTree]> {
    let skip = |expected: &[TokenTree], tokens: &'a [TokenTree]| {
        let same = expected
            .iter()
            .zip(tokens)
            .all(|(a, b)| !matches!(b, TokenTree::Group(_)) && a.to_string() == b.to_string());
        tokens.get(expected.len()..).filter(|_| same)
    };
    for (index, part) in pattern.iter().enumerate() {
        tokens = match part {
            Part::Token(token) => skip(std::slice::from_ref(token), tokens)?,
            Part::Group(delimiter, parts) => {
                let inner =
                    Vec::from_iter(Cursor::first(tokens).delimited(0, *delimiter)?.stream());
                matches(parts, &inner, true, bindings)?;
                &tokens[1..]
            }
            Part::Variable(name, kind) => {
                let (taken, rest) = tokens.split_at(fragment(kind, tokens)?);
                let mut taken = TokenStream::from_iter(taken.iter().cloned());
                if !["tt", "ident", "lifetime"].contains(&kind.as_str()) {
                    taken = TokenTree::from(Group::new(Delimiter::None, taken)).into();
                }
                bindings.insert(name.clone(), Bound::One(taken));
                rest
            }
            Part::Repeat {
                parts,
                separator,
                least,
                most,
            } => {
                // As many rounds as will match, then fewer until the rest of the pattern does too.
                let (mut rounds, mut rests) = (Vec::new(), vec![tokens]);
                while rounds.len() < *most {
                    let (mut round, before) = (Bindings::new(), rests[rounds.len()]);
                    let start = if rounds.is_empty() {
                        Some(before)
                    } else {
                        skip(separator, before)
                    };
                    match start.and_then(|start| matches(parts, start, false, &mut round)) {
                        Some(rest) if rest.len() < before.len() => rests.push(rest),
                        _ => break,
                    }
                    rounds.push(round);
                }
                return (*least..=rounds.len()).rev().find_map(|count| {
                    let rest = matches(&pattern[index + 1..], rests[count], whole, bindings)?;
                    for name in names(parts) {
                        let each = rounds[..count]
                            .iter()
                            .filter_map(|round| round.get(name).cloned());
                        bindings.insert(name.clone(), Bound::Many(each.collect()));
                    }
                    Some(rest)
                });
            }
        };
    }
    (!whole || tokens.is_empty()).then_some(tokens)
}

/// How many of `tokens` make a fragment of that kind.
fn fragment(kind: &str, tokens: &[TokenTree]) -> Option<usize> {
    let cursor = Cursor::first(tokens);
    let lifetime = (cursor.is(0, "'") && tokens.len() > 1).then_some(2);
    let parse = |input: ParseStream| {
        match kind {
            "ty" => drop(input.parse::<syn::Type>()?),
            "expr" | "expr_2021" => drop(input.parse::<syn::Expr>()?),
            "path" => drop(input.parse::<syn::TypePath>()?),
            "pat" => drop(syn::Pat::parse_multi_with_leading_vert(input)?),
            "pat_param" => drop(syn::Pat::parse_single(input)?),
            "item" => drop(input.parse::<syn::Item>()?),
            "block" => drop(input.parse::<syn::Block>()?),
            "meta" => drop(input.parse::<syn::Meta>()?),
            "vis" => drop(input.parse::<syn::Visibility>()?),
            "literal" => drop(input.parse::<syn::Lit>()?),
            _ => return Err(input.error("a fragment that is not followed")),
        }
        Ok(input.parse::<TokenStream>()?.into_iter().count())
    };
    match kind {
        "ident" => cursor.ident(0).filter(|name| name != "_").map(|_| 1),
        "lifetime" => lifetime,
        "tt" => {
            let operator = OPERATORS.split(' ').find(|operator| cursor.is(0, operator));
            lifetime
                .or(operator.map(str::len))
                .or(tokens.first().map(|_| 1))
        }
        _ => tokens
            .len()
            .checked_sub(parse.parse2(tokens.iter().cloned().collect()).ok()?),
    }
}

fn transcribe(parts: &[Part], bindings: &Bindings) -> Option<TokenStream> {
    let mut output = TokenStream::new();
    for part in parts {
        match part {
            Part::Token(token) => output.extend([token.clone()]),
            Part::Group(delimiter, parts) => output.extend([TokenTree::from(Group::new(
                *delimiter,
                transcribe(parts, bindings)?,
            ))]),
            Part::Variable(name, _) => match bindings.get(name) {
                Some(Bound::One(tokens)) => output.extend(tokens.clone()),
                Some(Bound::Many(_)) => return None,
                // It belongs to a macro that this one defines.
                None => output.extend(format!("${name}").parse::<TokenStream>().ok()?),
            },
            Part::Repeat {
                parts, separator, ..
            } => {
                let own: Vec<_> = names(parts)
                    .into_iter()
                    .filter_map(|name| Some((name, bindings.get(name)?)))
                    .collect();
                let count = own.iter().find_map(|(_, bound)| match bound {
                    Bound::Many(rounds) => Some(rounds.len()),
                    Bound::One(_) => None,
                })?;
                for round in 0..count {
                    let inner = own.iter().map(|&(name, bound)| match bound {
                        Bound::Many(rounds) => Some((name.clone(), rounds.get(round)?.clone())),
                        Bound::One(_) => Some((name.clone(), bound.clone())),
                    });
                    output.extend(separator.iter().filter(|_| round > 0).cloned());
                    output.extend(transcribe(parts, &inner.collect::<Option<_>>()?)?);
                }
            }
        }
    }
    Some(output)
}

/// Whether [`expand`] follows every kind of fragment in `rules`. If not, it could pick a wrong rule.
pub fn is_supported(rules: &TokenStream) -> bool {
    !crate::bundle::tokens::any(rules.clone(), |cursor, _| {
        cursor.is(0, "$") && cursor.is(2, ":") && cursor.is(3, "stmt")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(rules: &str, arguments: &str) -> Option<String> {
        let output = expand(rules.parse().unwrap(), arguments.parse().unwrap(), "here")?;
        Some(output.to_string().replace(' ', ""))
    }

    #[test]
    fn picks_the_first_rule_that_matches() {
        let rules =
            "(@a $t:ty) => { one $t }; ($($n:ident = $e:expr),+ $(,)?) => { $($crate::$n($e));* };";
        assert_eq!(run(rules, "@a Vec<u8>").unwrap(), "oneVec<u8>");
        assert_eq!(
            run(rules, "x = 1 + 2, y = f(3, 4),").unwrap(),
            "here::x(1+2);here::y(f(3,4))"
        );
        assert_eq!(run(rules, "1"), None);
    }

    #[test]
    fn repeats_nest() {
        let rules = "($($v:vis $n:ident [$($t:tt)*])*) => { $($($v $n $t;)*)* }";
        assert_eq!(
            run(rules, "pub a [=> 'x] b [] c [1]").unwrap(),
            "puba=>;puba'x;c1;"
        );
    }
}
