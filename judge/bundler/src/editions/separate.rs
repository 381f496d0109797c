//! Compiles the pruned crates one by one, as Cargo would.

use crate::model::{Crate, CrateId, Edition, Sources};
use crate::tools::rustc::{add_extern, Compiler};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

/// For each crate that has been compiled, the folder that holds the results.
pub type Folders = BTreeMap<CrateId, PathBuf>;

/// The crates, and where they are going.
#[derive(Clone, Copy)]
pub struct Move<'a> {
    pub crates: &'a [Crate],
    pub compiler: &'a Compiler<'a>,
    /// The file's.
    pub edition: Edition,
}

/// What rustc is told that crate `id` is called.
pub fn crate_name(id: CrateId) -> String {
    format!("crate_{id}")
}

impl Move<'_> {
    /// `wanted` and the crates of `sources` that they need, each after its own dependencies.
    pub fn in_order(&self, sources: &Sources, wanted: impl Fn(CrateId) -> bool) -> Vec<CrateId> {
        fn add(id: CrateId, crates: &[Crate], sources: &Sources, order: &mut Vec<CrateId>) {
            if sources.contains_key(&id) && !order.contains(&id) {
                crates[id].dependencies.values().for_each(|&own| add(own, crates, sources, order));
                order.push(id);
            }
        }
        let mut order = Vec::new();
        for &id in sources.keys().filter(|&&id| wanted(id)) {
            add(id, self.crates, sources, &mut order);
        }
        order
    }

    /// The judge's command for crate `id`, with those of its dependencies that are `compiled`.
    pub fn command(&self, id: CrateId, compiled: &Folders) -> Command {
        let mut command = self.compiler.command();
        command.args(["--crate-name", &crate_name(id)]);
        for folder in compiled.values() {
            command.arg("-L").arg(folder);
        }
        for (name, &other) in &self.crates[id].dependencies {
            let own = compiled.get(&other);
            let own = own.map(|folder| folder.join(format!("lib{}.rmeta", crate_name(other))));
            let supplied = self.compiler.supplied.get(&other).into_iter().flat_map(|(_, all)| all);
            own.iter().chain(supplied).for_each(|file| add_extern(&mut command, name, file));
        }
        command
    }

    /// The first line of a refusal to move crate `id`.
    pub fn refusal(&self, id: CrateId) -> String {
        format!(
            "{} is in edition {}, and cannot be moved safely to edition {} for {}:",
            self.crates[id].label(),
            self.crates[id].edition,
            self.edition,
            self.compiler.platform.name
        )
    }
}
