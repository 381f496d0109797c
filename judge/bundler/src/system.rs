//! Finds code that the judge's system cannot compile, although this one can.

use crate::model::request::Platform;
use crate::text::source::Source;
use crate::text::tokens::{self, level, Cursor};
use anyhow::Result;
use proc_macro2::TokenStream;

/// Functions of the C library that fast readers declare, and that Windows lacks.
const POSIX: [&str; 6] = ["mmap", "munmap", "madvise", "getrlimit", "setrlimit", "getrusage"];

/// A warning about the first such place that no `cfg` guards.
pub fn warning(file: &Source, platform: &Platform) -> Result<Option<String>> {
    let (theirs, needed, modules): (_, _, &[&str]) = match platform.target.contains("windows") {
        true => ("Windows", "Unix", &["unix", "linux", "fd"]),
        false => ("Linux", "Windows", &["windows"]),
    };
    let is_foreign = |cursor: Cursor| {
        let names = cursor.group(3).map(|list| level(list.stream())).unwrap_or_default();
        let is_listed = Cursor::all(&names).any(|name| name.is_any(0, modules));
        let has_no_body = || !cursor.statement().iter().any(tokens::ends_item);
        cursor.is(0, "os") && cursor.is(1, "::") && (cursor.is_any(3, modules) || is_listed)
            || needed == "Unix" && cursor.is(0, "fn") && cursor.is_any(1, &POSIX) && has_no_body()
    };
    Ok(unguarded(file.tokens()?, &is_foreign).map(|at| {
        format!(
            "{}: this needs {needed}, and {} runs {theirs}; put it under `#[cfg({})]`, with \
             another way for other systems",
            file.place(at),
            platform.name,
            needed.to_lowercase()
        )
    }))
}

/// Where the first token is that passes `test`, outside the items and statements that have a `cfg`.
fn unguarded(stream: TokenStream, test: &impl Fn(Cursor) -> bool) -> Option<usize> {
    let (all, mut is_guarded) = (level(stream), false);
    for (cursor, token) in Cursor::all(&all).zip(&all) {
        if cursor.attribute().is_some_and(|(own, _)| Cursor::first(&own).is(0, "cfg")) {
            if cursor.is(1, "!") {
                return None;
            }
            is_guarded = true;
        } else if is_guarded {
            is_guarded = !tokens::ends_item(token);
        } else if test(cursor) {
            return Some(cursor.start());
        } else if let Some(at) = cursor.group(0).and_then(|group| unguarded(group.stream(), test)) {
            return Some(at);
        }
    }
    None
}
