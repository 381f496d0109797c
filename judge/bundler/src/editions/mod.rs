//! Brings each crate to the file's edition, or refuses.
//!
//! What rustc's migration lints report is fixed as rustc suggests (`lints`). When temporary values
//! are dropped changes in edition 2024 with no lint to rely on, so the code that rustc generates in
//! the two editions is compared (`drops`).

mod drops;
mod fragments;
mod if_let;
mod lints;
mod order;
mod separate;

use crate::model::request::Platform;
use crate::model::{Edition, Model};
use crate::text::source::Source;
use crate::tools::rustc::Compiler;
use anyhow::Result;
use drops::Findings;
use itertools::Itertools;
use separate::Move;

/// The judge's editions that are worth trying, the best first.
///
/// That is the oldest in which no crate has to go back, since rustc helps only with going forward.
pub fn candidates(model: &Model, platform: &Platform) -> Vec<Edition> {
    let own = model.sources.keys().map(|&id| model.crates[id].edition).collect_vec();
    let offered = platform.editions.iter().copied().sorted().collect_vec();
    let newest = own.iter().max().copied().unwrap_or_default();
    let best = offered.iter().find(|&&edition| edition >= newest).or(offered.last()).copied();
    let others = offered
        .into_iter()
        .rev()
        .filter(|edition| Some(*edition) < best && own.iter().any(|own| own <= edition));
    best.into_iter().chain(others).unique().collect()
}

pub fn migrate(model: &mut Model, compiler: &Compiler, edition: Edition) -> Result<Findings> {
    let to = Move { crates: model.crates, compiler, edition };
    lints::Migration::new(to, &model.sources)?.migrate(&mut model.sources)?;
    drops::preserve(to, model)
}

/// Does the same for the exported macros, which rustc lints only in the finished `bundle`.
pub fn migrate_macros(
    bundle: Source,
    findings: Findings,
    model: &Model,
    compiler: &Compiler,
    edition: Edition,
) -> Result<Source> {
    let to = Move { crates: model.crates, compiler, edition };
    lints::Migration::new(to, &model.sources)?.migrate_macros(
        bundle,
        &model.sources,
        findings.iterates_otherwise,
    )
}
