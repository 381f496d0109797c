//! Whether `#[macro_use]` can take a module's exported macros to its library's root. It lets the
//! module's other macros out too, and each of them hides its namesakes in all the text that follows.

use crate::text::imports;
use crate::text::source::Source;
use crate::text::tokens::{self, has, is_std_macro, range};
use anyhow::Result;
use std::ops::Range;
use syn::{Attribute, Ident, Item, ItemMod};

#[derive(Default)]
pub struct Leak<'a> {
    /// Where each module that needs the attribute starts.
    pub modules: Vec<usize>,
    /// Each exported macro's `#[macro_export]`, and its name.
    pub exported: Vec<(&'a Attribute, &'a Ident)>,
}

/// A macro that gets out, and the bytes in which it was in scope before.
type Escape = (String, Range<usize>);

impl<'a> Leak<'a> {
    /// What `module` needs, if it exports a macro and no name changes its meaning.
    pub fn harmless(module: &'a Item, source: &Source) -> Result<Option<Self>> {
        let (mut leak, mut escapes) = (Self::default(), Vec::new());
        let Item::Mod(module) = module else { return Ok(None) };
        if leak.add(module, &mut escapes).is_none() || leak.exported.is_empty() {
            return Ok(None);
        }
        // After the module, a name means the last macro that got out under it.
        let is_hidden = |(_, name): &(_, &Ident)| {
            escapes.iter().filter(|(own, _)| *own == tokens::name(name)).count() > 1
        };
        if leak.exported.iter().any(is_hidden) {
            return Ok(None);
        }
        let clashes = tokens::any(source.tokens()?, |cursor, scope| {
            let imports = imports::at(cursor);
            let word = cursor.ident(0).filter(|_| !cursor.is(-2, "::"));
            let word = word.filter(|_| {
                cursor.is(1, "!") || scope.in_custom_arguments && !cursor.follows_dot()
            });
            let clashes = |(name, known): &Escape| {
                word.as_ref() == Some(name) && !known.contains(&cursor.start())
                    || imports.iter().any(|import| import.name.as_ref() == Some(name))
            };
            // A macro that a macro defines may have any name.
            scope.in_macro() && cursor.is(0, "macro_rules") || escapes.iter().any(clashes)
        });
        Ok((!clashes && !escapes.iter().any(|(name, _)| is_std_macro(name))).then_some(leak))
    }

    /// `None` if a `cfg` or a `#[macro_use]` is in the way.
    fn add(&mut self, module: &'a ItemMod, escapes: &mut Vec<Escape>) -> Option<()> {
        let (before, mut own) = (self.exported.len(), Vec::new());
        for item in module.content.iter().flat_map(|(_, items)| items) {
            match item {
                Item::Mod(inner) => self.add(inner, escapes)?,
                Item::Macro(item @ syn::ItemMacro { ident: Some(name), attrs, .. }) => {
                    own.push((tokens::name(name), range(item).start..range(module).end));
                    let export = attrs.iter().find(|own| own.path().is_ident("macro_export"));
                    self.exported.extend(export.map(|attribute| (attribute, name)));
                    (export.is_none() || attrs.len() == 1).then_some(())?;
                }
                _ => {}
            }
        }
        let is_on_the_way = self.exported.len() > before;
        if is_on_the_way {
            self.modules.push(range(module).start);
            escapes.extend(own);
        }
        let is_conditional = ["cfg", "cfg_attr"].iter().any(|name| has(&module.attrs, name));
        (!(has(&module.attrs, "macro_use") || is_on_the_way && is_conditional)).then_some(())
    }
}
