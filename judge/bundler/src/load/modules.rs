//! Follows `mod` from a crate's root, and drops tests and code whose `cfg` is false.

use super::{files::Loader, title};
use crate::cfg::FALSE;
use crate::model::SOLUTION;
use crate::text::source::{Edits, Source};
use crate::text::tokens::{self, extent, has, level, range, split_commas, Cursor};
use anyhow::{bail, Context, Result};
use itertools::Itertools;
use proc_macro2::Delimiter;
use quote::ToTokens;
use std::path::{Path, PathBuf};
use syn::visit::{self, Visit};

/// Where the files of a module's children are.
#[derive(Clone)]
struct Folders {
    /// For `mod name;`.
    children: PathBuf,
    /// For `#[path]`.
    paths: PathBuf,
}

impl Folders {
    fn same(folder: PathBuf) -> Self {
        Self { children: folder.clone(), paths: folder }
    }
}

impl Loader<'_> {
    pub fn root(&mut self) -> Result<Source> {
        self.module(&self.krate.root, None)
    }

    /// A file of items. Its children are in `children`, or else beside it.
    fn module(&mut self, path: &Path, children: Option<PathBuf>) -> Result<Source> {
        let source = self.file(path)?;
        self.items(&source, path, children)
    }

    pub(super) fn items(
        &mut self,
        source: &Source,
        path: &Path,
        children: Option<PathBuf>,
    ) -> Result<Source> {
        let has_off_code =
            [FALSE, "#[test]", "#[bench]"].iter().any(|mark| source.text().contains(mark));
        let old = self.krate.edition == 2015;
        if !has_off_code && !old && !source.text().contains("mod") {
            return Ok(source.clone());
        }
        let beside = path.with_file_name("");
        let folders = Folders { children: children.unwrap_or(beside.clone()), paths: beside };
        let file = match if has_off_code { source.parse() } else { source.parse_outline() } {
            Err(error) if old => bail!(
                "{error}; of {}, which is in edition 2015, only later editions' syntax can be read",
                self.krate.label()
            ),
            file => file?,
        };
        if is_off(&file.attrs) {
            return Ok(format!("#![cfg({FALSE})]\n").into());
        }
        let mut items = Items {
            loader: self,
            source,
            folders,
            has_off_code,
            edits: Edits::default(),
            result: Ok(()),
        };
        items.visit_file(&file);
        items.result.map(|()| source.apply(items.edits))
    }

    /// ` { the module's file }`.
    fn body(
        &mut self,
        name: &str,
        path: Option<&str>,
        folders: &Folders,
    ) -> Result<Option<Source>> {
        let candidates = match path {
            Some(path) => vec![(folders.paths.join(path), None)],
            None => vec![
                (folders.children.join(format!("{name}.rs")), Some(folders.children.join(name))),
                (folders.children.join(name).join("mod.rs"), None),
            ],
        };
        let Some((path, children)) = candidates.into_iter().find(|(path, _)| path.is_file()) else {
            return Ok(None);
        };
        let source = self.nested(|loader| loader.module(&path, children))?;
        let is_own_library = self.id != SOLUTION && self.krate.package.source.is_none();
        let title = is_own_library.then(|| title::of_file(&path)).flatten();
        let end = if source.text().ends_with('\n') { "}" } else { "\n}" };
        let parts = [" {\n".into(), title.unwrap_or_default().into(), source, end.into()];
        Ok(Some(Source::join(parts)))
    }
}

fn is_off(attributes: &[syn::Attribute]) -> bool {
    attributes.iter().any(|attribute| match &attribute.meta {
        syn::Meta::List(list) if list.path.is_ident("cfg") => {
            list.tokens.to_string().replace(' ', "") == FALSE
        }
        meta => meta.path().is_ident("test") || meta.path().is_ident("bench"),
    })
}

struct Items<'a, 'b> {
    loader: &'a mut Loader<'b>,
    source: &'a Source,
    folders: Folders,
    /// Looking at every statement is slow, and most files have nothing to drop.
    has_off_code: bool,
    edits: Edits,
    result: Result<()>,
}

impl Items<'_, '_> {
    /// Removes `syntax`, with a comma after it, if its attributes turn it off.
    fn drops(&mut self, syntax: &impl ToTokens) -> bool {
        if !self.has_off_code {
            return false;
        }
        let leading = |input: syn::parse::ParseStream| {
            let attributes = syn::Attribute::parse_outer(input)?;
            input.parse::<proc_macro2::TokenStream>().map(|_| attributes)
        };
        let off = syn::parse::Parser::parse2(leading, syntax.to_token_stream())
            .is_ok_and(|attributes| is_off(&attributes));
        if off {
            let mut range = range(syntax);
            range.end += usize::from(self.source.text()[range.end..].starts_with(','));
            self.edits.remove(self.source, range);
        }
        off
    }

    /// The `#[path]`s of a module: each with the `cfg_attr` predicate, still open, that it is under.
    fn paths(&mut self, module: &syn::ItemMod) -> Vec<(Option<String>, String)> {
        let mut paths = Vec::new();
        for attribute in &module.attrs {
            let mut tokens = level(attribute.meta.to_token_stream());
            let mut predicate = None;
            if let (true, Some(group)) =
                (attribute.path().is_ident("cfg_attr"), Cursor::first(&tokens).group(1))
            {
                tokens = level(group.stream());
                predicate = split_commas(&tokens)
                    .next()
                    .map(|first| self.source.text()[extent(first)].to_string());
            }
            let mut cursors = Cursor::all(&tokens);
            if let Some(path) =
                cursors.find(|cursor| cursor.is(0, "path")).and_then(|cursor| cursor.string(2))
            {
                paths.push((predicate, path));
                self.edits.remove(self.source, range(attribute));
            }
        }
        paths
    }

    /// Puts the file in place of the `;`. A module whose file depends on the target is written
    /// once for each.
    fn inline(&mut self, module: &syn::ItemMod, paths: &[(Option<String>, String)]) -> Result<()> {
        let name = tokens::name(&module.ident);
        let fixed =
            paths.iter().find(|(predicate, _)| predicate.is_none()).map(|(_, path)| &**path);
        let choices = paths
            .iter()
            .filter_map(|(predicate, path)| Some((predicate.as_ref()?, path)))
            .collect_vec();
        let conditional = !choices.is_empty() || has(&module.attrs, "cfg");
        let missing =
            format!("{}: no file for `mod {name}`", self.source.place(range(&module.ident).start));
        let mut body = |path| match self.loader.body(&name, path, &self.folders)? {
            None if conditional => Ok(" { compile_error!(\"this module has no file\"); }".into()),
            body => body.context(missing.clone()),
        };
        let mut parts = vec![body(fixed)?];
        let own = module.attrs.iter().filter(|attribute| {
            attribute.path().is_ident("cfg") || attribute.path().is_ident("macro_use")
        });
        let head = own
            .map(range)
            .chain([range(&module.vis)])
            .map(|range| &self.source.text()[range])
            .join(" ");
        let none_of = |count: usize| {
            format!("not(any({}))", choices[..count].iter().map(|choice| choice.0).join(", "))
        };
        for (index, (predicate, path)) in choices.iter().enumerate() {
            parts.push(
                format!(
                    "\n#[cfg(all({predicate}, {}))]\n{head} mod {}",
                    none_of(index),
                    module.ident
                )
                .into(),
            );
            parts.push(body(Some(path))?);
        }
        if !choices.is_empty() {
            self.edits.insert(range(module).start, format!("#[cfg({})]\n", none_of(choices.len())));
        }
        self.edits.replace(range(&module.semi), Source::join(parts));
        Ok(())
    }

    /// Empties the test modules that a macro writes. The header stays, as a variable before it may
    /// stand for attributes of it.
    fn empty_off_modules(&mut self, rules: &proc_macro2::TokenStream) {
        let rules = level(rules.clone());
        let outputs = Cursor::all(&rules).filter(|cursor| cursor.is(0, "=>"));
        for output in outputs.filter_map(|cursor| cursor.group(2)) {
            for cursor in Cursor::all(&level(output.stream())).filter(|own| own.is(0, "mod")) {
                let off = cursor.shift(-2).attribute().is_some_and(|(_, range)| {
                    self.source.text()[range] == format!("#[cfg({FALSE})]")
                });
                let body = cursor.delimited(2 + isize::from(cursor.is(1, "$")), Delimiter::Brace);
                if let Some(body) = body.filter(|_| off) {
                    self.edits.replace(body.span().byte_range(), "{}");
                }
            }
        }
    }

    /// `mod name;` among a macro's arguments, as `cfg_if!` has it.
    fn inline_in_arguments(&mut self, arguments: &proc_macro2::TokenStream) -> Result<()> {
        let mut declared = Vec::new();
        tokens::walk(arguments.clone(), &mut |cursor, _| {
            if cursor.is(0, "mod") && cursor.is(2, ";") {
                declared.extend(cursor.ident(1).map(|name| (name, cursor.range(2, 2))));
            }
        });
        for (name, semicolon) in declared {
            if let Some(body) = self.loader.body(&name, None, &self.folders)? {
                self.edits.replace(semicolon, body);
            }
        }
        Ok(())
    }
}

macro_rules! visit_unless_dropped {
    ($($method:ident($type:ident))*) => {$(
        fn $method(&mut self, syntax: &syn::$type) {
            if !self.drops(syntax) {
                visit::$method(self, syntax);
            }
        }
    )*};
}

impl Visit<'_> for Items<'_, '_> {
    visit_unless_dropped! {
        visit_item(Item) visit_impl_item(ImplItem) visit_trait_item(TraitItem)
        visit_foreign_item(ForeignItem) visit_stmt(Stmt) visit_arm(Arm) visit_field(Field)
        visit_field_value(FieldValue) visit_variant(Variant)
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        let paths = self.paths(module);
        if module.content.is_some() {
            let inner = match paths.first() {
                Some((_, path)) => self.folders.paths.join(path),
                None => self.folders.children.join(tokens::name(&module.ident)),
            };
            let outer = std::mem::replace(&mut self.folders, Folders::same(inner));
            visit::visit_item_mod(self, module);
            self.folders = outer;
        } else if self.result.is_ok() {
            self.result = self.inline(module, &paths);
        }
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        if self.result.is_ok() {
            self.result = self.inline_in_arguments(&item.mac.tokens);
        }
        if self.has_off_code && item.ident.is_some() {
            self.empty_off_modules(&item.mac.tokens);
        }
    }
}
