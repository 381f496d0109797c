//! Removes the imports that the solution does not use.
//!
//! Pruning goes by names, so it takes `.map(…)` for a use of any imported trait that has a `map`.
//! Only rustc can tell, and it needs Cargo to check the dependencies first.

use crate::model::request::Program;
use crate::model::{Crate, SOLUTION};
use crate::text::imports;
use crate::text::source::{Edits, Source};
use crate::text::tokens::{extent, level, range, Cursor};
use crate::tools::rustc::Compiler;
use crate::tools::{cargo, settings};
use anyhow::Result;
use cargo_metadata::Message;
use itertools::Itertools;
use judge_system::scratch::Scratch;
use quote::ToTokens;
use std::ops::Range;
use syn::visit::Visit;

/// `None` if there are none, or if code for other machines may use them.
pub fn unimport(
    solution: &Source,
    crates: &[Crate],
    program: Program,
    mut compiler: Compiler,
) -> Result<Option<Source>> {
    let Some(settings) = settings::all_that_matter(solution)? else { return Ok(None) };
    let Crate { dependencies, edition, .. } = &crates[SOLUTION];
    let built = cargo::build("check", program)?.into_iter().filter_map(|message| match message {
        Message::CompilerArtifact(artifact) => Some(artifact),
        _ => None,
    });
    compiler.supply(
        &built.collect_vec(),
        crates,
        dependencies.iter().map(|(name, &id)| (name, id)),
    );
    let (scratch, mut unused) = (Scratch::new()?, Vec::new());
    for setting in settings {
        let mut command = compiler.command();
        compiler.add_externs(&mut command);
        command.args([setting, "--cap-lints=allow", "--force-warn=unused_imports"]);
        command.args(["--emit=metadata", "--out-dir"]).arg(scratch.path());
        let file = scratch.path().join("main.rs");
        let report = compiler.compile(command, solution.text(), &file, *edition)?;
        let lints = report.diagnostics.iter().filter(|_| report.succeeded);
        let spans = lints.flat_map(|lint| &lint.spans).filter(|span| report.is_here(span));
        unused.push(spans.map(|span| span.byte_start as usize..span.byte_end as usize).collect());
    }
    let mut remover = Remover { solution, unused, edits: Edits::default() };
    remover.visit_file(&solution.parse()?);
    Ok((!remover.edits.is_empty()).then(|| solution.apply(remover.edits)))
}

struct Remover<'a> {
    solution: &'a Source,
    /// Where the unused imports are, under each setting.
    unused: Vec<Vec<Range<usize>>>,
    edits: Edits,
}

impl Visit<'_> for Remover<'_> {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let (tree, mut is_whole) = (level(item.tree.to_token_stream()), true);
        let rest = imports::remainder(&tree, self.solution.text(), &mut |import| {
            let names_it =
                |spans: &Vec<Range<_>>| spans.iter().any(|it| it.contains(&extent(import).start));
            let is_kept = Cursor::first(&tree).is(0, "std") || !self.unused.iter().all(names_it);
            is_whole &= is_kept;
            is_kept
        });
        match rest {
            _ if is_whole => {}
            Some(rest) => self.edits.replace(extent(&tree), rest),
            None => self.edits.remove(self.solution, range(item)),
        }
    }
}
