//! Reads what rustc says.

use crate::model::Rejected;
use crate::text::source::Source;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use itertools::Itertools;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The errors for a name that is ambiguous or defined twice, and for impls that overlap.
const EXCESS: [&str; 6] = ["E0119", "E0252", "E0255", "E0428", "E0592", "E0659"];

/// What one run of the compiler said.
pub struct Report {
    pub succeeded: bool,
    pub diagnostics: Vec<Diagnostic>,
    file: PathBuf,
    pub(super) stderr: String,
}

impl Report {
    pub(super) fn new(succeeded: bool, stderr: String, file: &Path) -> Self {
        let diagnostics =
            stderr.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        Self { succeeded, diagnostics, file: file.into(), stderr }
    }

    pub fn is_here(&self, span: &DiagnosticSpan) -> bool {
        Path::new(&span.file_name).file_name() == self.file.file_name()
    }

    /// Where in the compiled text a diagnostic points; from inside std's macros, at their call.
    pub fn offset(&self, diagnostic: &Diagnostic) -> Option<usize> {
        self.outwards(diagnostic).next()
    }

    /// The same from inside any macro: where an `allow` has to be.
    pub fn site(&self, diagnostic: &Diagnostic) -> Option<usize> {
        self.outwards(diagnostic).last()
    }

    fn outwards<'a>(&'a self, diagnostic: &'a Diagnostic) -> impl Iterator<Item = usize> + 'a {
        let primary = diagnostic.spans.iter().find(|span| span.is_primary);
        let spans = std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span));
        spans.filter(|span| self.is_here(span)).map(|span| span.byte_start as usize)
    }

    fn errors(&self) -> impl Iterator<Item = &Diagnostic> + Clone {
        self.diagnostics.iter().filter(|found| {
            found.level == DiagnosticLevel::Error && !found.message.starts_with("aborting")
        })
    }

    /// For each error, the names that it quotes, also in its labels and notes. Where a bound is
    /// not met, only those errors count, as others follow from them.
    pub fn names_by_error(&self) -> Vec<BTreeSet<String>> {
        let is_unmet =
            |error: &Diagnostic| error.code.as_ref().is_some_and(|own| own.code == "E0277");
        let has_unmet = self.errors().any(is_unmet);
        let each = self.errors().filter(|error| is_unmet(error) == has_unmet).map(|error| {
            let labels = error.spans.iter().flat_map(|span| &span.label);
            // Its help lists what there is, not what is missing.
            let notes =
                error.children.iter().map(|own| &own.message).filter(|own| !own.contains('\n'));
            labels.chain(notes).chain([&error.message]).flat_map(|text| quoted(text)).collect()
        });
        each.collect()
    }

    /// `file:line: message`, in the user's own files.
    pub fn describe(&self, diagnostic: &Diagnostic, source: &Source) -> String {
        match self.offset(diagnostic) {
            Some(at) => format!("{}: {}", source.place(at), diagnostic.message),
            None => diagnostic.message.clone(),
        }
    }

    /// Whether the byte `at` is in an import that is reported as unused.
    pub fn has_unused_import(&self, at: usize) -> bool {
        let starts = ["unused import", "unused extern crate"];
        let lints = self
            .diagnostics
            .iter()
            .filter(|it| starts.iter().any(|start| it.message.starts_with(start)));
        let mut spans = lints.flat_map(|lint| &lint.spans).filter(|span| self.is_here(span));
        spans.any(|span| (span.byte_start..span.byte_end).contains(&(at as u32)))
    }

    /// Whether it failed, and for lints alone.
    pub fn only_lints_fail(&self) -> bool {
        self.errors().next().is_some() && self.errors().all(|error| lint(error).is_some())
    }

    /// Why `source` was rejected.
    pub fn rejection(&self, source: &Source) -> Rejected {
        let errors = self.errors();
        let mut lines = errors.clone().map(|error| self.describe(error, source)).collect_vec();
        if lines.is_empty() {
            lines.extend(self.stderr.lines().map(String::from));
        }
        Rejected {
            errors: lines.iter().unique().take(8).map(|line| format!("\n  {line}")).join(""),
            names: (errors.clone().filter(|error| lint(error).is_none()))
                .flat_map(|error| quoted(&error.message))
                .collect(),
            lints: errors.clone().filter_map(lint).map(String::from).collect(),
            rules: errors.clone().any(|error| error.code.is_none()),
            is_excess: errors.flat_map(|error| &error.code).any(|own| EXCESS.contains(&&*own.code)),
        }
    }
}

fn lint(error: &Diagnostic) -> Option<&str> {
    error.code.as_ref().map(|own| &*own.code).filter(|code| !code.starts_with('E'))
}

/// The names in the code that a message quotes, which rustc puts in backticks.
fn quoted(message: &str) -> impl Iterator<Item = String> + '_ {
    let names = message.split('`').skip(1).step_by(2).flat_map(|code| {
        code.split(|char: char| char.is_ascii() && !char.is_alphanumeric() && char != '_')
    });
    names.filter(|name| !name.is_empty()).map(String::from)
}
