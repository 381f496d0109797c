//! Turns each library into a module of the solution's crate.
//!
//! The modules stand at the root under their crates' names, so that the solution's own `use` lines
//! work as they are.

mod bundle;
mod exports;
mod leak;
mod macro_use;
mod macros;
mod paths;
mod root;
mod shadows;

use crate::index::Index;
use crate::model::{CrateId, Model, Sources, SOLUTION};
use anyhow::Result;
use root::Root;
use std::collections::BTreeMap;

pub struct Modules {
    /// Each library's module.
    pub names: BTreeMap<CrateId, String>,
    pub sources: Sources,
    pub root: Root,
}

pub fn rewrite(model: &Model) -> Result<Modules> {
    let index = Index::build(model.crates, &model.sources)?;
    let bundle = bundle::Bundle::new(model, &index)?;
    let (mut root, mut sources) = (Root::default(), Sources::new());
    for (&id, source) in &model.sources {
        let source = paths::rewrite(&bundle, id, source, &mut root)?;
        sources.insert(
            id,
            if id == SOLUTION {
                source
            } else {
                exports::confine(&source, id, &index, &model.sources)?
            },
        );
    }
    Ok(Modules { names: bundle.names, sources, root })
}
