//! Removes the imports that the solution does not use.
//!
//! Pruning goes by names, so it takes `.map(…)` for a use of any imported trait that has a `map`.
//! Only rustc can tell, and it needs Cargo to check the dependencies first.

use crate::model::request::Program;
use crate::model::{Crate, SOLUTION};
use crate::text::{imports, source::Source};
use crate::tools::rustc::Compiler;
use crate::tools::{cargo, settings};
use anyhow::Result;
use cargo_metadata::Message;
use itertools::Itertools;
use judge_system::scratch::Scratch;

/// `None` if there are none, or if code for other machines may use them.
pub fn unimport(
    solution: &Source,
    crates: &[Crate],
    program: Program,
    mut compiler: Compiler,
) -> Result<Option<Source>> {
    // The compiler has the judge's own flags and variables.
    let Some(settings) = settings::all_that_matter(solution, &["ONLINE_JUDGE", "atcoder"])? else {
        return Ok(None);
    };
    let Crate { dependencies, edition, .. } = &crates[SOLUTION];
    // If Cargo cannot check the program, rustc will lack its crates, and later stages say why.
    let messages = cargo::build("check", program).unwrap_or_default().into_iter();
    let built = messages.filter_map(|message| match message {
        Message::CompilerArtifact(artifact) => Some(artifact),
        _ => None,
    });
    let wanted = dependencies.iter().map(|(name, &id)| (name, id));
    compiler.supply(&built.collect_vec(), crates, wanted);
    let (scratch, mut reports) = (Scratch::new()?, Vec::new());
    for setting in settings {
        let mut command = compiler.command();
        compiler.add_externs(&mut command);
        command.args([setting, "--cap-lints=allow", "--force-warn=unused_imports"]);
        command.args(["--emit=metadata", "--out-dir"]).arg(scratch.path());
        let file = scratch.path().join("main.rs");
        reports.push(compiler.compile(command, solution.text(), &file, *edition)?);
    }
    let is_unused =
        |at| reports.iter().all(|report| report.succeeded && report.has_unused_import(at));
    let edits = imports::remove(solution, &is_unused)?;
    Ok((!edits.is_empty()).then(|| solution.apply(edits)))
}
