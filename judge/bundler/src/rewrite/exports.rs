//! `#[macro_export]` would put a macro at the root of the whole file. Instead, an exported macro is
//! imported into its library's own root.
//!
//! The definition stays where it is, so that it hides other macros just where it did.

use super::leak::Leak;
use crate::index::Index;
use crate::model::{CrateId, Sources};
use crate::text::imports;
use crate::text::source::{Edits, Source};
use crate::text::tokens::{self, has, level, range, Cursor};
use anyhow::Result;
use itertools::Itertools;
use syn::Item;

/// `all` are the texts of the whole program, none of whose names a new module may have.
pub fn confine(source: &Source, id: CrateId, index: &Index, all: &Sources) -> Result<Source> {
    if !source.text().contains("macro_export") {
        return Ok(source.clone());
    }
    let mut root_names = Vec::new();
    for cursor in Cursor::all(&level(source.tokens()?)) {
        root_names.extend(imports::at(cursor).into_iter().filter_map(|import| import.name));
        root_names.extend(cursor.ident(0).filter(|_| !cursor.is(-1, "!") && !cursor.is(1, "!")));
    }
    let is_shared =
        &|name: &String| root_names.contains(name) || index.may_glob_in(index.roots[&id], name);
    let mut exports = Exports { source, all, is_shared, edits: Edits::default() };
    for item in &source.parse_outline()?.items {
        if !exports.pass_up(item)? {
            exports.search(std::slice::from_ref(item), 0);
        }
    }
    Ok(source.apply(exports.edits))
}

struct Exports<'a> {
    source: &'a Source,
    all: &'a Sources,
    /// Whether `use name` at the root might find more than the macro.
    is_shared: &'a dyn Fn(&String) -> bool,
    edits: Edits,
}

/// An exported macro on its way up to the root.
struct Export {
    /// The `cfg` attributes of it and of the modules that it has passed.
    cfgs: String,
    /// The module that was made for it, and the way there.
    home: String,
    way: String,
    name: String,
}

impl Exports<'_> {
    /// Takes the macros that are exported in `module` to the root as one would by hand, with
    /// `#[macro_use]`. Returns whether their names allow that.
    fn pass_up(&mut self, module: &Item) -> Result<bool> {
        let Some(Leak { modules, exported }) = Leak::harmless(module, self.source)? else {
            return Ok(false);
        };
        if exported.iter().any(|(_, name)| (self.is_shared)(&tokens::name(name))) {
            return Ok(false);
        }
        modules.into_iter().for_each(|at| self.edits.insert(at, "#[macro_use]\n"));
        for (attribute, name) in exported {
            self.edits.remove(self.source, range(attribute));
            self.edits.insert(range(module).end, format!("\npub(crate) use {name};"));
        }
        Ok(true)
    }

    /// Gives the macros that are exported in `items`, which are `depth` modules below the root.
    fn search(&mut self, items: &[Item], depth: usize) -> Vec<Export> {
        let mut all = Vec::new();
        for item in items {
            let found = match item {
                Item::Mod(syn::ItemMod { attrs, ident, content: Some((_, inner)), .. }) => {
                    let below = self.search(inner, depth + 1).into_iter();
                    let passed = below.map(|export| Export {
                        cfgs: self.cfgs(attrs) + &export.cfgs,
                        way: format!("{ident}::"),
                        ..export
                    });
                    passed.collect()
                }
                Item::Macro(own) if has(&own.attrs, "macro_export") => {
                    Vec::from_iter(self.definition(own, depth))
                }
                _ => continue,
            };
            // A module may be private, so each one on the way passes the macro's home on.
            for Export { cfgs, home, way, name } in &found {
                let import = match depth {
                    0 => format!("{way}{home}::{name}"),
                    _ if way.is_empty() => continue,
                    _ => format!("{way}{home}"),
                };
                self.edits
                    .insert(range(item).end, format!("\n{cfgs}pub(crate) use self::{import};"));
            }
            all.extend(found);
        }
        all
    }

    fn definition(&mut self, item: &syn::ItemMacro, depth: usize) -> Option<Export> {
        let ident = item.ident.as_ref()?;
        let (cfgs, name) = (self.cfgs(&item.attrs), tokens::name(ident));
        let definition = self.source.slice(range(&item.mac.path).start..range(item).end);
        if depth == 0 && !(self.is_shared)(&name) {
            let import = format!("\n{cfgs}pub(crate) use {ident};");
            self.edits.replace(range(item), Source::join([cfgs.into(), definition, import.into()]));
            return None;
        }
        // In a module that holds nothing else, `use name` can find only the macro.
        let home = tokens::fresh(&format!("{name}_macro"), self.all.values().map(Source::text));
        let module = format!("\n{cfgs}pub(crate) mod {home} {{ pub(crate) use {ident}; }}");
        self.edits
            .replace(range(item), Source::join([cfgs.clone().into(), definition, module.into()]));
        Some(Export { cfgs, home, way: String::new(), name: ident.to_string() })
    }

    fn cfgs(&self, attributes: &[syn::Attribute]) -> String {
        let own = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
        own.map(|attribute| format!("#[{}]\n", &self.source.text()[range(&attribute.meta)]))
            .join("")
    }
}
