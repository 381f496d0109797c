//! Writes code that uses each public item of `common`, as a solution would.
//!
//! A function or method is called from a function with the same generics and parameters, so rustc
//! checks the call without a value being made. A macro is called by the examples in its docs.

use crate::library::{is_public, join, parts, string, Library, Name};
use crate::markdown;
use quote::{format_ident, quote, ToTokens};
use std::collections::{BTreeMap, BTreeSet};
use syn::visit::{self, Visit};
use syn::Type;
use syn::{parse_quote, FnArg, GenericParam, Generics, ImplItem, Item, Signature, TraitItem};

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Kind {
    Function,
    Method,
    Macro,
    /// A type, a trait, a constant or a static.
    Other,
}

pub struct Probe {
    pub kind: Kind,
    /// The public module that offers the item.
    pub module: String,
    /// Items for a module of their own.
    pub code: String,
}

pub fn probes(library: &Library) -> Vec<Probe> {
    let (public, mut all) = (&library.public(), Vec::new());
    for (module, contents) in &library.modules {
        let scope = Scope { library, public, module };
        for item in &contents.items {
            let Some((path, uses)) = scope.uses(item) else { continue };
            let module = text(&path[..path.len() - 1]);
            let probe = |(kind, code)| Probe { kind, module: module.clone(), code };
            all.extend(uses.into_iter().map(probe));
        }
    }
    all
}

/// A module of `common`, whose signatures are to be repeated outside it.
struct Scope<'a> {
    library: &'a Library,
    public: &'a BTreeMap<Name, Name>,
    module: &'a Name,
}

impl Scope<'_> {
    /// The public path of an item or of an impl's type, and the code that uses it.
    fn uses(&self, item: &Item) -> Option<(Name, Vec<(Kind, String)>)> {
        let path = match item {
            Item::Macro(item) => return macro_uses(item),
            Item::Impl(item) if item.trait_.is_none() => {
                let Type::Path(ty) = &*item.self_ty else { return None };
                self.public.get(&self.library.resolve(self.module, &segments(&ty.path))?)?
            }
            _ => self.public.get(&join(self.module, &parts(item)?.1?.0))?,
        };
        let name: syn::Path = syn::parse_str(&text(path)).unwrap();
        let mut uses = vec![(Kind::Other, format!("use {};", text(path)))];
        match item {
            Item::Fn(item) => {
                uses = vec![(Kind::Function, self.call(&Owner::Module(name), &item.sig))];
            }
            Item::Impl(item) => {
                let owner = Owner::Type(item.generics.clone(), item.self_ty.clone());
                let members = item.items.iter().filter_map(|member| match member {
                    ImplItem::Fn(m) if is_public(&m.vis) && self.library.is_enabled(&m.attrs) => {
                        Some((Kind::Method, self.call(&owner, &m.sig)))
                    }
                    ImplItem::Const(c)
                        if is_public(&c.vis) && self.library.is_enabled(&c.attrs) =>
                    {
                        Some((Kind::Other, self.constant(&owner, &c.ident)))
                    }
                    _ => None,
                });
                uses = members.collect();
            }
            Item::Trait(item) => {
                let (mut generics, arguments) =
                    (item.generics.clone(), item.generics.split_for_impl().1);
                generics.params.push(parse_quote!(This: #name #arguments));
                let owner = Owner::Type(generics, parse_quote!(This));
                uses.extend(item.items.iter().filter_map(|member| match member {
                    TraitItem::Fn(m) if self.library.is_enabled(&m.attrs) => {
                        Some((Kind::Method, self.call(&owner, &m.sig)))
                    }
                    TraitItem::Const(c) if self.library.is_enabled(&c.attrs) => {
                        Some((Kind::Other, self.constant(&owner, &c.ident)))
                    }
                    _ => None,
                }));
            }
            _ => {}
        }
        Some((path.clone(), uses))
    }

    fn constant(&self, owner: &Owner, name: &syn::Ident) -> String {
        self.function(owner, parse_quote!(fn probe() { let _ = Self::#name; }))
    }

    fn call(&self, owner: &Owner, signature: &Signature) -> String {
        let Signature { ident, generics, inputs, .. } = signature;
        let names = Vec::from_iter((0..inputs.len()).map(|index| format_ident!("a{index}")));
        let types = inputs.iter().map(|input| match input {
            FnArg::Receiver(receiver) => &receiver.ty,
            FnArg::Typed(parameter) => &parameter.ty,
        });
        let arguments = generics.params.iter().filter_map(|parameter| match parameter {
            GenericParam::Type(parameter) => Some(&parameter.ident),
            GenericParam::Const(parameter) => Some(&parameter.ident),
            GenericParam::Lifetime(_) => None,
        });
        let (callee, passed) = match (owner, signature.receiver()) {
            (Owner::Module(path), _) => (quote!(#path), &names[..]),
            (_, Some(_)) => (quote!(a0.#ident), &names[1..]),
            (_, None) => (quote!(Self::#ident), &names[..]),
        };
        let bounds = &generics.where_clause;
        let probe = parse_quote! {
            unsafe fn probe #generics(#(#names: #types),*) #bounds {
                #callee::<#(#arguments),*>(#(#passed),*);
            }
        };
        self.function(owner, probe)
    }

    /// Gives the function its owner's generics, and imports the names that it mentions.
    fn function(&self, owner: &Owner, mut probe: syn::ItemFn) -> String {
        let mut own = String::new();
        if let Owner::Type(outer, ty) = owner {
            let generics = &mut probe.sig.generics;
            generics.params.extend(outer.params.iter().cloned());
            let bounds = outer.where_clause.iter().flat_map(|bounds| bounds.predicates.clone());
            generics.make_where_clause().predicates.extend(bounds);
            own = ty.to_token_stream().to_string();
        }
        let code = probe
            .to_token_stream()
            .to_string()
            .replace("Self ::", "<Self>::")
            .replace("Self", &own);

        let mut mentions = Mentions::default();
        mentions.visit_item_fn(&syn::parse_str(&code).unwrap_or_else(|e| panic!("{e}: {code}")));
        let imports = mentions.0.iter().filter_map(|name| {
            let definition = self.library.resolve(self.module, std::slice::from_ref(name))?;
            let path = self.public.get(&definition).unwrap_or(&definition);
            Some(format!("use {} as {name};\n", text(path)))
        });
        imports.collect::<String>() + &code
    }
}

enum Owner {
    /// Holds the function's own path.
    Module(syn::Path),
    Type(Generics, Box<Type>),
}

/// The first segments of the paths in some code.
#[derive(Default)]
struct Mentions(BTreeSet<String>);

impl Visit<'_> for Mentions {
    fn visit_path(&mut self, path: &syn::Path) {
        self.0.extend(segments(path).into_iter().take(1).filter(|_| path.leading_colon.is_none()));
        visit::visit_path(self, path);
    }
}

fn macro_uses(item: &syn::ItemMacro) -> Option<(Name, Vec<(Kind, String)>)> {
    let name = item.ident.as_ref()?.to_string();
    item.attrs.iter().find(|attribute| attribute.path().is_ident("macro_export"))?;
    let lines = item.attrs.iter().filter_map(|a| string(&a.meta.require_name_value().ok()?.value));
    let docs: String =
        lines.map(|line| line.strip_prefix(' ').unwrap_or(&line).to_string() + "\n").collect();
    let examples =
        markdown::samples(&docs, |word| ["", "rust", "no_run", "should_panic"].contains(&word));
    let is_called = examples.iter().any(|example| example.code.contains(&format!("{name}!")));
    assert!(
        is_called || item.attrs.iter().any(is_hidden),
        "the docs of {name}! have no call of it"
    );
    let unhide = |line: &str| line.strip_prefix("# ").unwrap_or(line).to_string() + "\n";
    let programs =
        examples.iter().map(|e| markdown::program(&String::from_iter(e.code.lines().map(unhide))));
    let uses = programs.chain([format!("use common::{name};")]).map(|code| (Kind::Macro, code));
    Some((vec!["crate".into(), name.clone()], uses.collect()))
}

/// Whether it is `#[doc(hidden)]`, as a macro that only other macros call is.
fn is_hidden(attribute: &syn::Attribute) -> bool {
    attribute.path().is_ident("doc")
        && attribute.parse_args::<syn::Ident>().is_ok_and(|word| word == "hidden")
}

fn segments(path: &syn::Path) -> Name {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

/// A path as a solution writes it.
fn text(path: &[String]) -> String {
    let segments = path.iter().map(|segment| if segment == "crate" { "common" } else { segment });
    Vec::from_iter(segments).join("::")
}
