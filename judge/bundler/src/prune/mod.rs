//! Removes from the libraries every item that the solution cannot reach.
//!
//! There are no types here, only syntax, so each rule errs towards keeping:
//!
//! - A path keeps all that it may name, and the imports on the way (`names`).
//! - A method or an associated constant is kept if its name is used by any crate that can see it,
//!   unless every such use is a call with another number of arguments.
//! - A trait's `impl` is kept unless the trait, or a type in its header, is gone (`impls`). That is
//!   what keeps `Drop`, operators and overriding methods, which no code names.
//! - An impl inside a function or a constant counts too, and keeps the item around it (`nested`).
//! - A macro call among the items is expanded to see what it defines (`calls`), and then kept or
//!   dropped whole. One that cannot be expanded is kept.
//! - A macro keeps the rules that its calls take, or all if one call cannot be followed (`rules`).

mod cut;
mod impls;
mod reach;
mod rules;

use crate::index::Index;
use crate::model::{Model, Needs};
use anyhow::Result;

/// Leaves what is needed of each crate, and no crate of which nothing is.
pub fn prune(model: &mut Model, needs: &Needs) -> Result<()> {
    remove_items(model, needs)?;
    // A rule that goes may have been the only user of an item.
    if !needs.rules && rules::remove_unused(&mut model.sources)? {
        remove_items(model, needs)?;
    }
    Ok(())
}

fn remove_items(model: &mut Model, needs: &Needs) -> Result<()> {
    let index = Index::build(model.crates, &model.sources)?;
    let (live, callers) = reach::reach(&index, &model.sources, needs)?;
    (model.sources, model.callers) = (cut::cut(&index, &live, &model.sources), callers);
    Ok(())
}
