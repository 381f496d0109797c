//! Where the program's macros are defined and called, which says what a bare `name!` can mean.

use crate::model::{CrateId, Sources, SOLUTION};
use crate::text::imports::{self, Import};
use crate::text::tokens::{self, is_std_macro};
use anyhow::Result;
use std::collections::{BTreeSet, HashMap, HashSet};

#[derive(Default)]
pub struct Macros {
    /// For each name, the crate of each macro that is defined or imported under it.
    definitions: HashMap<String, Vec<CrateId>>,
    exported: HashSet<(CrateId, String)>,
    /// Those exported with `local_inner_macros`.
    local_inner: HashSet<(CrateId, String)>,
    /// The exported names, and all that a `pub use` binds along with one of these names.
    narrowed: HashSet<String>,
    /// Every name before a `!`.
    pub called: BTreeSet<String>,
    /// Each name that a crate calls, and whether it does so inside one of its macros.
    calls: HashSet<(CrateId, String, bool)>,
    /// Each bare call inside a library's exported macro: its name, the crate and that macro.
    inner_calls: HashSet<(String, CrateId, String)>,
}

impl Macros {
    pub fn find(sources: &Sources) -> Result<Self> {
        let (mut found, mut reexports) = (Self::default(), Vec::new());
        for (&id, source) in sources {
            tokens::walk(source.tokens()?, &mut |cursor, scope| {
                let imports = imports::at(cursor);
                if cursor.is(-1, "pub") && !imports.is_empty() {
                    reexports.push(imports.clone());
                }
                let renames = imports.into_iter();
                let renames = renames.filter(|own| own.name.as_ref() != own.path.last());
                let defined = cursor.definition().map(|(name, _)| name);
                for name in renames.filter_map(|own| own.name).chain(defined.clone()) {
                    found.definitions.entry(name).or_default().push(id);
                }
                if let Some(name) = defined.filter(|_| id != SOLUTION) {
                    for range in cursor.attributes_called("macro_export") {
                        found.exported.insert((id, name.clone()));
                        if source.text()[range].contains("local_inner_macros") {
                            found.local_inner.insert((id, name.clone()));
                        }
                    }
                }
                if let Some((name, _)) = cursor.call().filter(|_| !cursor.is(-2, "::")) {
                    let outer = scope.exported.clone().filter(|_| id != SOLUTION);
                    found.inner_calls.extend(outer.map(|outer| (name.clone(), id, outer)));
                    found.calls.insert((id, name.clone(), scope.in_definition));
                    found.called.insert(name);
                }
            });
        }
        found.narrowed = found.exported.iter().map(|(_, name)| name.clone()).collect();
        while let Some(at) = reexports.iter().position(|imports| found.narrows(imports)) {
            found.narrowed.extend(reexports.swap_remove(at).into_iter().filter_map(|it| it.name));
        }
        Ok(found)
    }

    pub fn is_called_in(&self, name: &str, krate: CrateId) -> bool {
        [false, true].into_iter().any(|inside| self.calls.contains(&(krate, name.into(), inside)))
    }

    /// Whether a `pub use` of `imports` must become `pub(crate)`. A library's macros are visible only
    /// in the file's crate, and no import can be wider than what it imports.
    pub fn narrows(&self, imports: &[Import]) -> bool {
        let named = imports.iter().filter(|import| import.name.is_some());
        named.filter_map(|import| import.path.last()).any(|name| self.narrowed.contains(name))
    }

    /// Whether a bare `name!` inside the exported macro `outer` of `krate` means that crate's own,
    /// whoever calls it.
    pub fn stays_home(&self, name: &str, krate: CrateId, outer: &str) -> bool {
        let is_only =
            !is_std_macro(name) && self.definitions.get(name).is_some_and(|all| all.len() == 1);
        self.exported.contains(&(krate, name.into()))
            && (is_only || self.local_inner.contains(&(krate, outer.into())))
    }

    /// Whether a macro that is expanded in `krate` calls `name!`, and only the place of that
    /// expansion says which macro it means.
    pub fn is_contested(&self, name: &str, krate: CrateId) -> bool {
        let mut inner_calls = self.inner_calls.iter().filter(|(own, ..)| own == name);
        let has_own = self.definitions.get(name).is_some_and(|all| all.contains(&krate));
        has_own && self.calls.contains(&(krate, name.into(), true))
            || inner_calls.any(|(_, home, outer)| !self.stays_home(name, *home, outer))
    }
}
