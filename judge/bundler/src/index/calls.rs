//! Adds to the index what the macro calls among the items define.

use super::expand::Expander;
use super::mentions::Role;
use super::node::{Kind, Node, NodeId};
use super::syntax::path_of;
use super::tree::{Index, Site, OWN_CRATE};
use crate::text::tokens;

/// How many macro calls are expanded in all; the rest are kept unseen.
const MAX_EXPANSIONS: usize = 20_000;

impl Index<'_> {
    /// Gives `id` the names that follow `keywords` in its tokens; with no keywords, every name.
    pub(super) fn unknown_names(&mut self, id: NodeId, keywords: &[&str]) {
        let site = Site { parent: id, module: self.nodes[id].module, written: false };
        tokens::walk(self.nodes[id].tokens.clone(), &mut |cursor, _| {
            if let Some(name) =
                cursor.word(0).filter(|_| keywords.is_empty() || cursor.is_any(-1, keywords))
            {
                let child = self.add_bare(site, Kind::Unknown);
                self.bind(site.module, name, child);
            }
        });
    }

    /// The macros that `call` may mean in `module`.
    pub fn definitions(&self, module: NodeId, call: &syn::Macro) -> Vec<NodeId> {
        self.resolve(module, &path_of(&call.path, Role::Macro, self.nodes[module].krate)).targets
    }

    /// Adds what each macro call defines, including what the calls among that define.
    pub(super) fn expand_calls(&mut self) {
        self.open_globs();
        let (expander, mut expansions) = (Expander::default(), 0);
        let mut next = 0..;
        while let Some(id) = next.next().filter(|&id| id < self.nodes.len()) {
            let Node { kind: Kind::Call(call), module, .. } = &self.nodes[id] else {
                continue;
            };
            let is_thread_local =
                call.path.segments.last().is_some_and(|own| own.ident == "thread_local");
            let site = Site { parent: id, module: *module, written: false };
            expansions += 1;
            let definitions = self.definitions(*module, call);
            let outputs = definitions.iter().map(|&definition| match &self.nodes[definition] {
                Node { kind: Kind::Macro { rules }, krate, .. } if expansions < MAX_EXPANSIONS => {
                    let (_, output) = expander.expand(
                        rules,
                        call.tokens.clone(),
                        &format!("{OWN_CRATE}{krate}"),
                    )?;
                    syn::parse2(output).ok()
                }
                _ => None,
            });
            // Macros of one name may be in different modules; those that do not match are not meant.
            let files: Vec<syn::File> = outputs.flatten().collect();
            let globs_before = self.globs.all().len();
            files.iter().flat_map(|file| &file.items).for_each(|item| self.item(site, item));
            if files.is_empty() && is_thread_local {
                self.unknown_names(id, &["static"]);
            } else if files.is_empty() {
                self.nodes[id].pinned = true;
                self.unknown_names(id, &[]);
            } else if self.globs.all().len() > globs_before {
                self.open_globs();
            }
        }
        self.open_globs();
    }
}
