//! Every item of every crate, as one tree of nodes.

use super::expand::Expander;
use super::mentions::{Path, Role};
use super::syntax::{
    arguments, attributes, has, impl_kind, path_of, types, visibility, without_name,
};
use crate::bundle::imports::{self, Import};
use crate::bundle::load::Sources;
use crate::bundle::resolve::{self, Crate, CrateId};
use crate::bundle::tokens::{self, level, name, range, Cursor};
use anyhow::Result;
use proc_macro2::TokenStream;
use quote::{quote, ToTokens};
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use syn::visit::Visit;
use syn::Item;

pub type NodeId = usize;

/// How many macro calls are expanded in all; the rest are kept unseen.
const MAX_EXPANSIONS: usize = 20_000;

pub enum Kind {
    Module,
    /// A `use` statement, whose children are its imports.
    Use(Box<syn::ItemUse>),
    Import(Import),
    /// `None` for a crate that is not in the bundle.
    ExternCrate {
        target: Option<CrateId>,
        macro_use: bool,
    },
    /// A function, a constant or a static.
    Value,
    Type {
        variants: Vec<String>,
    },
    /// With the types that it is made of.
    Alias(Vec<Path>),
    Trait,
    /// With the types in its header, and its trait.
    Impl {
        types: Vec<Path>,
        of: Option<Path>,
    },
    /// In a trait or an impl. One without a name stays as long as its parent does.
    Member {
        /// For a method, how many arguments follow `self`.
        arguments: Option<usize>,
    },
    Macro {
        rules: TokenStream,
    },
    ProcMacro,
    /// A macro call, whose children are the items that it defines.
    Call(syn::Macro),
    /// A name that an unexpanded call may define.
    Unknown,
}

pub struct Node {
    pub kind: Kind,
    pub name: Option<String>,
    pub krate: CrateId,
    /// The module that it is in; a crate's root is in itself.
    pub module: NodeId,
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    pub visibility: Visibility,
    /// Its own tokens, without its children's.
    pub tokens: TokenStream,
    /// Its text; `None` if it has none that could be removed by itself.
    pub range: Option<Range<usize>>,
    /// Whether it stays as long as anything of its crate does.
    pub pinned: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Visibility {
    Private,
    Crate,
    Public,
}

pub struct Index<'a> {
    pub crates: &'a [Crate],
    pub nodes: Vec<Node>,
    pub roots: BTreeMap<CrateId, NodeId>,
    /// What each module declares or imports, by name.
    pub names: HashMap<NodeId, BTreeMap<String, Vec<NodeId>>>,
    /// Each module's glob imports.
    pub globs: HashMap<NodeId, Vec<NodeId>>,
    /// What each glob import opens.
    pub opened: HashMap<NodeId, Vec<NodeId>>,
    /// `macro_rules!` macros, whose scope is taken to be their whole crate.
    pub macros: HashMap<(CrateId, String), Vec<NodeId>>,
}

/// Where new nodes go.
#[derive(Clone, Copy)]
struct Site {
    parent: NodeId,
    module: NodeId,
    /// Whether they are in the crate's text, rather than in an expansion or a function.
    written: bool,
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
            globs: HashMap::new(),
            opened: HashMap::new(),
            macros: HashMap::new(),
        };
        for (&krate, source) in sources {
            let root = index.nodes.len();
            index.roots.insert(krate, root);
            index.nodes.push(Node::new(Kind::Module, krate, root));
            let site = Site { parent: root, module: root, written: true };
            for item in &source.parse_outline()?.items {
                match crates[krate].kind {
                    resolve::Kind::ProcMacro => index.proc_macro(site, item),
                    _ => index.item(site, item),
                }
            }
        }
        index.expand_calls();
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
    fn add_bare(&mut self, site: Site, kind: Kind) -> NodeId {
        self.add(Site { written: false, ..site }, kind, &TokenStream::new(), TokenStream::new())
    }

    fn bind(&mut self, module: NodeId, name: String, id: NodeId) {
        self.nodes[id].name = Some(name.clone());
        self.names.entry(module).or_default().entry(name).or_default().push(id);
    }

    fn item(&mut self, site: Site, item: &Item) {
        let krate = self.nodes[site.parent].krate;
        let all = || item.to_token_stream();
        let data = |variants| Kind::Type { variants };
        let (kind, ident, vis, tokens) = match item {
            Item::Fn(item) => (Kind::Value, &item.sig.ident, &item.vis, without_name(item, "fn")),
            Item::Const(item) => (Kind::Value, &item.ident, &item.vis, without_name(item, "const")),
            Item::Static(item) => (Kind::Value, &item.ident, &item.vis, all()),
            Item::Struct(item) => (data(Vec::new()), &item.ident, &item.vis, all()),
            Item::Union(item) => (data(Vec::new()), &item.ident, &item.vis, all()),
            Item::Enum(item) => (
                data(item.variants.iter().map(|v| name(&v.ident)).collect()),
                &item.ident,
                &item.vis,
                all(),
            ),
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
            Item::Use(item) => return self.imports(site, item),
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
            Item::Fn(function) => self.impls_in(inside, &function.block),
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
        self.nodes[id].name = named.map(|(_, ident)| name(ident));
    }

    fn implementation(&mut self, site: Site, item: &syn::ItemImpl) {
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

    /// An impl in a function's body holds everywhere, unless it is for a type of that body.
    fn impls_in(&mut self, site: Site, body: &syn::Block) {
        let items = || {
            body.stmts.iter().filter_map(|statement| match statement {
                syn::Stmt::Item(item) => Some(item),
                _ => None,
            })
        };
        if !items().any(|item| matches!(item, Item::Struct(_) | Item::Enum(_) | Item::Trait(_))) {
            for item in items() {
                if let Item::Impl(item) = item {
                    self.implementation(Site { written: false, ..site }, item);
                }
            }
        }
    }

    fn imports(&mut self, site: Site, item: &syn::ItemUse) {
        let parent = self.add(site, Kind::Use(Box::new(item.clone())), item, TokenStream::new());
        for import in Cursor::all(&level(item.to_token_stream())).flat_map(imports::at) {
            let name = import.name.clone();
            let id = self.add_bare(Site { parent, ..site }, Kind::Import(import));
            self.nodes[id].visibility = visibility(&item.vis);
            match name {
                Some(name) => self.bind(site.module, name, id),
                None => self.globs.entry(site.module).or_default().push(id),
            }
        }
    }

    fn macro_item(&mut self, site: Site, item: &syn::ItemMacro) {
        let Some(ident) = &item.ident else {
            self.add(site, Kind::Call(item.mac.clone()), item, item.to_token_stream());
            return;
        };
        let rules = item.mac.tokens.clone();
        let id = self.add(
            site,
            Kind::Macro { rules: rules.clone() },
            item,
            quote!(macro_rules! self { #rules }),
        );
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

    /// Gives `id` the names that follow `keywords` in its tokens; with no keywords, every name.
    fn unknown_names(&mut self, id: NodeId, keywords: &[&str]) {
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

    /// Adds what each macro call defines, including what the calls among that define.
    fn expand_calls(&mut self) {
        self.open_globs();
        let (expander, mut expansions) = (Expander::default(), 0);
        let mut next = 0..;
        while let Some(id) = next.next().filter(|&id| id < self.nodes.len()) {
            let Node { kind: Kind::Call(call), krate, module, .. } = &self.nodes[id] else {
                continue;
            };
            let path = path_of(&call.path, Role::Macro, *krate);
            let site = Site { parent: id, module: *module, written: false };
            expansions += 1;
            let definitions = self.resolve(*module, &path).targets;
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
            let globs_before = self.globs.values().map(Vec::len).sum::<usize>();
            files.iter().flat_map(|file| &file.items).for_each(|item| self.item(site, item));
            if files.is_empty() && path.segments.last().is_some_and(|name| name == "thread_local") {
                self.unknown_names(id, &["static"]);
            } else if files.is_empty() {
                self.nodes[id].pinned = true;
                self.unknown_names(id, &[]);
            } else if self.globs.values().map(Vec::len).sum::<usize>() > globs_before {
                self.open_globs();
            }
        }
        self.open_globs();
    }
}

impl Node {
    fn new(kind: Kind, krate: CrateId, module: NodeId) -> Self {
        Self {
            kind,
            name: None,
            krate,
            module,
            parent: None,
            children: Vec::new(),
            visibility: Visibility::Public,
            tokens: TokenStream::new(),
            range: None,
            pinned: false,
        }
    }
}
