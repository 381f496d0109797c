//! Makes each crate one text, with its modules and includes in place and its own `cfg`s
//! decided.

mod attributes;
mod files;
mod modules;
mod title;

use crate::model::{Crate, CrateId, Kind, Sources, SOLUTION};
use crate::text::source::Source;
use crate::text::tokens;
use anyhow::{anyhow, ensure, Result};
use std::collections::{BTreeSet, HashSet};
use std::path::Path;

/// The most code, comments aside, that one crate may have: many times any judge's limit.
const MAX_CRATE_BYTES: usize = 2 << 20;

/// The crates that have been read so far.
#[derive(Default)]
pub struct Loaded {
    pub sources: Sources,
    /// Every word in `sources`.
    words: HashSet<String>,
    /// The crates that could not be read. That matters only if they turn out to be needed.
    unreadable: BTreeSet<CrateId>,
}

impl Loaded {
    /// Loads the solution, the crates that are known to be `needed`, and each dependency whose name
    /// is a word in a loaded crate.
    ///
    /// A crate with a build script is often huge, and seldom used. It waits until it is needed.
    pub fn extend(
        &mut self,
        crates: &[Crate],
        needed: &BTreeSet<CrateId>,
        workspace: &Path,
    ) -> Result<()> {
        for &id in [SOLUTION].iter().chain(needed) {
            if !self.sources.contains_key(&id) {
                self.read(crates, id, workspace)?;
            }
        }
        while let Some(id) = self.next(crates) {
            if self.read(crates, id, workspace).is_err() {
                self.unreadable.insert(id);
            }
        }
        Ok(())
    }

    /// The dependencies that are not loaded, each with a name by which a loaded crate knows it.
    pub fn absent<'a>(
        &'a self,
        crates: &'a [Crate],
    ) -> impl Iterator<Item = (&'a String, CrateId)> {
        let all = self.sources.keys().flat_map(|&id| &crates[id].dependencies);
        let all = all.map(|(name, &id)| (name, id));
        all.filter(|(_, id)| !self.sources.contains_key(id) && crates[*id].kind != Kind::Provided)
    }

    fn next(&self, crates: &[Crate]) -> Option<CrateId> {
        let is_due = |&(name, id): &(&String, CrateId)| {
            let plain = crates[id].build_script().is_none() || crates[id].kind == Kind::ProcMacro;
            plain && self.words.contains(name) && !self.unreadable.contains(&id)
        };
        self.absent(crates).find(is_due).map(|(_, id)| id)
    }

    fn read(&mut self, crates: &[Crate], id: CrateId, workspace: &Path) -> Result<()> {
        let krate = &crates[id];
        let too_large = || {
            let script = if krate.build_script().is_some() { "a build script, and " } else { "" };
            anyhow!(
                "{} is needed, but has {script}more than {} MiB of code",
                krate.label(),
                MAX_CRATE_BYTES >> 20
            )
        };
        // Such a crate, libc above all, would be refused only after seconds of reading.
        let is_scripted = krate.script_options.is_none() && krate.package.source.is_some();
        if is_scripted && bytes_of_code(&krate.root.with_file_name("")) > 2 * MAX_CRATE_BYTES as u64
        {
            return Err(too_large());
        }
        let source = files::Loader { id, krate, workspace, depth: 0 }.root()?;
        ensure!(source.text().len() <= MAX_CRATE_BYTES, too_large());
        let source = attributes::expand(&source, crates, id)?;
        if krate.kind == Kind::Inlined {
            self.words.extend(words(&source));
        }
        self.sources.insert(id, source);
        Ok(())
    }
}

/// The size of all the Rust files in `folder` and below.
fn bytes_of_code(folder: &Path) -> u64 {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let sizes = entries.map(|entry| match entry.metadata() {
        Ok(about) if about.is_dir() => bytes_of_code(&entry.path()),
        Ok(about) if entry.path().extension() == Some("rs".as_ref()) => about.len(),
        _ => 0,
    });
    sizes.sum()
}

fn words(source: &Source) -> HashSet<String> {
    let ends_word = |char: char| char.is_ascii() && !char.is_alphanumeric() && char != '_';
    let words: HashSet<_> = source.text().split(ends_word).collect();
    words.into_iter().map(|word| tokens::composed(word.into())).collect()
}
