//! What a path may name. Where Rust would pick one of several, all are given.

use super::mentions::{Path, Role};
use super::node::{Kind, Node, NodeId};
use super::tree::{Index, OWN_CRATE};
use crate::model::CrateId;
use itertools::Itertools;

#[derive(Default)]
pub struct Resolution {
    pub targets: Vec<NodeId>,
    /// The imports, modules and types that lead there.
    pub trail: Vec<NodeId>,
    /// The segments that come after a type, or after something unknown.
    pub members: Vec<String>,
    /// Whether it may name something outside the bundle.
    pub foreign: bool,
}

impl Index<'_> {
    pub fn resolve(&self, module: NodeId, path: &Path) -> Resolution {
        let mut found = Resolution::default();
        found.targets = self.follow(module, path, &mut found, &mut Vec::new());
        found
    }

    /// What the import `id` names.
    pub fn resolve_import(&self, id: NodeId) -> Resolution {
        let mut found = Resolution::default();
        found.targets = self.through(id, &mut found, &mut Vec::new());
        found
    }

    /// What `name` means in `module`.
    pub fn resolve_name(&self, module: NodeId, name: &str) -> Resolution {
        let mut found = Resolution::default();
        found.targets = self.lookup(module, name, &mut found, &mut Vec::new());
        found
    }

    /// Whether a glob may bring into `module` a `name` that is not the module's own.
    pub fn may_glob_in(&self, module: NodeId, name: &str) -> bool {
        let (found, own) = (self.resolve_name(module, name), self.bound(module, name));
        found.foreign
            || found.targets.iter().any(|id| !own.contains(id))
            || !self.globs.view(module, &self.nodes).foreign().is_empty()
    }

    /// Works out what each glob opens, until that no longer grows: one may lead through another.
    pub(super) fn open_globs(&mut self) {
        loop {
            self.globs.forget_views();
            let opens = |&glob: &NodeId| {
                let targets = self.resolve_import(glob).targets.into_iter();
                let scopes =
                    targets.filter(|&id| matches!(self.nodes[id].kind, Kind::Module | Kind::Type));
                scopes.map(move |scope| (glob, scope))
            };
            let opened = self.globs.all().iter().flat_map(opens).collect_vec();
            if !self.globs.open(opened) {
                return;
            }
        }
    }

    /// `busy` holds the imports that are being followed, as imports can form a ring.
    fn follow(
        &self,
        module: NodeId,
        path: &Path,
        found: &mut Resolution,
        busy: &mut Vec<NodeId>,
    ) -> Vec<NodeId> {
        let Some((first, rest)) = path.segments.split_first() else {
            return Vec::new();
        };
        let mut targets = self.start(module, first, path, found, busy);
        for segment in rest {
            targets.retain(|&id| {
                !matches!(self.nodes[id].kind, Kind::Value | Kind::Macro { .. } | Kind::ProcMacro)
            });
            found.trail.extend(&targets);
            let (modules, others): (Vec<NodeId>, Vec<NodeId>) =
                targets.iter().partition(|&&id| matches!(self.nodes[id].kind, Kind::Module));
            if modules.is_empty() || !others.is_empty() || found.foreign {
                found.members.push(segment.clone());
            }
            targets = match &**segment {
                "super" => modules.into_iter().flat_map(|id| [id, self.nodes[id].module]).collect(),
                _ => modules
                    .into_iter()
                    .flat_map(|id| self.lookup(id, segment, found, busy))
                    .collect(),
            };
        }
        targets.retain(|&id| match (&self.nodes[id].kind, path.role) {
            (_, Role::Import | Role::Argument | Role::Glob) => true,
            (Kind::Macro { .. }, role) => role == Role::Macro,
            (Kind::ProcMacro, role) => role != Role::Code,
            (Kind::Unknown, _) => true,
            (Kind::Module, _) => false,
            (_, role) => role == Role::Code,
        });
        targets.into_iter().unique().collect()
    }

    /// What the first segment of a path may name.
    fn start(
        &self,
        module: NodeId,
        name: &str,
        path: &Path,
        found: &mut Resolution,
        busy: &mut Vec<NodeId>,
    ) -> Vec<NodeId> {
        let krate = self.nodes[module].krate;
        let root = |krate: &CrateId| self.roots.get(krate).copied();
        let crates = [krate, path.home];
        match name {
            "crate" => return crates.iter().filter_map(root).collect(),
            "$crate" => return Vec::from_iter(root(&path.home)),
            "self" => return vec![module],
            // In a module inside a function or a macro, `super` is this one.
            "super" => return vec![self.nodes[module].module, module],
            _ => {}
        }
        if let Some(krate) = name.strip_prefix(OWN_CRATE).and_then(|id| id.parse().ok()) {
            return Vec::from_iter(root(&krate));
        }
        let mut targets = self.lookup(module, name, found, busy);
        let may_be_macro = path.segments.len() == 1 && path.role != Role::Code;
        for krate in crates.into_iter().dedup() {
            let own_root = self.roots[&krate];
            targets.extend(self.crates[krate].dependencies.get(name).and_then(root));
            if self.crates[krate].edition == 2015
                && (path.role == Role::Import || path.segments.len() > 1 || path.role == Role::Code)
            {
                targets.extend(self.lookup(own_root, name, found, busy));
            }
            if may_be_macro {
                targets.extend(self.macros.get(&(krate, name.into())).into_iter().flatten());
            }
            for &id in &self.nodes[own_root].children {
                let Kind::ExternCrate { target, macro_use } = self.nodes[id].kind else {
                    continue;
                };
                if self.nodes[id].name.as_deref() == Some(name) {
                    targets.extend(self.through(id, found, busy));
                }
                if let Some(other) =
                    target.as_ref().and_then(root).filter(|_| macro_use && may_be_macro)
                {
                    let mut macros = self.lookup(other, name, found, busy);
                    macros.retain(|&id| {
                        matches!(self.nodes[id].kind, Kind::Macro { .. } | Kind::ProcMacro)
                    });
                    found.trail.extend(macros.first().map(|_| id));
                    targets.extend(macros);
                }
            }
        }
        targets
    }

    fn lookup(
        &self,
        module: NodeId,
        name: &str,
        found: &mut Resolution,
        busy: &mut Vec<NodeId>,
    ) -> Vec<NodeId> {
        let mut bindings = self.bound(module, name).to_vec();
        let view = self.globs.view(module, &self.nodes);
        let mut useful = Vec::new();
        for &holder in self.holders.get(name).into_iter().flatten() {
            // An enum binds nothing, and all its variants are seen.
            let own = self.bound(holder, name);
            for &glob in view.openers(holder) {
                let before = bindings.len();
                bindings.extend(own.iter().filter(|&&id| self.nodes[glob].sees(id, &self.nodes)));
                useful.extend((own.is_empty() || bindings.len() > before).then_some(glob));
            }
        }
        found.trail.extend(view.ways_to(useful, &self.nodes));
        // A glob from outside the bundle may bring any name.
        found.trail.extend(view.foreign());
        bindings.into_iter().unique().flat_map(|id| self.through(id, found, busy)).collect()
    }

    /// What the binding `id` stands for: itself, unless it is an import.
    fn through(&self, id: NodeId, found: &mut Resolution, busy: &mut Vec<NodeId>) -> Vec<NodeId> {
        let node = &self.nodes[id];
        let targets = match &node.kind {
            Kind::Import(_) if busy.contains(&id) => return Vec::new(),
            Kind::Import(import) => {
                let path =
                    Path { segments: import.path.clone(), role: Role::Import, home: node.krate };
                busy.push(id);
                let targets = self.follow(node.module, &path, found, busy);
                busy.pop();
                targets
            }
            Kind::ExternCrate { target, .. } => {
                Vec::from_iter(target.and_then(|krate| self.roots.get(&krate).copied()))
            }
            _ => return vec![id],
        };
        found.trail.push(id);
        found.foreign |= targets.is_empty();
        targets
    }

    /// What `module` itself declares or imports as `name`.
    pub fn bound(&self, module: NodeId, name: &str) -> &[NodeId] {
        self.names.get(&module).and_then(|names| names.get(name)).map_or(&[], Vec::as_slice)
    }

    /// Every name that may be in scope in `module`, and whose binding passes `test`.
    pub fn names_in(&self, module: NodeId, test: impl Fn(&Node) -> bool) -> Vec<&String> {
        let view = self.globs.view(module, &self.nodes);
        let scopes = view.opened().chain([module]).filter_map(|module| self.names.get(&module));
        let fitting = scopes
            .flatten()
            .filter(|(_, bindings)| bindings.iter().any(|&id| test(&self.nodes[id])));
        fitting.map(|(name, _)| name).unique().collect()
    }
}
