//! Lays out the file: the solution, then each library under its notice.

mod notice;
mod order;

use crate::model::{request::Platform, Crate, CrateId, Edition, SOLUTION};
use crate::rewrite::Modules;
use crate::text::layout::{self, Spacing};
use crate::text::source::{Edits, Source};
use crate::text::tokens::{self, level, Cursor};
use anyhow::Result;
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// How the line after the solution starts.
pub const MARKER: &str = "// Bundled by `cargo judge` for ";

/// What a library's module starts with, unless the solution denies lints.
pub const ALLOW_ALL: &str = "#[allow(warnings)]\n";

pub struct Printed {
    pub source: Source,
    pub edition: Edition,
    /// Each library's module.
    pub libraries: BTreeMap<CrateId, String>,
}

/// Where a library is in the file.
pub struct Section {
    pub id: CrateId,
    /// The line of its `allow`; empty if it has none.
    pub allow: Range<usize>,
    pub module: Range<usize>,
}

impl Printed {
    pub fn sections(&self) -> Result<Vec<Section>> {
        let top = level(self.source.tokens()?);
        let modules = Cursor::all(&top).filter(|cursor| cursor.is(0, "pub") && cursor.is(1, "mod"));
        let sections = modules.filter_map(|cursor| {
            let (&id, _) = self.libraries.iter().find(|(_, name)| cursor.is(2, name))?;
            let module = cursor.range(0, 3);
            let allow = cursor.attributes_called("allow").next();
            Some(Section { id, allow: allow.unwrap_or(module.clone()).start..module.start, module })
        });
        Ok(sections.collect())
    }

    pub fn edited(&self, edits: Edits) -> Self {
        Self { source: self.source.apply(edits), libraries: self.libraries.clone(), ..*self }
    }
}

pub fn print(
    crates: &[Crate],
    modules: &Modules,
    platform: &Platform,
    edition: Edition,
    lints: &BTreeSet<String>,
) -> Result<Printed> {
    let solution = &modules.sources[&SOLUTION];
    let limit =
        modules.root.recursion_limit.map(|limit| format!("#![recursion_limit = \"{limit}\"]\n"));
    let end = if solution.text().ends_with('\n') { "" } else { "\n" };
    let mut parts = vec![format!("\n{MARKER}{} (edition {edition}).\n", platform.name).into()];
    parts.extend(
        modules
            .root
            .macro_use
            .iter()
            .map(|name| format!("#[macro_use]\nextern crate {name} as _;\n").into()),
    );

    // The user's own libraries come before other people's.
    let libraries = modules
        .names
        .iter()
        .sorted_by_key(|(&id, name)| (crates[id].package.source.is_some(), *name));
    for (id, name) in libraries {
        let (krate, source) = (&crates[*id], &modules.sources[id]);
        let denied = modules.root.denied.iter().map(String::as_str);
        let allowed = ["warnings"].into_iter().chain(denied).unique().join(", ");
        let head = format!("#[allow({allowed})]\npub mod {name} {{\n");
        let module = Source::join([head.into(), source.clone(), "\n}\n".into()]);
        parts.extend([notice::notice(krate).into(), layout::tidy(&module, Spacing::AsWritten)?]);
    }
    let at = order::place_of_libraries(&modules.sources)?;
    let (head, tail) = (solution.slice(0..at), solution.slice(at..solution.text().len()));
    let (before, after) =
        if tail.text().is_empty() { (end, "") } else { ("", "\n// The solution.\n") };
    let whole = [
        limit.unwrap_or_default().into(),
        head,
        before.into(),
        Source::join(parts),
        after.into(),
        tail,
    ];
    let source = forgive(Source::join(whole), lints)?;
    Ok(Printed { source, edition, libraries: modules.names.clone() })
}

/// Allows `lints` in the whole file, and lets no attribute deny them again.
fn forgive(file: Source, lints: &BTreeSet<String>) -> Result<Source> {
    if lints.is_empty() {
        return Ok(file);
    }
    let mut edits = Edits::default();
    tokens::walk(file.tokens()?, &mut |cursor, scope| {
        if scope.in_attribute && cursor.is_any(0, &["deny", "forbid"]) && cursor.group(1).is_some()
        {
            edits.replace(cursor.range(0, 0), "warn");
        }
    });
    let allow = format!("#![allow({})]\n", lints.iter().join(", "));
    Ok(Source::join([allow.into(), file.apply(edits)]))
}
