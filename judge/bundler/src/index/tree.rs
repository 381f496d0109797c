//! Every item of every crate, as one tree of nodes.

use super::globs::Globs;
use super::node::{Kind, Node, NodeId};
use super::syntax::{
    arguments, attributes, before_use, impl_kind, types, visibility, without_name,
};
use crate::model::Sources;
use crate::model::{self, Crate, CrateId};
use crate::text::imports;
use crate::text::tokens::{self, has, level, name, range, Cursor};
use anyhow::Result;
use proc_macro2::TokenStream;
use quote::{quote, ToTokens};
use std::collections::{BTreeMap, HashMap};
use syn::visit::Visit;
use syn::Item;

pub struct Index<'a> {
    pub crates: &'a [Crate],
    pub nodes: Vec<Node>,
    pub roots: BTreeMap<CrateId, NodeId>,
    /// What each module declares or imports, by name.
    pub names: HashMap<NodeId, BTreeMap<String, Vec<NodeId>>>,
    /// For each name, the modules that bind it and the enums that have such a variant.
    pub(super) holders: HashMap<String, Vec<NodeId>>,
    pub(super) globs: Globs,
    /// The members of all traits and impls, by name.
    pub members: HashMap<String, Vec<NodeId>>,
    /// `macro_rules!` macros, whose scope is taken to be their whole crate.
    pub macros: HashMap<(CrateId, String), Vec<NodeId>>,
}

/// Where new nodes go.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub parent: NodeId,
    pub module: NodeId,
    /// Whether they are in the crate's text, rather than in an expansion or a function.
    pub written: bool,
}

/// The name that stands for `$crate` in an expansion.
pub const OWN_CRATE: &str = "__crate_";

impl<'a> Index<'a> {
    pub fn build(crates: &'a [Crate], sources: &Sources) -> Result<Self> {
        let mut index = Self {
            crates,
            nodes: Vec::new(),
            roots: BTreeMap::new(),
            names: HashMap::new(),
            holders: HashMap::new(),
            globs: Globs::default(),
            members: HashMap::new(),
            macros: HashMap::new(),
        };
        for (&krate, source) in sources {
            let root = index.nodes.len();
            index.roots.insert(krate, root);
            index.nodes.push(Node::new(Kind::Module, krate, root));
            let site = Site { parent: root, module: root, written: true };
            for item in &source.parse_outline()?.items {
                match crates[krate].kind {
                    model::Kind::ProcMacro => index.proc_macro(site, item),
                    _ => index.item(site, item),
                }
            }
        }
        index.expand_calls();
        index.add_nested_impls();
        Ok(index)
    }

    fn add(
        &mut self,
        site: Site,
        kind: Kind,
        syntax: &impl ToTokens,
        tokens: TokenStream,
    ) -> NodeId {
        let id = self.nodes.len();
        let node = Node::new(kind, self.nodes[site.parent].krate, site.module);
        let range = site.written.then(|| range(syntax));
        self.nodes.push(Node { parent: Some(site.parent), tokens, range, ..node });
        self.nodes[site.parent].children.push(id);
        id
    }

    /// A node with no text and no tokens.
    pub(super) fn add_bare(&mut self, site: Site, kind: Kind) -> NodeId {
        self.add(Site { written: false, ..site }, kind, &TokenStream::new(), TokenStream::new())
    }

    pub(super) fn bind(&mut self, module: NodeId, name: String, id: NodeId) {
        self.nodes[id].name = Some(name.clone());
        let bindings = self.names.entry(module).or_default().entry(name.clone()).or_default();
        if bindings.is_empty() {
            self.holders.entry(name).or_default().push(module);
        }
        bindings.push(id);
    }

    pub(super) fn item(&mut self, site: Site, item: &Item) {
        let krate = self.nodes[site.parent].krate;
        let all = || item.to_token_stream();
        let (kind, ident, vis, tokens) = match item {
            Item::Fn(item) => (Kind::Value, &item.sig.ident, &item.vis, without_name(item, "fn")),
            Item::Const(item) => (Kind::Value, &item.ident, &item.vis, without_name(item, "const")),
            Item::Static(item) => (Kind::Value, &item.ident, &item.vis, all()),
            Item::Struct(item) => (Kind::Type, &item.ident, &item.vis, all()),
            Item::Union(item) => (Kind::Type, &item.ident, &item.vis, all()),
            Item::Enum(item) => (Kind::Type, &item.ident, &item.vis, all()),
            Item::Type(item) => (
                Kind::Alias(types(krate, &item.generics, |v| v.visit_type(&item.ty))),
                &item.ident,
                &item.vis,
                all(),
            ),
            Item::Mod(item) => (Kind::Module, &item.ident, &item.vis, attributes(&item.attrs)),
            Item::Trait(item) => (Kind::Trait, &item.ident, &item.vis, {
                let syn::ItemTrait { attrs, generics, supertraits, .. } = item;
                let bounds = &generics.where_clause;
                quote!(#(#attrs)* #generics; #supertraits #bounds)
            }),
            Item::ExternCrate(item) => {
                let target = match name(&item.ident) {
                    own if own == "self" => Some(krate),
                    other => self.crates[krate].dependencies.get(&other).copied(),
                };
                let kind = Kind::ExternCrate { target, macro_use: has(&item.attrs, "macro_use") };
                (
                    kind,
                    item.rename.as_ref().map_or(&item.ident, |(_, alias)| alias),
                    &item.vis,
                    attributes(&item.attrs),
                )
            }
            Item::Use(own) => return self.imports(site, item, &own.vis),
            // syn does not parse `use {::name}`.
            Item::Verbatim(tokens) if before_use(tokens).is_some() => {
                return before_use(tokens)
                    .into_iter()
                    .for_each(|vis| self.imports(site, item, &vis));
            }
            Item::Impl(item) => return self.implementation(site, item),
            Item::Macro(item) => return self.macro_item(site, item),
            _ => {
                let id = self.add(site, Kind::Value, item, all());
                return self.unknown_names(id, &["fn", "static", "mut", "type", "trait"]);
            }
        };
        let id = self.add(site, kind, item, tokens);
        self.bind(site.module, name(ident), id);
        self.nodes[id].visibility = visibility(vis);
        let linked = [
            "no_mangle",
            "export_name",
            "used",
            "link_section",
            "global_allocator",
            "panic_handler",
        ];
        let attributes = match item {
            Item::Fn(syn::ItemFn { attrs, .. }) | Item::Static(syn::ItemStatic { attrs, .. }) => {
                attributes(attrs)
            }
            _ => TokenStream::new(),
        };
        self.nodes[id].pinned =
            ident == "_" || tokens::any(attributes, |cursor, _| cursor.is_any(0, &linked));

        let inside = Site { parent: id, ..site };
        match item {
            Item::Mod(module) => {
                let items = module.content.iter().flat_map(|(_, items)| items);
                items.for_each(|item| self.item(Site { module: id, ..inside }, item));
            }
            Item::Trait(item) => item.items.iter().for_each(|member| match member {
                syn::TraitItem::Fn(own) => {
                    self.member(inside, member, Some(("fn", &own.sig.ident)), arguments(&own.sig))
                }
                syn::TraitItem::Const(own) => {
                    self.member(inside, member, Some(("const", &own.ident)), None)
                }
                _ => self.member(inside, member, None, None),
            }),
            Item::Enum(item) => item.variants.iter().for_each(|variant| {
                self.holders.entry(name(&variant.ident)).or_default().push(id);
            }),
            _ => {}
        }
    }

    fn member(
        &mut self,
        site: Site,
        member: &impl ToTokens,
        named: Option<(&str, &syn::Ident)>,
        arguments: Option<usize>,
    ) {
        let tokens = named
            .map_or_else(|| member.to_token_stream(), |(keyword, _)| without_name(member, keyword));
        let id = self.add(site, Kind::Member { arguments }, member, tokens);
        if let Some((_, ident)) = named {
            self.nodes[id].name = Some(name(ident));
            self.members.entry(name(ident)).or_default().push(id);
        }
    }

    pub(super) fn implementation(&mut self, site: Site, item: &syn::ItemImpl) {
        let syn::ItemImpl { attrs, generics, self_ty, .. } = item;
        let (of, bounds) = (item.trait_.as_ref().map(|(_, path, _)| path), &generics.where_clause);
        let header = quote!(#(#attrs)* #generics; #of for #self_ty #bounds);
        let id = self.add(site, impl_kind(self.nodes[site.parent].krate, item), item, header);
        let inside = Site { parent: id, ..site };
        item.items.iter().for_each(|member| match member {
            syn::ImplItem::Fn(own) => {
                self.member(inside, member, Some(("fn", &own.sig.ident)), arguments(&own.sig))
            }
            syn::ImplItem::Const(own) => {
                self.member(inside, member, Some(("const", &own.ident)), None)
            }
            _ => self.member(inside, member, None, None),
        });
    }

    fn imports(&mut self, site: Site, item: &Item, vis: &syn::Visibility) {
        let tokens = level(item.to_token_stream());
        let Some(keyword) = Cursor::all(&tokens).find(|cursor| cursor.is(0, "use")) else { return };
        let tree = keyword.shift(1).statement().to_vec();
        let parent = self.add(site, Kind::Use(tree), item, TokenStream::new());
        for import in imports::at(keyword) {
            let name = import.name.clone();
            let id = self.add_bare(Site { parent, ..site }, Kind::Import(import));
            self.nodes[id].visibility = visibility(vis);
            match name {
                Some(name) => self.bind(site.module, name, id),
                None => self.globs.add(site.module, id),
            }
        }
    }

    fn macro_item(&mut self, site: Site, item: &syn::ItemMacro) {
        let Some(ident) = &item.ident else {
            self.add(site, Kind::Call(item.mac.clone()), item, item.to_token_stream());
            return;
        };
        let rules = item.mac.tokens.clone();
        let tokens = quote!(macro_rules! self { #rules });
        let id = self.add(site, Kind::Macro { rules }, item, tokens);
        let krate = self.nodes[id].krate;
        self.nodes[id].name = Some(name(ident));
        self.macros.entry((krate, name(ident))).or_default().push(id);
        if has(&item.attrs, "macro_export") {
            self.bind(self.roots[&krate], name(ident), id);
        }
    }

    fn proc_macro(&mut self, site: Site, item: &Item) {
        let Item::Fn(function) = item else { return };
        let derived = function.attrs.iter().find_map(|attribute| {
            let list = attribute
                .meta
                .require_list()
                .ok()
                .filter(|list| list.path.is_ident("proc_macro_derive"))?;
            Cursor::first(&level(list.tokens.clone())).ident(0)
        });
        let plain =
            has(&function.attrs, "proc_macro") || has(&function.attrs, "proc_macro_attribute");
        if let Some(name) = derived.or(plain.then(|| name(&function.sig.ident))) {
            let id = self.add_bare(site, Kind::ProcMacro);
            self.bind(site.module, name, id);
        }
    }
}
