//! The ways in which a file may be compiled, as far as its code can tell them apart.

use crate::text::source::Source;
use crate::text::tokens::{self, level, split_commas};
use anyhow::Result;

static DEBUG_ASSERTIONS: [&str; 2] = ["-Cdebug-assertions=off", "-Cdebug-assertions=on"];

/// One flag of rustc for each way, so that together they show all of the code. `None` if some of it
/// is for other machines, or depends on the judge by any name but the `settled` ones.
pub fn all_that_matter(file: &Source, settled: &[&str]) -> Result<Option<&'static [&'static str]>> {
    let is_open = tokens::any(file.tokens()?, |cursor, _| {
        let asks = cursor.is_any(0, &["cfg", "cfg_attr", "option_env"]);
        let list = cursor.group(1 + isize::from(cursor.is(1, "!"))).filter(|_| asks);
        let list = list.map(|list| level(list.stream())).unwrap_or_default();
        let predicate = split_commas(&list).next().into_iter().flatten().cloned().collect();
        let is_known = ["all", "any", "not", "debug_assertions", ","];
        tokens::any(predicate, |word, _| {
            let is_settled =
                word.ident(0).or(word.string(0)).is_some_and(|it| settled.contains(&&*it));
            word.group(0).is_none() && !word.is_any(0, &is_known) && !is_settled
        })
    });
    let count = if file.text().contains("debug_assert") { 2 } else { 1 };
    Ok((!is_open).then_some(&DEBUG_ASSERTIONS[..count]))
}
