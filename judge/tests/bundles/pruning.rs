//! What pruning must keep although no path names it. Where `holds` passes, no repair was needed.

use crate::oracle::{holds, same_as_cargo, workspace, Library};
use crate::support::bundle_for;

#[test]
fn a_metavariable_may_be_named_like_a_keyword() {
    let library = "pub struct Ring<const M: u8>;
impl<const M: u8> Ring<M> { pub fn wrap(x: u8) -> u8 { x % M } }
macro_rules! ring { ($type:ident, $mod:literal, $use:ident) => {
    pub type $type = Ring<$mod>; pub const $use: u8 = $mod;
}; }
ring!(Seven, 7, N);";
    holds(&[Library::new(library)], "", "(lib::Seven::wrap(23), lib::N)");
}

#[test]
fn a_name_is_the_same_in_either_unicode_form() {
    let library = "pub fn caf\u{e9}() -> u8 { 1 } pub const E\u{301}: u8 = 2;";
    holds(&[Library::new(library)], "", "(lib::cafe\u{301}(), lib::\u{c9})");
}

#[test]
fn a_macro_keeps_the_rule_that_rustc_takes() {
    let library = "#[macro_export] macro_rules! which {
    (< =) => { 1 }; (<=) => { 2 }; (& &) => { 3 }; (&&) => { 4 }; (pass $t:tt) => { which!(&$t) };
}";
    holds(&[Library::new(library)], "use lib::which;", "(which!(<=), which!(&&), which!(pass &))");
    let code = "#[macro_export] macro_rules! which { ($p:pat) => { 1 }; ($($t:tt)*) => { 2 }; }";
    holds(&[Library { edition: "2018", ..Library::new(code) }], "", "lib::which!(1 | 2)");
}

#[test]
fn a_path_in_an_import_list_may_start_at_the_root() {
    let base = Library::named("base", "pub fn one() -> u8 { 1 } pub fn idle() {}");
    let library = Library::new("pub use {::base::{self as below, idle}, ::std::cmp::max};");
    let bundle = holds(&[base, library], "use lib::*;", "max(below::one(), 0)");
    assert!(!bundle.contains("idle"), "{bundle}");
}

#[test]
fn an_impl_may_be_what_chooses_a_types_argument() {
    let library = "pub struct Shelf<T>(pub Vec<T>);
pub struct Jar; pub struct Tin; pub struct Cup; pub struct Idle;
impl Shelf<Jar> { pub fn of_jars() -> Self { Self(vec![Jar]) } }
type Tins = Shelf<Tin>;
impl Tins { pub fn of_tins() -> Self { Self(vec![Tin, Tin]) } }
impl Default for Shelf<Cup> { fn default() -> Self { Self(vec![Cup, Cup, Cup]) } }
impl Shelf<Idle> { pub fn idle() {} }";
    let value = "(Shelf::of_jars().0.len(), Shelf::of_tins().0.len(), Shelf::default().0.len())";
    let bundle = holds(&[Library::new(library)], "use lib::Shelf;", value);
    assert!(!bundle.contains("Idle"), "{bundle}");
}

#[test]
fn a_method_that_only_a_macro_of_std_calls_is_kept() {
    let library = "pub struct Pen(pub String);
impl Pen { pub fn write_fmt(&mut self, text: std::fmt::Arguments) { self.0 += &text.to_string() } }";
    let value = "{ let mut pen = lib::Pen(String::new()); writeln!(pen, \"{:.1}\", 0.5); pen.0 }";
    holds(&[Library::new(library)], "", value);
    let items = "struct S; impl std::fmt::Debug for S {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { write!(f, \"s\") }
}";
    let bundle = holds(&[Library::new(library)], items, "(S, lib::Pen(String::new()).0)");
    assert!(!bundle.contains("write_fmt"), "{bundle}");
}

#[test]
fn an_impl_inside_an_unused_item_still_counts() {
    let library = r#"pub struct A; pub struct B; pub struct C; pub struct D; pub struct E; pub struct Host;
pub mod far { pub struct F; }
pub struct F;
macro_rules! loud { ($t:ty) => { impl Drop for $t { fn drop(&mut self) { print!("{} ", stringify!($t)) } } }; }
macro_rules! pass { ($t:ty) => { loud!($t); }; }
pub fn beside_a_type() { struct Local; impl Drop for A { fn drop(&mut self) { print!("A ") } } }
const NAMED: () = { impl Drop for B { fn drop(&mut self) { print!("B ") } } };
static DEEP: fn() = || { if false { impl Drop for C { fn drop(&mut self) { print!("C ") } } } };
impl Host { pub fn method() { impl Drop for D { fn drop(&mut self) { print!("D ") } } } }
pub fn by_macro() { pass!(E); }
pub fn by_import() { use far::F; loud!(F); }
pub fn idle() { struct A; loud!(A); }"#;
    let value = "drop((A, B, C, D, E, far::F))";
    let bundle = holds(&[Library::new(library)], "use lib::*;", value);
    assert!(!bundle.contains("idle"), "{bundle}");
}

#[test]
fn a_macro_may_name_a_crate_or_export_a_macro() {
    let gears = Library::named("gears", "pub const TEETH: u8 = 7; pub fn idle() {}");
    let spare = Library::named("spare", "pub const TEETH: u8 = 0;");
    let library = "macro_rules! forward { () => {}; ($name:ident $($rest:tt)*) => {
    #[doc(inline)] pub use $name::{self}; forward!($($rest)*);
}; }
forward!(gears spare);
macro_rules! define { ($name:ident, $value:expr) => {
    #[macro_export] macro_rules! $name { () => { 2 * $value + $crate::gears::TEETH }; }
}; }
define!(sum, 1 + 2);";
    let bundle = holds(&[gears, spare, Library::new(library)], "", "lib::sum!()");
    assert!(!bundle.contains("idle") && !bundle.contains("mod spare"), "{bundle}");
}

#[test]
fn a_crate_that_cannot_be_read_matters_only_if_it_is_used() {
    let old = Library { edition: "2015", ..Library::new("pub trait T { fn f(u32); }") };
    holds(&[old], "", "{ let lib = 3; std::cmp::max(lib, 1) }");
}

#[test]
fn what_rustc_misses_is_put_back() {
    // Only the single impl says that `pick` gives a `Hidden`, which no code names.
    let library = "pub struct Picker; pub trait Pick<T> { fn pick(&self) -> Option<T> { None } }
#[derive(Debug)] pub struct Hidden;
impl Pick<Hidden> for Picker {}
pub fn idle() {}";
    let sandbox = workspace("2021", &[Library::new(library)], "use lib::*;", "Picker.pick()");
    let bundle = same_as_cargo(&sandbox, "kattis", &[]).stdout;
    assert!(!bundle.contains("idle"), "{bundle}");
}

#[test]
fn the_code_is_blamed_only_if_cargo_rejects_it_too() {
    let library = Library::new("pub fn f() -> u8 { 1 }");
    let broken = workspace("2021", &[library], "", "lib::g()");
    bundle_for("kattis", &broken).exits(2).says("app does not compile").says("main.rs:2");
    // A macro that a function exports would be exported from the whole file.
    let library =
        Library::new("pub fn f() -> u8 { #[macro_export] macro_rules! one { () => { 1 } } 0 }");
    let items = "#[macro_export] macro_rules! one { () => { 2 } }";
    let beyond = workspace("2021", &[library], items, "(lib::f(), one!())");
    bundle_for("kattis", &beyond).exits(2).says("a limit of the bundler, not a fault in your code");
}

#[test]
fn a_macro_keeps_the_warnings_that_it_allows() {
    let library =
        "#[macro_export] macro_rules! one { () => {{ #[allow(unused)] let idle = 0; 1 }} }";
    holds(&[Library::new(library)], "#![deny(unused_variables)]", "lib::one!()");
}

#[test]
fn a_crate_that_cannot_be_bundled_may_still_be_imported() {
    let dice = Library::named(
        "dice",
        "pub trait Roll { fn map(&self, _: u8) -> u8 { seed::SEED } } pub struct Die; pub fn roll() { Die.map(0); }
         impl Roll for Die {} pub mod prelude { pub use crate::{Die, Roll}; }
         pub mod cube { pub const SIDES: u8 = 6; }",
    );
    let seed = Library::named("seed", "include!(concat!(env!(\"OUT_DIR\"), \"/seed.rs\"));");
    let script = r#"fn main() {
        std::fs::write(std::env::var("OUT_DIR").unwrap() + "/seed.rs", "pub const SEED: u8 = 4;").unwrap()
    }"#;
    let bundle = |imports: &str, value: &str| {
        let sandbox = workspace("2021", &[seed, dice], imports, value);
        sandbox.write("seed/build.rs", script);
        sandbox
    };
    let imports =
        "#[allow(unused)]\nuse dice::{cube::SIDES, prelude::*, roll};\nuse std::io::Read;";
    let items =
        format!("{imports}\nfn f() -> Option<u8> {{ use dice::Roll; Some(SIDES).map(|n| n + 1) }}");
    let sandbox = bundle(&items, "(f(), cfg!(ONLINE_JUDGE), option_env!(\"ONLINE_JUDGE\"))");
    let text = same_as_cargo(&sandbox, "kattis", &[]).stdout;
    assert!(text.contains("use dice::cube::SIDES;\nfn f()") && !text.contains("Roll"), "{text}");
    let used = bundle(imports, "{ #[cfg(debug_assertions)] roll(); }");
    bundle_for("kattis", &used).exits(2).says("build script");
}
