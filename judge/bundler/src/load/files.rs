//! Reads one file of a crate, with its `cfg`s decided and its `include!`s in place.

use crate::cfg;
use crate::model::{Crate, CrateId, SOLUTION};
use crate::text::layout;
use crate::text::source::{Edits, Source};
use crate::text::tokens::{self, level, split_commas, Cursor};
use anyhow::{ensure, Context, Result};
use proc_macro2::{Delimiter, Literal, TokenTree};
use std::fs;
use std::path::Path;

const MAX_DEPTH: usize = 64;

pub struct Loader<'a> {
    pub id: CrateId,
    pub krate: &'a Crate,
    pub workspace: &'a Path,
    pub depth: usize,
}

impl Loader<'_> {
    /// A file's text as the compiler reads it, with `cfg`s decided and includes in place.
    pub(super) fn file(&mut self, path: &Path) -> Result<Source> {
        let label = match path.strip_prefix(self.workspace) {
            Ok(inside) if self.krate.package.source.is_none() => inside.display().to_string(),
            _ => format!(
                "{}, {}",
                self.krate.label(),
                path.strip_prefix(self.krate.folder()).unwrap_or(path).display()
            ),
        };
        ensure!(
            self.depth < MAX_DEPTH,
            "{label} is nested {MAX_DEPTH} files deep; does it contain itself?"
        );
        let bytes = fs::read(path).with_context(|| format!("cannot read {label}"))?;
        let (text, is_damaged) = encoding_rs::UTF_8.decode_with_bom_removal(&bytes);
        ensure!(!is_damaged, "{label} is not UTF-8");
        let mut text = text.replace("\r\n", "\n");
        if text.starts_with("#!/") {
            text.insert_str(0, "// ");
        }
        let source = Source::new(self.id, &label, text);
        let library = self.id != SOLUTION;
        let source =
            if library { layout::strip(&source, self.krate.keeps_comments())? } else { source };
        // An exported macro gets its caller's answers, which are known only after pruning.
        let source = cfg::decide(&source, |scope| {
            Vec::from_iter((!library || scope.exported.is_none()).then_some(self.krate))
        })?;
        let source = if self.krate.edition < 2021 { narrow_patterns(&source)? } else { source };
        self.includes(&source, path)
    }

    pub(super) fn nested<T>(&mut self, load: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        let loaded = load(self);
        self.depth -= 1;
        loaded
    }

    /// An include that cannot be followed stays, and is refused later unless it is pruned.
    fn includes(&mut self, source: &Source, path: &Path) -> Result<Source> {
        if !source.text().contains("include") {
            return Ok(source.clone());
        }
        let (mut edits, mut result) = (Edits::default(), Ok(()));
        tokens::walk(source.tokens()?, &mut |cursor, scope| {
            let included = cursor.is_any(0, &["include", "include_str", "include_bytes"]);
            let argument = cursor
                .call()
                .filter(|_| included && (self.id == SOLUTION || scope.exported.is_none()));
            let name = argument.and_then(|(_, argument)| self.constant(&level(argument.stream())));
            if let Some(path) =
                name.map(|name| path.with_file_name("").join(name)).filter(|path| path.is_file())
            {
                if result.is_ok() {
                    result = self.nested(|loader| loader.include(cursor, &path, &mut edits));
                }
            }
        });
        result.map(|()| source.apply(edits))
    }

    fn include(&mut self, call: Cursor, path: &Path, edits: &mut Edits) -> Result<()> {
        let range = cfg::call_range(call);
        if call.is(0, "include_bytes") {
            edits.replace(range, Literal::byte_string(&fs::read(path)?).to_string());
        } else if call.is(0, "include_str") {
            let text = String::from_utf8(fs::read(path)?)
                .with_context(|| format!("{} is not UTF-8", path.display()))?;
            edits.replace(range, Literal::string(&text).to_string());
        } else {
            let source = self.file(path)?;
            let statement = call.is(3, ";") || call.delimited(2, Delimiter::Brace).is_some();
            let end = if source.text().ends_with('\n') { "" } else { "\n" };
            if statement && source.parse().is_ok() && !call.is(-1, "=") {
                let items = Source::join([self.items(&source, path, None)?, end.into()]);
                edits.replace(
                    range.start..call.range(2, 2 + isize::from(call.is(3, ";"))).end,
                    items,
                );
            } else {
                // Brackets keep it one expression; a single token is one already.
                let single = level(source.tokens()?).len() == 1;
                let (open, close) = if single { ("", "") } else { ("(", ")") };
                edits.replace(range, Source::join([open.into(), source, end.into(), close.into()]));
            }
        }
        Ok(())
    }

    /// The string that a literal, `concat!` or `env!` stands for.
    fn constant(&self, tokens: &[TokenTree]) -> Option<String> {
        let Some((name, arguments)) = Cursor::all(tokens).find_map(Cursor::call) else {
            return Cursor::first(tokens).string(0);
        };
        let parts: Vec<_> = split_commas(&level(arguments.stream()))
            .map(|part| self.constant(part))
            .collect::<Option<_>>()?;
        match (&*name, parts.first()?.as_str()) {
            ("concat", _) => Some(parts.concat()),
            ("env", "CARGO_MANIFEST_DIR") => self.krate.folder().to_str().map(String::from),
            _ => None,
        }
    }
}

/// Before edition 2021, `$p:pat` stops at a `|`. As `pat_param` it does so in every edition.
fn narrow_patterns(source: &Source) -> Result<Source> {
    let mut edits = Edits::default();
    if source.text().contains("pat") {
        tokens::walk(source.tokens()?, &mut |cursor, scope| {
            let is_kind = cursor.is(0, "pat") && cursor.is(-1, ":") && cursor.is(-3, "$");
            if is_kind && scope.in_definition && scope.in_arguments {
                edits.replace(cursor.range(0, 0), "pat_param");
            }
        });
    }
    Ok(source.apply(edits))
}
