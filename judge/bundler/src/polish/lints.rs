//! Removes what rustc finds unused in the libraries, and allows only the lints that are left.

use super::merge;
use crate::model::Crate;
use crate::print::{Printed, ALLOW_ALL};
use crate::text::tokens::{self, level, Cursor};
use crate::text::{imports, source::Edits};
use crate::tools::report::Report;
use crate::tools::{rustc::Compiler, settings};
use anyhow::{ensure, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use itertools::Itertools;
use std::ops::Range;

/// An import that goes may leave another unused, or a module empty.
const MAX_ROUNDS: usize = 4;

/// The most tokens in a function that the optimiser inlines without being asked.
const SHORT_BODY: usize = 40;

/// Returns whether the file compiles. A library goes on allowing all warnings if the solution denies
/// some, or if rustc cannot see all of the code here.
pub fn satisfy(printed: &mut Printed, crates: &[Crate], compiler: &Compiler) -> Result<bool> {
    let sections = printed.sections()?;
    let text = printed.source.text();
    let settings = settings::all_that_matter(&printed.source, &[])?;
    let is_usual = sections.iter().all(|own| &text[own.allow.clone()] == ALLOW_ALL);
    let Some(settings) = settings.filter(|_| is_usual) else {
        return Ok(check(printed, compiler, &["-Cdebug-assertions=off"])?.is_some());
    };
    let mut edits = Edits::default();
    sections.into_iter().for_each(|own| edits.delete(own.allow));
    remove_idle_hints(printed, crates, &mut edits)?;
    let mut file = printed.edited(edits);
    let Some(mut reports) = check(&file, compiler, settings)? else { return Ok(false) };
    for _ in 0..MAX_ROUNDS {
        let mut edits = unused_imports(&file, crates, &reports)?;
        if edits.is_empty() {
            edits = empty_modules(&file)?;
        }
        if edits.is_empty() {
            break;
        }
        let shorter = file.edited(edits);
        let Some(again) = check(&shorter, compiler, settings)? else { break };
        (file, reports) = (shorter, again);
    }
    let edits = merged_modules(&file, crates)?;
    if !edits.is_empty() {
        let flat = file.edited(edits);
        if let Some(again) = check(&flat, compiler, settings)? {
            (file, reports) = (flat, again);
        }
    }
    *printed = file.edited(allowances(&file, &reports)?);
    Ok(true)
}

/// What rustc says under each of `settings`, if the file compiles. If only lints keep it from
/// that, it is rejected, for the next attempt to allow them.
pub fn check(
    file: &Printed,
    compiler: &Compiler,
    settings: &[&str],
) -> Result<Option<Vec<Report>>> {
    let mut reports = Vec::new();
    for setting in settings {
        let mut command = compiler.command();
        command.args([setting, "-Wunused_extern_crates"]);
        compiler.add_externs(&mut command);
        let report = compiler.check(command, file.source.text(), file.edition)?.0;
        ensure!(!report.only_lints_fail(), report.rejection(&file.source));
        reports.push(report);
    }
    Ok(reports.iter().all(|report| report.succeeded).then_some(reports))
}

fn lint(diagnostic: &Diagnostic) -> Option<&str> {
    let code = diagnostic.code.as_ref().filter(|_| diagnostic.level == DiagnosticLevel::Warning);
    code.map(|code| &*code.code)
}

/// The bytes of the libraries that may be cut by what this compiler says.
fn sifted(file: &Printed, crates: &[Crate]) -> Result<Vec<Range<usize>>> {
    let sections = file.sections()?.into_iter().filter(|own| crates[own.id].is_sifted());
    Ok(sections.map(|own| own.module).collect())
}

/// Within one crate, `#[inline]` does nothing for a short function.
fn remove_idle_hints(file: &Printed, crates: &[Crate], edits: &mut Edits) -> Result<()> {
    let libraries = sifted(file, crates)?;
    tokens::walk(file.source.tokens()?, &mut |cursor, scope| {
        let Some((contents, range)) = cursor.attribute() else { return };
        let is_hint = contents.len() == 1 && Cursor::first(&contents).is(0, "inline");
        if is_hint && !scope.in_arguments && libraries.iter().any(|own| own.contains(&range.start))
        {
            let mut size = 0;
            let body = cursor.function_body();
            body.into_iter().for_each(|body| tokens::walk(body.stream(), &mut |_, _| size += 1));
            if size <= SHORT_BODY {
                edits.remove(&file.source, range);
            }
        }
    });
    Ok(())
}

/// Those that rustc reports under every setting.
fn unused_imports(file: &Printed, crates: &[Crate], reports: &[Report]) -> Result<Edits> {
    let libraries = sifted(file, crates)?;
    imports::remove(&file.source, &|at| {
        libraries.iter().any(|own| own.contains(&at))
            && reports.iter().all(|report| report.has_unused_import(at))
    })
}

fn empty_modules(file: &Printed) -> Result<Edits> {
    fn search(item: &syn::Item, found: &mut Vec<Range<usize>>) {
        match item {
            syn::Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) if !items.is_empty() => {
                items.iter().for_each(|item| search(item, found));
            }
            syn::Item::Mod(_) => found.push(tokens::range(item)),
            _ => {}
        }
    }
    let (mut found, mut edits) = (Vec::new(), Edits::default());
    file.source.parse_outline()?.items.iter().for_each(|item| search(item, &mut found));
    let sections = file.sections()?;
    // The solution may import a module of which it uses nothing.
    let imported = level(file.source.tokens()?);
    let imported = Cursor::all(&imported).flat_map(imports::at);
    let imported = imported.flat_map(|import| import.path).collect_vec();
    for range in found {
        let header = file.source.text()[range.clone()].split('{').next().unwrap_or_default();
        let is_imported =
            imported.iter().any(|name| header.split_whitespace().last() == Some(name));
        let is_inner = sections.iter().any(|own| own.module.contains(&(range.start.max(1) - 1)));
        if is_inner && !is_imported {
            edits.remove(&file.source, range);
        }
    }
    Ok(edits)
}

/// For the libraries that ask for it.
fn merged_modules(file: &Printed, crates: &[Crate]) -> Result<Edits> {
    let own = file.libraries.iter().filter(|(&id, _)| crates[id].asks_for_sifting());
    let (names, mut edits) = (own.map(|(_, name)| name).collect_vec(), Edits::default());
    for item in &file.source.parse()?.items {
        match item {
            syn::Item::Mod(library) if names.iter().any(|name| library.ident == name) => {
                merge::merge(&file.source, library, &mut edits);
            }
            _ => {}
        }
    }
    Ok(edits)
}

/// An `allow` for each library in which rustc still warns.
fn allowances(file: &Printed, reports: &[Report]) -> Result<Edits> {
    let warnings = reports.iter().flat_map(|report| {
        report.diagnostics.iter().filter_map(|found| Some((lint(found)?, report.site(found)?)))
    });
    // This one is on only here.
    let warnings = warnings.filter(|&(lint, _)| lint != "unused_extern_crates").collect_vec();
    let mut edits = Edits::default();
    for section in file.sections()? {
        let own = warnings.iter().filter(|(_, at)| section.module.contains(at));
        let lints = own.map(|&(lint, _)| lint).filter(|lint| !lint.starts_with('E'));
        let lints = lints.sorted().dedup().join(", ");
        if !lints.is_empty() {
            edits.insert(section.module.start, format!("#[allow({lints})]\n"));
        }
    }
    Ok(edits)
}
