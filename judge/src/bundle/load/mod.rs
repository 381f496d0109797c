//! Stage 2: makes each crate one text, with its modules and includes in place and its own `cfg`s
//! decided.

mod attributes;
mod cfg;
mod files;
mod leftovers;

use super::resolve::{Crate, CrateId, Kind, SOLUTION};
use super::source::Source;
use super::tokens;
use anyhow::Result;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

pub use leftovers::settle;

/// The text of each crate that is still in play.
pub type Sources = BTreeMap<CrateId, Source>;

/// Loads the solution, and each dependency whose name some loaded crate mentions. The files that
/// were opened are added to `opened`.
pub fn load(crates: &[Crate], workspace: &Path, opened: &mut Vec<PathBuf>) -> Result<Sources> {
    let (mut sources, mut words) = (Sources::new(), HashSet::new());
    let mut next = Some(SOLUTION);
    while let Some(id) = next {
        let source = files::Loader {
            id,
            krate: &crates[id],
            workspace,
            opened,
            depth: 0,
        }
        .root()?;
        if crates[id].kind == Kind::Inlined {
            tokens::walk(source.lex()?, &mut |cursor, _| {
                if cursor.is(1, "::")
                    || cursor.is_any(-1, &["crate", "use"])
                    || cursor.is_any(1, &["as", ","])
                    || cursor.get(1).is_none()
                {
                    words.extend(cursor.ident(0));
                }
            });
        }
        sources.insert(id, source);
        let mut dependencies = sources.keys().flat_map(|&id| &crates[id].dependencies);
        next = dependencies
            .find(|(name, id)| {
                words.contains(*name)
                    && !sources.contains_key(id)
                    && crates[**id].kind != Kind::Provided
            })
            .map(|(_, &id)| id);
    }
    for (&id, source) in &mut sources {
        *source = attributes::expand(source, crates, id)?;
    }
    Ok(sources)
}
