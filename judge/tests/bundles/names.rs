//! In one file, every name means what it meant among the crates.

use crate::oracle::{holds, workspace, Library};
use crate::support::Sandbox;

#[test]
fn the_solutions_macros_do_not_reach_a_library() {
    let library = Library::new("pub fn list() -> Vec<u8> { assert!(true); vec![0; 2] }");
    let own = "macro_rules! vec { ($x:expr) => { std::vec![9] }; }";
    for items in [
        format!("//! Docs.\n#![allow(dead_code)]\n{own}"),
        format!("#[macro_use] pub mod macros {{ {own} }}"),
        format!("macro_rules! set_up {{ () => {{ {own} }}; }} set_up!();"),
        "macro_rules! name { ($n:ident) => { macro_rules! $n { () => { 5 } } }; } name!(assert);"
            .into(),
    ] {
        holds(&[library], &items, "lib::list()");
    }
    let apart = "macro_rules! own { () => { 1 }; }";
    assert!(holds(&[library], apart, "(lib::list(), own!())").starts_with(apart));
}

#[test]
fn an_exported_macro_captures_no_earlier_code() {
    let library = r#"macro_rules! n { () => { 1 } }
pub fn early() -> u8 { n!() }
#[macro_export] macro_rules! n { () => { 2 } }
pub fn late() -> u8 { n!() }
pub fn n() -> u8 { 3 }
pub mod plain { pub fn text() -> String { format!("plain") } }
mod a { mod b { mod c { #[macro_export] macro_rules! format { ($t:expr) => { "own" } } } } }
pub mod after { pub fn text() -> String { format!("after") } }"#;
    let value = r#"(early(), late(), n!(), n(), plain::text(), after::text(), lib::format!(""))"#;
    holds(&[Library::new(library)], "use lib::{after, early, late, n, plain};", value);
}

#[test]
fn a_later_namesake_is_not_exported_in_a_macros_place() {
    let exported = "#[macro_export] macro_rules! n { () => { 1 } }";
    let later = "macro_rules! n { () => { 2 } } pub const N: u8 = n!();";
    for home in [format!("{exported} {later}"), format!("mod deep {{ {exported} }} {later}")] {
        let library = format!("pub mod home {{ {home} }}");
        holds(&[Library::new(&library)], "", "(lib::n!(), lib::home::N)");
    }
}

#[test]
fn a_namesake_from_a_glob_is_not_exported_with_a_macro() {
    let exported = "#[macro_export] macro_rules! n { () => { 1 } }";
    let base = "#[macro_export] macro_rules! n { () => { 2 } } pub const N: u8 = 3;";
    let base = Library::named("base", base);
    for definition in [exported.into(), format!("mod home {{ {exported} }}")] {
        let library = format!("use base::*; {definition} pub const M: u8 = N;");
        holds(&[base, Library::new(&library)], "", "(lib::n!(), base::n!(), lib::M)");

        let private = "mod inner { pub fn n() -> u8 { 4 } } use inner::*;";
        let library = format!("{private} {definition} pub fn f() -> u8 {{ n() }}");
        let value = "{ use lib::*; (n!(), n(), f()) }";
        holds(&[Library::new(&library)], "fn n() -> u8 { 5 }", value);
    }
}

#[test]
fn an_exported_macro_still_hides_a_globs_in_its_own_module() {
    let base = "#[macro_export] macro_rules! n { () => { 2 } } pub const N: u8 = 3;";
    let library = "pub fn n() {} pub mod home { use base::*;
#[macro_export] macro_rules! n { () => { 1 } } pub const M: u8 = n!() + N; }";
    let libraries = [Library::named("base", base), Library::new(library)];
    holds(&libraries, "", "(lib::n(), lib::n!(), base::n!(), lib::home::M)");
}

#[test]
fn a_macro_and_its_companions_can_be_passed_on_under_any_names() {
    let base = "#[macro_export] macro_rules! n { () => { 1 } } pub const N: u8 = 2;";
    let library = "pub use self::second as third; pub use self::first as second;
pub use base::{n as first, N}; pub mod prelude { pub use crate::N as M; }";
    let libraries = [Library::named("base", base), Library::new(library)];
    holds(&libraries, "pub use lib::third; pub use lib::prelude::M;", "(third!(), M)");
}

#[test]
fn macro_use_gives_way_where_it_did() {
    let other = Library::named("other", "#[macro_export] macro_rules! which { () => { 3 } }");
    let library = Library::new(
        "#[macro_export] macro_rules! which { () => { 1 } }
#[macro_export] macro_rules! ask { () => { which!() } }
#[macro_export] macro_rules! vec { ($x:expr) => { [$x; 2] } }",
    );
    let local = "#[macro_use] extern crate lib;
fn local() -> [u8; 2] { macro_rules! which { () => { 2 } } [which!(), ask!()] }";
    holds(&[library], local, "(which!(), ask!(), local(), vec![0])");
    let imported = "#[macro_use(which)] extern crate lib;
mod near { use other::which; pub fn f() -> u8 { which!() } }";
    holds(&[other, library], imported, "(which!(), near::f(), vec![0], lib::vec![0])");
    let later = "#[macro_use] extern crate lib; use lib::*;
mod early { pub fn f() -> [u8; 2] { vec![1] } }
macro_rules! vec { ($x:expr) => { $x } }";
    holds(&[library], later, "(early::f(), vec![2])");
    let own_at_root = "#[macro_use] extern crate lib; use other::which;
mod below { pub fn f() -> u8 { ask!() } }";
    holds(&[other, library], own_at_root, "(ask!(), below::f())");
    let passed_on = "#[macro_use] extern crate lib;
#[macro_use] pub(crate) mod own { macro_rules! vec { ($x:expr) => { $x } } }
mod plain { macro_rules! which { () => { 0 } } }";
    holds(&[library], passed_on, "(vec![2], which!())");
}

#[test]
fn a_module_named_like_a_crate_keeps_its_meaning() {
    let base = Library::named("base", "pub const N: u8 = 1; pub mod base { pub const N: u8 = 2; }");
    let own = "mod own { pub mod base { pub const N: u8 = 3; } }";
    for items in [
        "use base::base;".into(),
        "use ::base::*;".into(),
        format!("{own} use own::*;"),
        format!("{own} use own::base;"),
        "mod own { pub fn base() {} } use own::base;".into(),
    ] {
        let value = "(base::N, ::base::N)";
        holds(&[base], &items, value);
        let library = format!("{items} pub fn f() -> (u8, u8) {{ {value} }}");
        holds(&[base, Library::new(&library)], "", "lib::f()");
    }
    let library = format!("{own} pub fn f() -> u8 {{ base::N + {{ use own::*; 10 * base::N }} }}");
    holds(&[base, Library::new(&library)], "", "lib::f()");
}

#[test]
fn a_crate_can_be_handed_to_a_macro() {
    let base = Library::named("base", "pub fn one() -> u8 { 1 }");
    let library = "macro_rules! from { ($krate:ident) => { $krate::one() }; }
pub mod inner { pub fn f() -> u8 { from!(base) } }";
    holds(&[base, Library::new(library)], "", "lib::inner::f()");
}

#[test]
fn a_module_that_a_glob_does_not_bring_hides_no_crate() {
    let inner = "mod inner { pub mod lib { pub const N: u8 = 2; } pub const M: u8 = lib::N; }";
    for (code, glob) in [
        (
            "use inner::*; pub const K: u8 = M; pub mod prelude { pub use crate::*; }",
            "::lib::prelude",
        ),
        (
            "pub use inner::*; mod lib { pub const N: u8 = 3; } pub const K: u8 = M + lib::N;",
            "::lib",
        ),
    ] {
        let library = format!("{inner} pub const N: u8 = 1; {code}");
        let items = format!("mod m {{ use {glob}::*; pub const SUM: u8 = K + lib::N; }}");
        holds(&[Library::new(&library)], &items, "m::SUM");
    }
    let items = "mod b { pub const K: u8 = 4; }
mod m { mod b { pub mod lib {} } use super::b::*; pub const SUM: u8 = K + lib::N; }";
    holds(&[Library::new("pub const N: u8 = 1;")], items, "m::SUM");
}

#[test]
fn crate_in_an_exported_macro_is_its_caller() {
    let base = "#[macro_export] macro_rules! getter { ($t:ty) => {
    impl $t { pub(crate) fn get(&self) -> u8 { crate::N } }
}; }";
    let library = "const N: u8 = 1; pub struct A; base::getter!(A); pub fn own() -> u8 { A.get() }";
    let items = "trait Get { fn get(&self) -> u8 { 2 } } impl Get for lib::A {}";
    holds(
        &[Library::named("base", base), Library::new(library)],
        items,
        "(lib::A.get(), lib::own())",
    );
}

#[test]
fn a_private_macro_that_only_some_compilers_take_for_stds_is_refused() {
    let code = "#[macro_export] macro_rules! one { ($x:expr) => { 1 } } use crate::one as dbg;";
    let sandbox =
        workspace("2021", &[Library::new(code)], "#[macro_use] extern crate lib;", "dbg!(2)");
    sandbox.bundle("kattis").exits(2).says("has a private `dbg!`");
}

#[test]
fn a_macro_from_macro_use_is_not_ambiguous_beside_an_import_or_an_export() {
    let library = "#[macro_export] macro_rules! n { () => { 1 } }";
    let main = "#[macro_use] extern crate lib;
        #[macro_use] mod first { pub fn f() -> u8 { macro_rules! a { () => { n!() } } a!() } }
        mod same { use lib::n; pub fn f() -> u8 { macro_rules! b { () => { n!() } } b!() } }
        mod home { #[macro_export] macro_rules! n { () => { 2 } } }
        fn main() { println!(\"{} {} {}\", first::f(), same::f(), n!()) }";
    let sandbox = Sandbox::with_library(["2021"; 2], "", library, main);
    sandbox.bundle_prints("cses", "", "1 1 2");
}
