//! Text that remembers where each of its lines came from.
//!
//! Every stage of the bundler edits text and leaves the rest of it alone, which is what keeps
//! comments, layout and literals as they were written.

use anyhow::{anyhow, Result};
use proc_macro2::TokenStream;
use std::{cell::OnceCell, cmp::Reverse, ops::Range, rc::Rc};

#[derive(Clone, Debug)]
struct Origin {
    /// The crate's number.
    krate: usize,
    file: Rc<str>,
    line: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Source {
    text: String,
    /// One for each line; none for text that the bundler wrote.
    origins: Vec<Origin>,
    /// A text is lexed once, however many stages look at it.
    tokens: OnceCell<TokenStream>,
}

impl<T: Into<String>> From<T> for Source {
    fn from(text: T) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

fn newlines(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}

impl Source {
    pub fn new(krate: usize, file: &str, text: String) -> Self {
        let file = Rc::from(file);
        let origins =
            (1..=newlines(&text) + 1).map(|line| Origin { krate, file: Rc::clone(&file), line });
        Self { origins: origins.collect(), text, tokens: OnceCell::new() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn origin(&self, at: usize) -> Option<&Origin> {
        self.origins.get(newlines(self.text.get(..at)?))
    }

    /// `file:line` of the byte `at`.
    pub fn place(&self, at: usize) -> String {
        self.place_of_line(self.text.get(..at).map_or(0, |before| newlines(before) + 1))
    }

    /// `file:line` of the line with that number, from 1, in this text.
    pub fn place_of_line(&self, number: usize) -> String {
        let origin = number.checked_sub(1).and_then(|index| self.origins.get(index));
        origin.map_or("the bundle".into(), |origin| format!("{}:{}", origin.file, origin.line))
    }

    /// The bytes of the line with that number, from 1, in this text.
    pub fn line(&self, number: usize) -> Option<Range<usize>> {
        let mut lines = self.text.split_inclusive('\n');
        let start = lines.by_ref().take(number.checked_sub(1)?).map(str::len).sum();
        Some(start..start + lines.next()?.len())
    }

    pub fn crate_at(&self, at: usize) -> Option<usize> {
        self.origin(at).map(|origin| origin.krate)
    }

    pub fn tokens(&self) -> Result<TokenStream> {
        if let Some(tokens) = self.tokens.get() {
            return Ok(tokens.clone());
        }
        let tokens = self.text.parse().map_err(|error: proc_macro2::LexError| {
            anyhow!("{}: cannot read this as Rust", self.place(error.span().byte_range().start))
        })?;
        Ok(self.tokens.get_or_init(|| tokens).clone())
    }

    pub fn parse(&self) -> Result<syn::File> {
        self.parse_tokens(self.tokens()?)
    }

    /// As [`parse`](Self::parse) but several times faster: functions' bodies stay tokens.
    pub fn parse_outline(&self) -> Result<syn::File> {
        self.parse_tokens(super::tokens::seal_bodies(self.tokens()?))
    }

    fn parse_tokens(&self, tokens: TokenStream) -> Result<syn::File> {
        syn::parse2(tokens)
            .map_err(|error| anyhow!("{}: {error}", self.place(error.span().byte_range().start)))
    }

    /// The parts, one after another.
    pub fn join(parts: impl IntoIterator<Item = Source>) -> Self {
        let mut whole = Self::default();
        parts.into_iter().for_each(|part| whole.push(&part.text, &part.origins));
        whole
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        let mut edits = Edits::default();
        edits.delete(0..range.start);
        edits.delete(range.end..self.text.len());
        self.apply(edits)
    }

    /// Appends `text`, whose lines are the first of `origins`.
    fn push(&mut self, text: &str, origins: &[Origin]) {
        if let Some(first) = origins.first() {
            if self.origins.is_empty() {
                self.origins = vec![first.clone(); newlines(&self.text) + 1];
            } else if self.text.trim_end_matches([' ', '\t']).ends_with('\n') {
                self.origins.pop();
                self.origins.push(first.clone());
            }
            self.origins.extend_from_slice(&origins[1..=newlines(text)]);
        } else if let Some(last) = self.origins.last().cloned() {
            self.origins.resize(self.origins.len() + newlines(text), last);
        }
        self.text.push_str(text);
    }

    /// The text after `edits`. An edit inside another is dropped.
    pub fn apply(&self, Edits(mut edits): Edits) -> Self {
        if edits.is_empty() {
            return self.clone();
        }
        edits.push((self.text.len()..self.text.len(), Self::default()));
        edits.sort_by_key(|(range, _)| (range.start, !range.is_empty(), Reverse(range.end)));
        let (mut result, mut at, mut line) = (Self::default(), 0, 0);
        for (range, replacement) in edits {
            if range.start >= at {
                result.push(
                    &self.text[at..range.start],
                    self.origins.get(line..).unwrap_or_default(),
                );
                result.push(&replacement.text, &replacement.origins);
            }
            let end = range.end.max(at);
            (line, at) = (line + newlines(&self.text[at..end]), end);
        }
        result
    }
}

#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, Source)>);

impl Edits {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn replace(&mut self, range: Range<usize>, with: impl Into<Source>) {
        self.0.push((range, with.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<Source>) {
        self.replace(at..at, text);
    }

    pub fn delete(&mut self, range: Range<usize>) {
        self.replace(range, "");
    }

    /// Deletes `range`, and its lines if nothing else is on them.
    pub fn remove(&mut self, source: &Source, range: Range<usize>) {
        let before = source.text[..range.start].trim_end_matches([' ', '\t']);
        let after = source.text[range.end..].trim_start_matches([' ', '\t']);
        let end = source.text.len() - after.len();
        match (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n') {
            true => self.delete(before.len()..end + 1),
            false => self.delete(range.start..end),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_keep_their_origins_through_edits() {
        let source = Source::new(0, "a.rs", "one\n  two\nthree\nfour".into());
        let mut edits = Edits::default();
        edits.insert(0, "new\n");
        edits.remove(&source, 6..9);
        edits.replace(7..8, "inside what is removed");
        edits.replace(10..15, Source::new(1, "b.rs", "x\ny".into()));
        let edited = source.apply(edits);
        assert_eq!(edited.text(), "new\none\nx\ny\nfour");
        assert_eq!(
            [4, 8, 10, 12].map(|at| edited.place(at)),
            ["a.rs:1", "b.rs:1", "b.rs:2", "a.rs:4"]
        );
        assert_eq!(edited.slice(10..14).place(2), "a.rs:4");
    }
}
