//! Does the work of proconio's two procedural macros, `#[fastout]` and `#[derive_readable]`.

use crate::model::{Crate, CrateId, Kind};
use crate::text::imports;
use crate::text::source::{Edits, Source};
use crate::text::tokens::{self, range};
use anyhow::Result;
use itertools::Itertools;
use std::collections::HashMap;
use syn::visit::{self, Visit};

/// The start of a `#[fastout]` function: `print!` and `println!` go to a buffer. As in proconio,
/// each is a block that ends in `;`, so no temporary of its arguments outlives it.
const BUFFER: &str = "
    let mut fastout_buffer = ::std::io::BufWriter::new(::std::io::stdout().lock());
    #[allow(unused_macros)]
    macro_rules! print {
        ($($text:tt)*) => {{
            ::std::write!(&mut fastout_buffer as &mut dyn ::std::io::Write, $($text)*).unwrap();
        }};
    }
    #[allow(unused_macros)]
    macro_rules! println {
        ($($text:tt)*) => {{
            ::std::writeln!(&mut fastout_buffer as &mut dyn ::std::io::Write, $($text)*).unwrap();
        }};
    }
    let fastout_result = {";

/// Its end. An early `return` flushes by dropping the buffer.
const FLUSH: &str = "    };
    #[allow(unreachable_code)]
    {
        ::std::io::Write::flush(&mut fastout_buffer).unwrap();
        fastout_result
    }
";

pub fn expand(source: &Source, crates: &[Crate], id: CrateId) -> Result<Source> {
    let names = ["fastout", "derive_readable"];
    let inlined =
        crates.iter().any(|krate| krate.name == "proconio_derive" && krate.kind == Kind::ProcMacro);
    if !inlined
        || crates[id].kind != Kind::Inlined
        || !names.iter().any(|name| source.text().contains(name))
    {
        return Ok(source.clone());
    }
    let mut spellings: HashMap<_, _> =
        names.map(|name| (name.to_string(), name.to_string())).into();
    tokens::walk(source.tokens()?, &mut |cursor, _| {
        for import in imports::at(cursor) {
            spellings.extend(
                import
                    .name
                    .zip(import.path.last().filter(|name| names.contains(&name.as_str())).cloned()),
            );
        }
    });
    let mut expander = Expander { source, spellings, edits: Edits::default() };
    expander.visit_file(&source.parse()?);
    Ok(source.apply(expander.edits))
}

struct Expander<'a> {
    source: &'a Source,
    /// From a name in this crate to the macro's own.
    spellings: HashMap<String, String>,
    edits: Edits,
}

impl Expander<'_> {
    /// Removes the attribute called `name`, and says whether it was there.
    fn take(&mut self, attributes: &[syn::Attribute], name: &str) -> bool {
        let found = attributes.iter().find(|attribute| {
            let last = attribute.path().segments.last().map(|segment| segment.ident.to_string());
            last.and_then(|last| self.spellings.get(&last)).is_some_and(|own| own == name)
        });
        found.map(|attribute| self.edits.remove(self.source, range(attribute))).is_some()
    }

    fn fastout(&mut self, attributes: &[syn::Attribute], body: &syn::Block) {
        if self.take(attributes, "fastout") {
            let prefix = tokens::fresh("fastout_", [self.source.text()].into_iter());
            let inner = attributes
                .iter()
                .rfind(|attribute| matches!(attribute.style, syn::AttrStyle::Inner(_)));
            self.edits.insert(
                inner.map_or(range(body).start + 1, |attribute| range(attribute).end),
                BUFFER.replace("fastout_", &prefix),
            );
            self.edits.insert(range(body).end - 1, FLUSH.replace("fastout_", &prefix));
        }
    }
}

impl Visit<'_> for Expander<'_> {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.fastout(&function.attrs, &function.block);
        visit::visit_item_fn(self, function);
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.fastout(&function.attrs, &function.block);
        visit::visit_impl_item_fn(self, function);
    }

    /// Each field gets the type that its marker reads as, and the fields are read in order.
    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        if !self.take(&item.attrs, "derive_readable") {
            return;
        }
        let text = |range| &self.source.text()[range];
        let cfgs = |attributes: &[syn::Attribute]| {
            let own = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
            own.map(|attribute| format!("{} ", text(range(attribute)))).join("")
        };
        let mut reads = String::new();
        for (field, member) in item.fields.iter().zip(item.fields.members()) {
            let marker = format!("<{} as ::proconio::source::Readable>", text(range(&field.ty)));
            reads += &format!(
                "            {}{}: {marker}::read(_source),\n",
                cfgs(&field.attrs),
                quote::quote!(#member)
            );
            self.edits.replace(range(&field.ty), format!("{marker}::Output"));
        }
        let implementation = format!(
            "

{}impl ::proconio::source::Readable for {} {{
    type Output = Self;
    fn read<R: ::std::io::BufRead, S: ::proconio::source::Source<R>>(_source: &mut S) -> Self {{
        Self {{
{reads}        }}
    }}
}}",
            cfgs(&item.attrs),
            item.ident
        );
        self.edits.insert(range(item).end, implementation);
    }
}
