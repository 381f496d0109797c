//! Looking at tokens, which is the only way to see inside macros.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use std::ops::Range;
use unicode_normalization::UnicodeNormalization;

/// Whether this is one of std's macros whose arguments are ordinary code.
#[rustfmt::skip]
pub fn is_std_macro(name: &str) -> bool {
    matches!(name, "assert" | "assert_eq" | "assert_ne" | "cfg" | "compile_error" | "concat" | "dbg"
        | "debug_assert" | "debug_assert_eq" | "debug_assert_ne" | "eprint" | "eprintln" | "format"
        | "format_args" | "matches" | "panic" | "print" | "println" | "stringify" | "thread_local"
        | "todo" | "unimplemented" | "unreachable" | "vec" | "write" | "writeln")
}

/// Whether this is a keyword that can stand before a path or a `!`.
#[rustfmt::skip]
fn is_keyword(name: &str) -> bool {
    matches!(name, "as" | "break" | "const" | "dyn" | "else" | "for" | "if" | "impl" | "in" | "let"
        | "match" | "move" | "mut" | "pub" | "ref" | "return" | "static" | "unsafe" | "use" | "where"
        | "while")
}

/// An identifier's name as rustc sees it: without `r#`, and [`composed`].
pub fn name(ident: &proc_macro2::Ident) -> String {
    let text = ident.to_string();
    composed(text.strip_prefix("r#").map(String::from).unwrap_or(text))
}

/// A name in Unicode's form NFC. To rustc, `é` and `e` with an accent after it are one letter.
pub fn composed(name: String) -> String {
    if name.is_ascii() {
        name
    } else {
        name.nfc().collect()
    }
}

/// `wanted`, or else that with a number, so that none of `texts` has it.
pub fn fresh<'a>(wanted: &str, texts: impl Iterator<Item = &'a str> + Clone) -> String {
    let mut names = [wanted.into()].into_iter().chain((2..).map(|n| format!("{wanted}_{n}")));
    names.find(|name| !texts.clone().any(|text| text.contains(name))).expect("numbers do not end")
}

/// The bytes that a piece of syntax covers, with its attributes.
pub fn range(syntax: &impl quote::ToTokens) -> Range<usize> {
    syn::spanned::Spanned::span(syntax).byte_range()
}

/// The bytes that a run of tokens covers.
pub fn extent(tokens: &[TokenTree]) -> Range<usize> {
    Cursor::first(tokens).range(0, tokens.len() as isize - 1)
}

/// Whether one of `attributes` is called `name`.
pub fn has(attributes: &[syn::Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident(name))
}

/// One level of a stream, seeing through the invisible groups that macro expansion leaves.
pub fn level(stream: TokenStream) -> Vec<TokenTree> {
    let mut tokens = Vec::new();
    for token in stream {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                tokens.extend(level(group.stream()))
            }
            token => tokens.push(token),
        }
    }
    tokens
}

/// Where the first item of a module starts, after its inner attributes and docs.
pub fn first_item(top: &[TokenTree]) -> Option<usize> {
    let mut cursor = Cursor::first(top);
    while cursor.is(1, "!") && cursor.attribute().is_some() {
        cursor = cursor.shift(3);
    }
    cursor.get(0).map(|_| cursor.start())
}

/// Whether an item may end with this token.
pub fn ends_item(token: &TokenTree) -> bool {
    let cursor = Cursor::first(std::slice::from_ref(token));
    cursor.is(0, ";") || cursor.delimited(0, Delimiter::Brace).is_some()
}

/// The first token of `item` after its attributes.
pub fn after_attributes(item: &[TokenTree]) -> Cursor<'_> {
    let mut cursor = Cursor::first(item);
    while cursor.attribute().is_some() {
        cursor = cursor.shift(2);
    }
    cursor
}

/// Whether the group at `body` is that of a `#[macro_use]` module, whose macros stay in scope after it.
pub fn passes_macros_on(body: Cursor) -> bool {
    let Some(group) = body.group(0).filter(|_| body.is(-2, "mod")) else { return false };
    let start = [-4, -3].into_iter().find(|&at| body.is(at, "pub")).unwrap_or(-2);
    let is_inner = |cursor: Cursor| {
        let attribute = cursor.attribute().filter(|_| cursor.is(1, "!"));
        attribute.is_some_and(|(name, _)| Cursor::first(&name).is(0, "macro_use"))
    };
    body.shift(start).has_attribute("macro_use")
        || Cursor::all(&level(group.stream())).any(is_inner)
}

/// The pieces between the commas of one level.
pub fn split_commas(tokens: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    let comma =
        |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ',');
    tokens.split(comma).filter(|piece| !piece.is_empty())
}

/// A token among its neighbours, which are reached by their offset from it.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    tokens: &'a [TokenTree],
    at: isize,
}

impl<'a> Cursor<'a> {
    pub fn first(tokens: &'a [TokenTree]) -> Self {
        Self { tokens, at: 0 }
    }

    pub fn all(tokens: &'a [TokenTree]) -> impl Iterator<Item = Self> {
        (0..tokens.len() as isize).map(move |at| Self { tokens, at })
    }

    pub fn shift(self, offset: isize) -> Self {
        Self { at: self.at + offset, ..self }
    }

    pub fn get(self, offset: isize) -> Option<&'a TokenTree> {
        self.tokens.get(usize::try_from(self.at + offset).ok()?)
    }

    /// Whether that token is the word `text`, or starts the punctuation `text`. A macro's variable,
    /// such as `$mod`, is no word; `$crate` is.
    pub fn is(self, offset: isize, text: &str) -> bool {
        match self.get(offset) {
            Some(TokenTree::Ident(ident)) => {
                ident == text && (text == "crate" || !self.is(offset - 1, "$"))
            }
            Some(TokenTree::Punct(punct)) => match text.strip_prefix(punct.as_char()) {
                Some("") => true,
                Some(rest) => {
                    punct.spacing() == Spacing::Joint
                        && matches!(self.get(offset + 1), Some(TokenTree::Punct(_)))
                        && self.is(offset + 1, rest)
                }
                None => false,
            },
            _ => false,
        }
    }

    pub fn is_any(self, offset: isize, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(offset, text))
    }

    pub fn ident(self, offset: isize) -> Option<String> {
        match self.get(offset)? {
            TokenTree::Ident(ident) => Some(name(ident)),
            _ => None,
        }
    }

    /// An identifier that is not a keyword, but for those that a path may hold.
    pub fn word(self, offset: isize) -> Option<String> {
        let keyword = |ident: &String| is_keyword(ident) && self.is(offset, ident);
        self.ident(offset).filter(|ident| !keyword(ident) && !self.is(offset - 1, "'"))
    }

    pub fn group(self, offset: isize) -> Option<&'a Group> {
        match self.get(offset)? {
            TokenTree::Group(group) => Some(group),
            _ => None,
        }
    }

    /// The body of the function that this token is an attribute or the `fn` of.
    pub fn function_body(self) -> Option<&'a Group> {
        Cursor::all(self.statement()).find_map(|own| own.delimited(0, Delimiter::Brace))
    }

    pub fn delimited(self, offset: isize, delimiter: Delimiter) -> Option<&'a Group> {
        self.group(offset).filter(|group| group.delimiter() == delimiter)
    }

    pub fn string(self, offset: isize) -> Option<String> {
        match self.get(offset)? {
            TokenTree::Literal(literal) => match syn::Lit::new(literal.clone()) {
                syn::Lit::Str(text) => Some(text.value()),
                _ => None,
            },
            _ => None,
        }
    }

    /// The bytes from one token to another, both included.
    pub fn range(self, from: isize, to: isize) -> Range<usize> {
        let bytes = |offset| self.get(offset).map_or(0..0, |token| token.span().byte_range());
        bytes(from).start..bytes(to).end
    }

    pub fn start(self) -> usize {
        self.range(0, 0).start
    }

    /// Whether this is a field or a method after its dot, which `a..b` has not.
    pub fn follows_dot(self) -> bool {
        self.is(-1, ".") && !self.is(-2, "..")
    }

    /// The name and the arguments of the macro call whose name this is.
    pub fn call(self) -> Option<(String, &'a Group)> {
        let arguments = self.group(2).filter(|_| self.is(1, "!"))?;
        Some((self.word(0)?, arguments))
    }

    /// The name and the rules of the `macro_rules!` definition that starts here.
    pub fn definition(self) -> Option<(String, &'a Group)> {
        let rules = self.group(3).filter(|_| self.is(0, "macro_rules"))?;
        Some((self.ident(2)?, rules))
    }

    /// The attribute that starts here: its contents, and its bytes.
    pub fn attribute(self) -> Option<(Vec<TokenTree>, Range<usize>)> {
        let last = 1 + isize::from(self.is(1, "!"));
        let group = self.delimited(last, Delimiter::Bracket).filter(|_| self.is(0, "#"))?;
        Some((level(group.stream()), self.range(0, last)))
    }

    /// The bytes of each attribute called `name` among those just before this token.
    pub fn attributes_called(self, name: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let attributes = (1..).map_while(move |count| self.shift(-2 * count).attribute());
        attributes.filter_map(move |(contents, range)| {
            Cursor::first(&contents).is(0, name).then_some(range)
        })
    }

    pub fn has_attribute(self, name: &str) -> bool {
        self.attributes_called(name).next().is_some()
    }

    /// The next `count` tokens, or as many as there are.
    pub fn take(self, count: usize) -> &'a [TokenTree] {
        let rest = self.tokens.get(self.at as usize..).unwrap_or_default();
        &rest[..count.min(rest.len())]
    }

    /// The tokens from here to the next `;`, or to the end.
    pub fn statement(self) -> &'a [TokenTree] {
        let len =
            (0..).take_while(|&offset| self.get(offset).is_some() && !self.is(offset, ";")).count();
        self.take(len)
    }
}

/// What surrounds a token.
#[derive(Clone, Default)]
pub struct Scope {
    /// In a `macro_rules!` definition.
    pub in_definition: bool,
    /// In a macro's arguments or patterns, where any token may be data.
    pub in_arguments: bool,
    /// As `in_arguments`, of a macro that is not one of std's.
    pub in_custom_arguments: bool,
    pub in_attribute: bool,
    /// The `#[macro_export]` macro whose definition this is in.
    pub exported: Option<String>,
}

impl Scope {
    pub fn in_macro(&self) -> bool {
        self.in_definition || self.in_arguments
    }

    /// The scope inside the group at `cursor`.
    pub fn inside(&self, cursor: Cursor) -> Self {
        let mut inner = self.clone();
        if cursor.is(-3, "macro_rules") && cursor.is(-2, "!") {
            inner.in_definition = true;
            if cursor.shift(-3).has_attribute("macro_export") {
                inner.exported = cursor.ident(-1);
            }
        } else if let Some((name, _)) = cursor.shift(-2).call() {
            inner.in_arguments = true;
            inner.in_custom_arguments |= !is_std_macro(&name);
        } else if self.in_definition && cursor.is(1, "=>") {
            inner.in_arguments = true;
        } else if cursor.is(-1, "#") || cursor.is(-2, "#") && cursor.is(-1, "!") {
            inner.in_attribute = true;
        }
        inner
    }
}

/// Shows `visit` every token, a group before its contents.
pub fn walk(stream: TokenStream, visit: &mut impl FnMut(Cursor, &Scope)) {
    fn descend(stream: TokenStream, scope: &Scope, visit: &mut impl FnMut(Cursor, &Scope)) {
        for cursor in Cursor::all(&level(stream)) {
            visit(cursor, scope);
            if let Some(group) = cursor.group(0) {
                descend(group.stream(), &scope.inside(cursor), visit);
            }
        }
    }
    descend(stream, &Scope::default(), visit);
}

/// Whether any token passes `test`.
pub fn any(stream: TokenStream, test: impl Fn(Cursor, &Scope) -> bool) -> bool {
    let mut found = false;
    walk(stream, &mut |cursor, scope| found = found || test(cursor, scope));
    found
}

/// Wraps each function's body in `stringify!`, inside which syn parses nothing. A body that
/// declares a module is left open.
pub fn seal_bodies(items: TokenStream) -> TokenStream {
    let (mut sealed, mut keyword) = (Vec::new(), "");
    for token in items {
        sealed.push(match token {
            TokenTree::Group(body) if body.delimiter() == Delimiter::Brace => {
                let (span, code) = (body.span(), body.stream());
                let declares = || any(code.clone(), |cursor, _| cursor.is(0, "mod"));
                let code = match std::mem::take(&mut keyword) {
                    "fn" if !declares() => quote::quote!(stringify! #body),
                    "mod" | "impl" | "trait" => seal_bodies(code),
                    _ => code,
                };
                let mut body = Group::new(Delimiter::Brace, code);
                body.set_span(span);
                body.into()
            }
            TokenTree::Ident(word) if keyword.is_empty() => {
                // The first of these decides: `fn` may also be a type in another item's header.
                let known =
                    ["fn", "mod", "impl", "trait", "struct", "enum", "union", "type", "static"];
                keyword = known.into_iter().find(|known| word == known).unwrap_or_default();
                word.into()
            }
            TokenTree::Punct(punct) => {
                keyword = match punct.as_char() {
                    ';' => "",
                    ':' if keyword.is_empty() => "const",
                    _ => keyword,
                };
                punct.into()
            }
            token => token,
        });
    }
    sealed.into_iter().collect()
}
