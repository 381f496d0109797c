//! Stage 3: removes from the libraries every item that the solution cannot reach.
//!
//! There are no types here, only syntax, so each rule errs towards keeping:
//!
//! - A path keeps all that it may name, and the imports on the way (`names`).
//! - A method or an associated constant is kept if its name is used by any crate that can see it,
//!   unless every such use is a call with another number of arguments.
//! - A trait's `impl` is kept unless the trait, or a type in its header, is gone. That is what
//!   keeps `Drop`, operators and overriding methods, which no code names.
//! - A macro call among the items is expanded to see what it defines (`calls`), and then kept or
//!   dropped whole. One that cannot be expanded is kept.
//! - A method that a macro writes goes from its definition if every call of the macro was expanded,
//!   and the method is unused in all of them (`templates`).
//! - A macro keeps the rules that its calls take, or all if one call cannot be followed (`rules`).

mod calls;
mod closure;
mod cut;
mod expand;
mod index;
mod mentions;
mod names;
mod reach;
mod rules;
mod syntax;
mod templates;

use super::load::Sources;
use super::resolve::{Crate, CrateId};
use anyhow::Result;
use std::collections::{BTreeSet, HashMap};

/// For a macro, by its crate and name: the crates in which it is expanded.
pub type Callers = HashMap<(CrateId, String), BTreeSet<CrateId>>;

/// What is left of the crates; one of which nothing is needed is left out.
pub fn prune(crates: &[Crate], sources: &Sources) -> Result<(Sources, Callers)> {
    let (mut sources, callers) = remove_items(crates, sources)?;
    // A rule that goes may have been the only user of an item.
    match rules::remove_unused(&mut sources)? {
        true => remove_items(crates, &sources),
        false => Ok((sources, callers)),
    }
}

fn remove_items(crates: &[Crate], sources: &Sources) -> Result<(Sources, Callers)> {
    let index = index::Index::build(crates, sources)?;
    let (live, callers) = reach::reach(&index, sources)?;
    Ok((cut::cut(&index, &live, sources), callers))
}
