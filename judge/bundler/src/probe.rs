//! Takes over the answers of the build scripts that only ask what the compiler can do.
//!
//! Such a script gives the same `cfg`s on every machine with a recent Rust, so those of Cargo's own
//! build hold on the judge too. Any other script's `cfg`s stay unknown.

use crate::model::request::Program;
use crate::model::{Crate, CrateId};
use crate::tools::cargo;
use anyhow::Result;
use cargo_metadata::{DependencyKind, Message};
use std::collections::BTreeSet;

/// Crates that a script uses to learn about the compiler.
const PROBES: [&str; 4] = ["autocfg", "rustc_version", "rustversion", "version_check"];

/// Signs that a script looks at the machine, or makes more than `cfg`s.
const MORE: [&str; 7] =
    ["TARGET", "HOST", "CARGO_CFG_", "cfg!(", "rustc-env", "rustc-link", "SystemTime"];

/// Fills in the options of those `needed` crates whose script is such a one.
pub fn probe(crates: &mut [Crate], needed: &BTreeSet<CrateId>, program: Program) -> Result<()> {
    let is_due =
        |id: &&CrateId| crates[**id].script_options.is_none() && only_probes(&crates[**id]);
    let due: Vec<_> = needed.iter().filter(is_due).collect();
    if due.is_empty() {
        return Ok(());
    }
    for message in cargo::build("build", program)? {
        let Message::BuildScriptExecuted(script) = message else { continue };
        for &&id in &due {
            if crates[id].package.id == script.package_id {
                crates[id].script_options = Some(script.cfgs.iter().cloned().collect());
            }
        }
    }
    Ok(())
}

fn only_probes(krate: &Crate) -> bool {
    let script = krate.build_script().and_then(|own| std::fs::read_to_string(&own.src_path).ok());
    let tools = krate.package.dependencies.iter().filter(|own| own.kind == DependencyKind::Build);
    let tools: Vec<_> = tools.map(|own| PROBES.contains(&&*own.name)).collect();
    script.is_some_and(|script| {
        let code = script.lines().filter(|line| !line.trim_start().starts_with("//"));
        !code.into_iter().any(|line| MORE.iter().any(|sign| line.contains(sign)))
            && !tools.contains(&false)
            && (!tools.is_empty() || script.contains("\"RUSTC\""))
    })
}
