//! Rust's rules for names, as far as it takes to write only paths that resolve.
//!
//! Where the rules are subtle a name counts as doubtful, and is not used.

use crate::dice::Dice;
use crate::model::{Entity, MacroId, ModuleId, TraitId, Visibility, World};
use std::collections::BTreeSet;

pub const STD_MACROS: [&str; 4] = ["vec", "dbg", "assert", "matches"];

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    Missing,
    Doubtful,
    Sure(Entity, Visibility),
}

/// Where a path is written, which decides how it may start and what it may go through.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// An expression or a type.
    Code,
    /// A macro's path, or a `use` in a block.
    Early,
    /// A module's `use`, of this order and visibility.
    Import(usize, Visibility),
    /// A macro's body, where a path starts with `$crate`.
    Macro { exported: bool },
}

impl World {
    pub fn meaning(&self, module: ModuleId, name: &str) -> Meaning {
        self.meaning_avoiding(module, name, &[])
    }

    fn meaning_avoiding(&self, module: ModuleId, name: &str, outer: &[ModuleId]) -> Meaning {
        if let Some(binding) = self.modules[module].names.get(name) {
            return Meaning::Sure(binding.entity, binding.visibility);
        }
        let outer = [outer, &[module]].concat();
        let mut found = Meaning::Missing;
        for &(from, limit) in self.modules[module].globs.iter().filter(|g| !outer.contains(&g.0)) {
            let next = match self.meaning_avoiding(from, name, &outer) {
                Meaning::Doubtful => Meaning::Doubtful,
                Meaning::Sure(entity, visibility) if self.is_visible(visibility, module) => {
                    Meaning::Sure(entity, visibility.max(limit))
                }
                _ => continue,
            };
            found =
                if [Meaning::Missing, next].contains(&found) { next } else { Meaning::Doubtful };
        }
        found
    }

    /// The module, and all from which its globs may bring names.
    fn globbed(&self, module: ModuleId) -> BTreeSet<ModuleId> {
        let (mut all, mut waiting) = (BTreeSet::new(), vec![module]);
        while let Some(module) = waiting.pop() {
            if all.insert(module) {
                waiting.extend(self.modules[module].globs.iter().map(|glob| glob.0));
            }
        }
        all
    }

    /// The names that surely resolve in a module. `_` is among them.
    pub fn scope(&self, module: ModuleId) -> Vec<(&'static str, Entity, Visibility)> {
        let sources = self.globbed(module).into_iter();
        let names: BTreeSet<_> = sources.flat_map(|from| self.modules[from].names.keys()).collect();
        let sure = names.into_iter().filter_map(|&name| match self.meaning(module, name) {
            Meaning::Sure(entity, visibility) => Some((name, entity, visibility)),
            _ => None,
        });
        sure.collect()
    }

    pub fn may_be_in_scope(&self, module: ModuleId, id: TraitId) -> bool {
        let sources = self.globbed(module).into_iter();
        let mut bindings = sources.flat_map(|from| self.modules[from].names.values());
        bindings.any(|binding| binding.entity == Entity::Trait(id))
    }

    /// What `name!` calls in a module, after the definitions `above`. `Missing` leaves it to std.
    pub fn macro_meaning(&self, module: ModuleId, above: &[MacroId], name: &str) -> Meaning {
        let by_path = self.meaning(module, name);
        if let Some(&id) = above.iter().rev().find(|&&id| self.macros[id].name == name) {
            let wins = by_path == Meaning::Missing || self.macros[id].module == module;
            return if wins { Meaning::Sure(Entity::Macro(id), None) } else { Meaning::Doubtful };
        }
        let mut loaded = self.loaded(module, name);
        let is_loaded = loaded.clone().any(|meaning| meaning != Meaning::Missing);
        if self.loads_private_std_macro(module, name) {
            return Meaning::Doubtful;
        }
        let prelude =
            loaded.find(|meaning| !matches!(meaning, Meaning::Missing | Meaning::Sure(_, Some(_))));
        let by_glob = !self.modules[module].names.contains_key(name);
        match by_path {
            Meaning::Missing => prelude.unwrap_or(Meaning::Missing),
            _ if by_glob && (is_loaded || STD_MACROS.contains(&name)) => Meaning::Doubtful,
            _ => by_path,
        }
    }

    /// What `name` is in each crate that the module's crate takes with `#[macro_use]`.
    fn loaded<'a>(
        &'a self,
        module: ModuleId,
        name: &'a str,
    ) -> impl Iterator<Item = Meaning> + Clone + 'a {
        let loaded = self.crate_of(module).dependencies.iter().rev().filter(|d| d.macro_use);
        loaded.map(move |own| self.meaning(self.crates[own.krate].root, name))
    }

    /// Whether such a macro takes the place of std's depends on rustc's version.
    pub fn loads_private_std_macro(&self, module: ModuleId, name: &str) -> bool {
        let is_private = |meaning| matches!(meaning, Meaning::Sure(_, Some(_)));
        STD_MACROS.contains(&name) && self.loaded(module, name).any(is_private)
    }

    /// One of the ways to name `target` from a module, at random.
    pub fn path(
        &self,
        dice: &Dice,
        from: ModuleId,
        place: Place,
        target: Entity,
    ) -> Option<String> {
        let is_macro = matches!(target, Entity::Macro(_) | Entity::Implementer(_));
        let is_code = place == Place::Code && !is_macro;
        let (mut waiting, mut seen) = (self.starts(from, place, is_code), BTreeSet::new());
        let mut found = Vec::new();
        while !waiting.is_empty() {
            let (path, module) = waiting.swap_remove(dice.between(0, waiting.len() - 1));
            if !path.is_empty() && target == Entity::Module(module) {
                found.push(path.clone());
            }
            if !path.is_empty() && !seen.insert(module) {
                continue;
            }
            for (name, entity, visibility) in self.scope(module) {
                // Outside code, a bare name that a crate or the prelude has too may be ambiguous.
                let is_outer = name == "Result"
                    || self.crate_of(from).dependencies.iter().any(|d| d.name == name);
                if !self.may_pass(from, place, module, name, visibility)
                    || path.is_empty() && is_outer && !is_code
                {
                    continue;
                }
                let longer = if path.is_empty() { name.into() } else { format!("{path}::{name}") };
                let too_narrow = matches!(place, Place::Import(_, wanted) if visibility > wanted);
                match entity {
                    _ if entity == target && (too_narrow || is_macro && path.is_empty()) => {}
                    Entity::Module(inner) => waiting.push((longer, inner)),
                    _ if entity == target => found.push(longer),
                    _ => {}
                }
            }
        }
        let bare = found.iter().find(|path| !path.contains("::")).filter(|_| !dice.one_in(4));
        bare.cloned().or_else(|| dice.pick(found))
    }

    /// The ways to start a path. The empty one stands for the names in scope.
    fn starts(&self, from: ModuleId, place: Place, is_code: bool) -> Vec<(String, ModuleId)> {
        let krate = self.crate_of(from);
        if let Place::Macro { .. } = place {
            return vec![("$crate".into(), krate.root)];
        }
        let mut starts = vec![("crate".into(), krate.root), ("self".into(), from)];
        starts.extend(self.modules[from].parent.map(|parent| ("super".into(), parent)));
        if is_code || krate.edition > 2015 {
            starts.push((String::new(), from));
        }
        for dependency in &krate.dependencies {
            let root = self.crates[dependency.krate].root;
            starts.push((format!("::{}", dependency.name), root));
            if self.meaning(from, dependency.name) == Meaning::Missing {
                starts.push((dependency.name.into(), root));
            }
        }
        starts
    }

    fn may_pass(
        &self,
        from: ModuleId,
        place: Place,
        module: ModuleId,
        name: &str,
        visibility: Visibility,
    ) -> bool {
        let Self { modules, .. } = self;
        name != "_"
            && match place {
                Place::Macro { exported: true } => visibility.is_none(),
                Place::Macro { .. } => self.is_visible(visibility, self.crate_of(from).root),
                Place::Import(order, _) if modules[module].krate == modules[from].krate => {
                    modules[module].names.get(name).is_some_and(|binding| binding.order < order)
                        && self.is_visible(visibility, from)
                }
                _ => self.is_visible(visibility, from),
            }
    }
}
