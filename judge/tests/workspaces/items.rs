//! Writes one item of a module.

use crate::code::{argument, Site};
use crate::declare::ITEM_MACROS;
use crate::model::*;
use crate::names::Place;
use crate::operators::OPERATORS;

impl Site<'_> {
    /// Any item but a module. `index` is its place among its neighbours.
    pub fn item(&self, item: Item, index: usize) -> String {
        let text = match item {
            Item::Definition(name, entity) => self.definition(name, entity),
            Item::Import(name) => self.named_import(name),
            Item::Glob(from, visibility) => {
                let site = Self { place: Place::Import(usize::MAX, Some(self.module)), ..*self };
                let path = site.path(Entity::Module(from));
                path.map(|path| format!("{}use {path}::*;", self.keyword(visibility)))
            }
            Item::Impl(ty, kind) => self.placed_impl(ty, kind, index),
        };
        text.expect("a declaration names only what its crate can name")
    }

    pub fn keyword(&self, visibility: Visibility) -> &'static str {
        match visibility {
            None => "pub ",
            Some(scope) if scope == self.module => "",
            Some(_) => "pub(crate) ",
        }
    }

    fn named_import(&self, name: &str) -> Option<String> {
        let Binding { entity, visibility, order } = self.world.modules[self.module].names[name];
        let path = Self { place: Place::Import(order, visibility), ..*self }.path(entity)?;
        let is_renamed = path.rsplit("::").next() != Some(name);
        let tree = if is_renamed { format!("{path} as {name}") } else { path };
        let tree = if self.dice.one_in(5) { format!("{{{tree}}}") } else { tree };
        Some(format!("{}use {tree};", self.keyword(visibility)))
    }

    fn definition(&self, name: &str, entity: Entity) -> Option<String> {
        let keyword = self.keyword(self.world.entities.get(&entity).copied().flatten());
        Some(match entity {
            Entity::Module(_) => return None,
            Entity::Struct(_) => self.maybe_by_macro(name, "pub struct NAME { pub n: i64 }"),
            Entity::Wrapper { .. } => format!("pub struct {name}<T> {{ pub n: i64, pub item: T }}"),
            Entity::Alias(ty) => format!("pub type {name} = {};", self.full_type_name(ty)?),
            Entity::Maker(ty) => {
                let (ty, value) = (self.type_name(ty)?, self.literal(ty, "n")?);
                format!("pub fn {name}(n: i64) -> {ty} {{ {value} }}")
            }
            Entity::Trait(id) => Self { within: Some(id), ..*self }.trait_definition(name, id)?,
            Entity::Implementer(id) => {
                let site = Self { place: Place::Macro { exported: true }, ..*self };
                let text = site.trait_impl("$t", id)?;
                format!("#[macro_export]\nmacro_rules! {name} {{ ($t:ty) => {{ {text} }}; }}")
            }
            Entity::Function { level, .. } => {
                let function =
                    |name| format!("{keyword}fn {name}(x: i64) -> i64 {}", self.body(level));
                if self.dice.one_in(5) {
                    let (with, without) = (function(name), function(name));
                    format!("#[cfg(feature = \"extra\")]\n{with}\n#[cfg(not(feature = \"extra\"))]\n{without}")
                } else {
                    self.maybe_by_macro(name, &function("NAME"))
                }
            }
            Entity::Constant { .. } => {
                format!("{keyword}const {name}: i64 = {};", self.dice.mark())
            }
            Entity::Macro(id) => self.macro_definition(&self.world.macros[id]),
        })
    }

    /// A definition whose name is `NAME` in `text`.
    fn maybe_by_macro(&self, name: &str, text: &str) -> String {
        // A name that a macro writes may not shadow one from a glob.
        if self.world.modules[self.module].globs.is_empty() && self.dice.one_in(3) {
            let variable = self.dice.of(&["$name", "$mod"]);
            self.by_macro(&format!("{variable}:ident"), &text.replace("NAME", variable), name)
        } else {
            text.replace("NAME", name)
        }
    }

    fn by_macro(&self, pattern: &str, text: &str, arguments: &str) -> String {
        let name = self.dice.of(&ITEM_MACROS);
        format!("macro_rules! {name} {{ ({pattern}) => {{ {text} }}; }}\n{name}!({arguments});")
    }

    /// The last rule also takes what the first two do, so the loss of either compiles.
    fn macro_definition(&self, &Macro { name, level, exported, .. }: &Macro) -> String {
        let body = Self { place: Place::Macro { exported }, ..*self }.body(level);
        let attribute = if exported { "#[macro_export]\n" } else { "" };
        let [first, second, third] = [(); 3].map(|()| self.dice.mark());
        format!(
            "{attribute}macro_rules! {name} {{\n\
             ($a:tt <= $b:tt) => {{ $a + $b + {first} }};\n\
             ($a:tt && $b:tt) => {{ {second} }};\n\
             (sum $($a:tt),*) => {{ {third} $(+ $a)* }};\n\
             ($e:expr) => {{{{ let x = $e as i64; {body} }}}};\n}}"
        )
    }

    /// `start` is a number that depends on `self`.
    fn method(&self, method: Method, start: &str) -> String {
        let x = if takes_argument(method) { "x" } else { "1" };
        format!("{} {{ let x = {x} + {start}; {} }}", signature(method), self.body(method + 1))
    }

    fn trait_definition(&self, name: &str, id: TraitId) -> Option<String> {
        let Trait { methods, has_constant, blanket_over, .. } = &self.world.traits[id];
        let lower_call = |of: TraitId, limit: Method| {
            let (&lower, _) = self.world.traits[of].methods.range(..limit).next_back()?;
            let rest = if takes_argument(lower) { ", 2" } else { "" };
            Some(match of == id {
                true => format!("self.{}({})", METHODS[lower], argument(lower, "2")),
                false => {
                    format!("{}::{}(self{rest})", self.path(Entity::Trait(of))?, METHODS[lower])
                }
            })
        };
        let method =
            |of, method| self.method(method, &lower_call(of, method).unwrap_or("0".into()));
        let mut text = format!("pub trait {name} {{\n");
        if *has_constant {
            text += &format!("const ID: i64 = {};\n", self.dice.mark());
        }
        for (&m, &has_default) in methods {
            text += &(if has_default { method(id, m) } else { signature(m) + ";" } + "\n");
        }
        if let Some(base) = *blanket_over {
            text += &format!("}}\nimpl<T: {}> {name} for T {{\n", self.path(Entity::Trait(base))?);
            text.extend(self.methods_to_write(id).map(|m| method(base, m) + "\n"));
        }
        Some(text + "}")
    }

    /// The required methods, and some of the others.
    fn methods_to_write(&self, id: TraitId) -> impl Iterator<Item = Method> + '_ {
        let methods = self.world.traits[id].methods.iter();
        methods.filter(|(_, &has_default)| !has_default || self.dice.one_in(2)).map(|(&m, _)| m)
    }

    fn trait_impl(&self, ty: &str, id: TraitId) -> Option<String> {
        let mut text = format!("impl {} for {ty} {{\n", self.path(Entity::Trait(id))?);
        if self.world.traits[id].has_constant && self.dice.one_in(2) {
            text += &format!("const ID: i64 = {};\n", self.dice.mark());
        }
        let inside = Self { within: Some(id), ..*self };
        text.extend(self.methods_to_write(id).map(|method| inside.method(method, "self.n") + "\n"));
        Some(text + "}")
    }

    /// An impl counts wherever it stands, also in what nothing uses.
    fn placed_impl(&self, ty: TypeId, kind: Impl, index: usize) -> Option<String> {
        let name = self.type_name(ty)?;
        if let Impl::Trait(id) = kind {
            // A path through an import could wait for this very call to be expanded.
            let site = Self { place: Place::Import(1, Some(self.module)), ..*self };
            if let Some(path) = site.path(Entity::Implementer(id)).filter(|_| self.dice.one_in(2)) {
                return Some(format!("{path}!({name});"));
            }
        }
        let text = |name| self.impl_text(name, ty, kind);
        Some(match self.dice.between(0, 11) {
            0 => format!("const _: () = {{ {} }};", text(&name)?),
            1 => format!("const IDLE_{index}: () = {{ {} }};", text(&name)?),
            2 => format!("fn idle_{index}() {{ {} }}", text(&name)?),
            3 => self.by_macro("$t:ty", text("$t")?.as_str(), &name),
            _ => text(&name)?,
        })
    }

    fn impl_text(&self, name: &str, ty: TypeId, kind: Impl) -> Option<String> {
        Some(match kind {
            Impl::Trait(id) => self.trait_impl(name, id)?,
            Impl::Inherent(method) => {
                let keyword = self.keyword(self.world.types[ty].inherent[&method]);
                format!("impl {name} {{ {keyword}{} }}", self.method(method, "self.n"))
            }
            Impl::Operator(index) => {
                let text = OPERATORS[index].definition.replace("TYPE", name);
                text.replace("BODY", &self.body(OPERATOR_LEVEL))
            }
            Impl::Deref(target) => format!(
                "impl ::std::ops::Deref for {name} {{ type Target = {}; \
                 fn deref(&self) -> &Self::Target {{ let v = {}; let r = Box::leak(Box::new(v)); r }} }}",
                self.type_name(target)?,
                self.value(target, "self.n + 1")?,
            ),
            Impl::Drop => format!(
                "impl Drop for {name} {{ fn drop(&mut self) {{ println!(\"drop {} {{}}\", self.n + {}); }} }}",
                self.dice.mark(),
                self.constant("self.n").unwrap_or("0".into()),
            ),
        })
    }
}

fn signature(method: Method) -> String {
    let parameter = if takes_argument(method) { ", x: i64" } else { "" };
    format!("fn {}(&self{parameter}) -> i64", METHODS[method])
}
