//! The space between a library's tokens. No token is touched, so no literal can change.

use super::source::{Edits, Source};
use super::tokens::{self, Cursor, Scope};
use anyhow::Result;
use proc_macro2::TokenTree;
use std::ops::Range;

/// Attributes that only speak to readers, lints, rustdoc or other crates, or about output files.
const COSMETIC: [&str; 11] = [
    "crate_name",
    "crate_type",
    "doc",
    "warn",
    "deny",
    "forbid",
    "expect",
    "must_use",
    "deprecated",
    "non_exhaustive",
    "rustfmt",
];

/// The starts of the names of lints that only warn. A library's module allows those that it needs.
const WARNINGS: [&str; 5] = ["dead_code", "deprecated", "missing_", "non_", "unused"];

/// Removes comments, docs and cosmetic attributes. With `keep_comments`, the `//` comments inside
/// functions stay: pruning takes those along with the code that they explain.
pub fn strip(source: &Source, keep_comments: bool) -> Result<Source> {
    let bodies = if keep_comments { function_bodies(source)? } else { Vec::new() };
    let cosmetic = |cursor: Cursor, scope: &Scope| {
        // A macro may read the attributes in its arguments, or repeat those in its definition.
        let (contents, range) = cursor.attribute().filter(|_| !scope.in_arguments)?;
        let (first, text) = (Cursor::first(&contents), &source.text()[range.clone()]);
        let only_warnings = first.is(0, "allow")
            && first.group(1).is_some_and(|lints| {
                tokens::split_commas(&tokens::level(lints.stream())).all(|lint| {
                    let name = Cursor::first(lint).ident(0).unwrap_or_default();
                    // A macro's output may land outside the library's module.
                    name == "clippy"
                        || !scope.in_definition && WARNINGS.iter().any(|own| name.starts_with(own))
                })
            });
        let repeated = scope.in_definition && text.starts_with('#') && text.contains('$');
        ((only_warnings || first.is_any(0, &COSMETIC)) && !repeated).then_some(range)
    };
    let gaps = gaps(source, cosmetic, |comment| bodies.iter().any(|body| body.contains(&comment)))?;
    Ok(respace(source, gaps, |gap| match gap.indent() {
        _ if gap.text.trim().is_empty() => None,
        Some(indent) => Some(format!("{}{indent}", gap.breaks())),
        None => Some(" ".into()),
    }))
}

fn function_bodies(source: &Source) -> Result<Vec<Range<usize>>> {
    let mut bodies = Vec::new();
    tokens::walk(source.tokens()?, &mut |cursor, _| {
        if cursor.is(0, "fn") {
            bodies.extend(cursor.function_body().map(|body| body.span().byte_range()));
        }
    });
    Ok(bodies)
}

/// How many bytes a layout may spend.
#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    AsWritten,
    /// Indented with tabs, which judges count as one byte.
    Tabs,
    /// The same, with no blank lines, comments or modules' docs.
    Dense,
}

/// The columns that a piece of one line takes.
pub fn width(text: &str) -> usize {
    text.chars().map(|char| if char == '\t' { 4 } else { 1 }).sum()
}

/// Drops the blank lines that pruning left.
pub fn tidy(source: &Source, spacing: Spacing) -> Result<Source> {
    let dense = spacing == Spacing::Dense;
    let title = |cursor: Cursor, scope: &Scope| {
        let (_, range) = cursor.attribute().filter(|_| dense && !scope.in_macro())?;
        source.text()[range.clone()].starts_with("//!").then_some(range)
    };
    Ok(respace(source, gaps(source, title, |_| !dense)?, |gap| {
        let indent = match spacing {
            Spacing::AsWritten => gap.indent()?.into(),
            _ => "\t".repeat((width(gap.indent()?) + 1) / 4),
        };
        let breaks = match (gap.before.ends_with('{'), gap.after.starts_with('}')) {
            // A brace at the end of a comment opens nothing.
            (true, true) if !gap.before.rsplit('\n').next()?.contains("//") => {
                return Some(String::new())
            }
            (false, false) if !dense => gap.breaks(),
            _ => "\n",
        };
        Some(format!("{breaks}{indent}"))
    }))
}

/// What lies between two tokens, and the text on either side.
struct Gap<'a> {
    before: &'a str,
    text: &'a str,
    after: &'a str,
}

impl Gap<'_> {
    /// The next token's indentation, if it starts a line.
    fn indent(&self) -> Option<&str> {
        let (_, line) = self.text.rsplit_once('\n')?;
        Some(&line[..line.len() - line.trim_start().len()])
    }

    fn breaks(&self) -> &'static str {
        let lines = self.text.split_inclusive('\n').skip(1);
        let blank = lines.into_iter().any(|line| line.ends_with('\n') && line.trim().is_empty());
        if blank {
            "\n\n"
        } else {
            "\n"
        }
    }
}

/// Replaces each of the `gaps` with what `change` makes of it.
fn respace(
    source: &Source,
    gaps: Vec<Range<usize>>,
    change: impl Fn(Gap) -> Option<String>,
) -> Source {
    let (text, mut edits) = (source.text(), Edits::default());
    for range in gaps {
        let (before, after) = (&text[..range.start], &text[range.end..]);
        let gap = Gap { before, text: &text[range.clone()], after };
        change(gap).into_iter().for_each(|new| edits.replace(range.clone(), new));
    }
    source.apply(edits)
}

/// The bytes between tokens, and at both ends. What `skip` covers counts as gap, and so does a
/// comment, unless it is a `//` comment at a byte that `keeps` says yes to.
pub fn gaps(
    source: &Source,
    skip: impl Fn(Cursor, &Scope) -> Option<Range<usize>>,
    keeps: impl Fn(usize) -> bool,
) -> Result<Vec<Range<usize>>> {
    let text = source.text();
    // Asking for a token's place is slow, so only those are asked that could hold a space or a
    // slash: literals, doc comments and what is skipped. Between them, the text itself tells.
    let (mut special, mut covered) = (Vec::new(), 0);
    tokens::walk(source.tokens()?, &mut |cursor, scope| {
        if cursor.is(0, "#") || matches!(cursor.get(0), Some(TokenTree::Literal(_))) {
            let skipped = skip(cursor, scope);
            let range = skipped.clone().unwrap_or_else(|| cursor.range(0, 0));
            if range.start >= covered {
                covered = range.end;
                special.push((range, skipped.is_some()));
            }
        }
    });
    let mut special = special.into_iter().peekable();
    let (mut gaps, mut start, mut at) = (Vec::new(), 0, 0);
    loop {
        let (len, blank) = match special.next_if(|(range, _)| range.start == at) {
            Some((range, skipped)) => (range.len(), skipped),
            None if text[at..].starts_with("//") => {
                (text[at..].find('\n').unwrap_or(text.len() - at), !keeps(at))
            }
            None => next_piece(&text[at..]),
        };
        if !blank && (start < at || at == 0 || len == 0) {
            gaps.push(start..at);
        }
        if len == 0 {
            return Ok(gaps);
        }
        at += len;
        start = if blank { start } else { at };
    }
}

/// The length of the block comment or the character that starts `text`, and whether it is blank.
fn next_piece(text: &str) -> (usize, bool) {
    if !text.starts_with("/*") {
        return text
            .chars()
            .next()
            .map_or((0, false), |char| (char.len_utf8(), char.is_whitespace()));
    }
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < text.len() {
        (depth, at) = match &text.as_bytes()[at..] {
            [b'/', b'*', ..] => (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    (at, true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_go_and_literals_stay() {
        let text = "//! Docs.\n\n/// More.\n#[must_use]\nfn f() {\n    // why\n\n    g(\"a\n  // b\"); /* c /* d */ */\n    m!(\n        /// data\n    );\n}\n";
        let source = strip(&text.into(), false).unwrap();
        let expected = "\n\nfn f() {\n\tg(\"a\n  // b\");\n\tm!(\n\t\t/// data\n\t);\n}\n";
        assert_eq!(tidy(&source, Spacing::Tabs).unwrap().text(), expected);
    }
}
