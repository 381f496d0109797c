//! Code of one edition for a judge of another: the same meaning, or a refusal.

use crate::oracle::{same_as_cargo, workspace, Library};
use crate::support::{manifest, Ran, Sandbox};

const LOUD: &str = "pub struct Loud(pub u8);
impl Drop for Loud { fn drop(&mut self) { print!(\"{}\", self.0) } }
impl Loud { pub fn get(&self) -> Option<u8> { None } }\n";

#[test]
fn old_code_keeps_its_meaning() {
    let library = r#"
pub fn kind() -> &'static str { [1u8].into_iter().map(|x| name(&x)).next().unwrap() }
pub fn name<T>(_: &T) -> &'static str { std::any::type_name::<T>() }
#[macro_export] macro_rules! kind { () => { [1u8].into_iter().map(|x| $crate::name(&x)).next().unwrap() }; }
pub static mut COUNT: u8 = 5;
"#;
    let main = r#"fn main() { let gen = lib::kind(); println!("{gen} {} {}", lib::kind!(), unsafe { &lib::COUNT }) }"#;
    for judge in ["codeforces", "luogu"] {
        Sandbox::with_library(["2021", "2018"], "", library, main).bundle_prints(
            judge,
            "",
            "&u8 &u8 5",
        );
    }
}

#[test]
fn edition_2015_paths_are_migrated() {
    let library = "mod a { pub trait T { fn n(&self) -> u8 { 1 } } impl T for u8 {} }\npub mod b { use a::T; pub fn f() -> u8 { let x: &T = &::c(); x.n() } }\nfn c() -> u8 { 0 }";
    Sandbox::with_library(
        ["2021", "2015"],
        "",
        library,
        "fn main() { println!(\"{}\", lib::b::f()) }",
    )
    .bundle_prints("luogu", "", "1");
}

#[test]
fn syntax_of_2015_alone_is_refused_with_its_edition() {
    let library = "\npub trait T { fn unnamed(&self, u8); }";
    let sandbox = Sandbox::with_library(
        ["2021", "2015"],
        "",
        library,
        "fn main() { let _: Option<&dyn lib::T> = None; }",
    );
    sandbox.bundle("cses").exits(2).says("edition 2015").says("lib.rs:2");
}

#[test]
fn a_registry_crate_may_trip_lints_that_are_errors_by_default() {
    let library = "#[allow(non_camel_case_types)] pub enum Letter { a, b }
pub fn wrapped() -> u8 { match Letter::b { a => 257 } }";
    let config = "[source.crates-io]\nreplace-with = 'own'\n[source.own]\ndirectory = 'vendor'";
    for edition in ["2018", "2021"] {
        let main = "fn main() { println!(\"{}\", lax::wrapped()) }";
        let sandbox = Sandbox::empty();
        sandbox
            .write("Cargo.toml", manifest("app", "2021", "[dependencies]\nlax = \"0.1\""))
            .write("src/main.rs", main)
            .write(".cargo/config.toml", config)
            .write("vendor/lax/Cargo.toml", manifest("lax", edition, ""))
            .write("vendor/lax/.cargo-checksum.json", r#"{"files": {}}"#)
            .write("vendor/lax/src/lib.rs", library)
            .bundle_prints("cses", "", "1");
    }
}

#[test]
fn if_let_keeps_its_drop_order() {
    let main =
        "fn main() { if let Some(_) = lib::Loud(1).get() {} else { print!(\"e\") }; println!(); }";
    Sandbox::with_library(["2021"; 2], "", LOUD, main).bundle_prints("luogu", "", "e1");
    let newer = Sandbox::with_library(["2024"; 2], "", LOUD, main);
    newer.bundle_prints("luogu", "", "1e");
    newer.bundle("cses").exits(2).says("edition 2021").says("main.rs:1");
}

#[test]
fn a_drop_order_that_would_change_is_refused_also_in_generic_code() {
    let concrete = "pub fn run<T>(_: impl Fn(u8) -> T) -> Option<u8> {\n let _local = Loud(1);\n Loud(2).get()\n}";
    let generic = "pub fn run<T>(make: impl Fn(u8) -> T) -> usize {\n let _local = make(1);\n size_of_val(&make(2))\n}";
    for function in [concrete, generic] {
        let sandbox = Sandbox::with_library(
            ["2021"; 2],
            "",
            &format!("{LOUD}{function}"),
            "fn main() { lib::run(lib::Loud); }",
        );
        sandbox.bundle_prints("codeforces", "", "12");
        sandbox.bundle("luogu").exits(2).says("edition 2024").says("lib.rs:6: relative drop order");
    }
}

#[test]
fn a_macro_still_takes_the_rule_that_it_took() {
    let library = "#[macro_export] macro_rules! which { ($e:expr) => { 1 }; (_) => { 2 }; }";
    Sandbox::with_library(
        ["2021"; 2],
        "",
        library,
        "fn main() { println!(\"{}\", lib::which!(_)) }",
    )
    .bundle_prints("luogu", "", "2");
}

#[test]
fn new_code_goes_back_if_it_means_the_same() {
    let sandbox = Sandbox::with_library(
        ["2024"; 2],
        "",
        "pub const N: u8 = 3;",
        "fn main() { println!(\"{}\", lib::N) }",
    );
    sandbox.bundle_prints("cses", "", "3");
    sandbox.write("src/main.rs", "fn main() {\n    if let Some(n) = Some(lib::N) && n > 0 {}\n}");
    sandbox.bundle("cses").exits(2).says("edition 2021").says("main.rs:2");
}

#[test]
fn a_judge_with_two_editions_gets_the_one_that_the_code_needs() {
    let value = "if let Some(n) = Some(lib::N) && n > 0 { n } else { 0 }";
    let library = Library::new("pub const N: u8 = 3;");
    same_as_cargo(&workspace("2024", &[library], "", value), "codeforces", &[])
        .says("submit it as Rust 2024");
    same_as_cargo(&workspace("2021", &[library], "", "lib::N"), "codeforces", &[])
        .says("submit it as Rust 2021");
    // This solution cannot go forward, and its library can go back.
    let newer = Library { edition: "2024", ..library };
    let value = "{ let n = { Loud(1).get() }.unwrap_or_else(|| { print!(\"e\"); lib::N }); n }";
    same_as_cargo(&workspace("2018", &[newer], LOUD, value), "codeforces", &[])
        .says("submit it as Rust 2021");
}

#[test]
fn a_change_that_has_no_lint_is_fixed_or_refused() {
    let memo = "{ let memo = std::cell::RefCell::new(vec![1]);
    let free = if let Some(_) = memo.borrow().get(1) { false } else { memo.try_borrow_mut().is_ok() };
    free }";
    same_as_cargo(&workspace("2021", &[], "", memo), "luogu", &["--no-verify"]);
    workspace("2024", &[], "", memo).bundle("cses").exits(2).says("main.rs:3: relative drop order");

    let tail = "[{ Loud(1).get() }, { print!(\"e\"); None }]";
    let boxed = "[{ let n = 1; (Box::new(Loud(n)) as Box<dyn Send>, None::<u8>).1 }, { print!(\"e\"); None }]";
    for value in [tail, boxed] {
        workspace("2021", &[], LOUD, value).bundle("luogu").exits(2).says("relative drop order");
    }
    let never = "{ fn name<T>(_: fn() -> T) -> &'static str { std::any::type_name::<T>() } name(|| panic!()) }";
    workspace("2021", &[], "", never).bundle("luogu").exits(2).says("type_name");
}

#[test]
#[cfg(unix)]
fn a_drop_that_moves_within_a_line_is_found_without_columns() {
    // For MSVC targets rustc writes none.
    let as_msvc = r#"rustc "$@" || exit
for word; do
    [ "$last" = --out-dir ] && find "$word" -name '*.ll' -exec sed -i.old 's/ column: [0-9]*,//' {} +
    last=$word
done; true"#;
    let items = format!("{LOUD}fn work() -> Option<u8> {{ print!(\"w\"); None }}");
    for (value, code) in [
        ("{ Loud(1).get() }.or(work())", 2),
        ("{ let k = Loud(2); let n = [{ Loud(1).get() }, k.get()]; k.get(); n }", 2),
        ("{ let n = Loud(1).get(); n.or(work()) }", 0),
    ] {
        let sandbox = workspace("2021", &[], &items, value);
        let mut command = sandbox.judge_command(&["bundle", "app", "--judge=luogu", "-o", "-"]);
        command.env("RUSTC", sandbox.script("as_msvc", as_msvc).path("as_msvc"));
        command.env_remove("CARGO_TARGET_DIR");
        let ran = Ran::from(command).exits(code);
        assert_eq!(ran.stderr.contains("relative drop order"), code == 2, "{value}");
    }
}

#[test]
fn two_functions_of_one_name_are_both_compared() {
    let moves = "{ fn f() -> Option<u8> { let _local = Loud(1); Loud(2).get() } f() }";
    let stays = "{ fn f() -> Option<u8> { None } f() }";
    for value in [format!("({moves},\n{stays})"), format!("({stays},\n{moves})")] {
        workspace("2021", &[], LOUD, &value).bundle("luogu").exits(2).says("relative drop order");
    }
}

#[test]
fn an_if_let_in_an_exported_macro_keeps_its_drop_order() {
    let code = format!(
        "{LOUD}#[macro_export] macro_rules! test {{ ($e:expr) => {{
    if let Some(_) = $e.get() {{ 0 }} else {{ print!(\"e\"); 1 }}
}}; }}"
    );
    let sandbox = workspace("2024", &[Library::new(&code)], "", "lib::test!(lib::Loud(1))");
    same_as_cargo(&sandbox, "luogu", &[]);
}

#[test]
fn temporaries_that_only_free_memory_may_be_dropped_at_any_moment() {
    let library = format!(
        "{LOUD}pub fn join<I: Iterator<Item = T> + Clone, T: ToString>(_: &Loud, items: &I) -> String {{
    let mut rest = items.clone();
    if let Some(head) = rest.next() {{ head.to_string() }} else {{ String::new() }}
}}"
    );
    let value =
        "({ String::new().len() } + 1, lib::join(&lib::Loud(1), &[String::new()].into_iter()))";
    let bundle =
        same_as_cargo(&workspace("2021", &[Library::new(&library)], "", value), "luogu", &[]);
    assert!(bundle.stdout.contains("if let") && !bundle.stderr.contains("warning"), "{bundle:?}");
}

#[test]
fn a_result_borrows_no_more_than_it_did() {
    let items = "fn map(v: &[u8], f: impl Fn(u8) -> u8) -> impl Iterator<Item = u8> { (0..v.len() as u8).map(f) }";
    let value = "{ let mut v = vec![1, 2]; for x in map(&v, |x| x) { v.push(x); } v }";
    same_as_cargo(&workspace("2021", &[], items, value), "luogu", &[]);
}

#[test]
fn a_macro_of_2021_serves_code_that_only_2024_has() {
    let library = Library::new(
        "#[macro_export] macro_rules! first { ($v:expr) => { $v.into_iter().next() } }",
    );
    let value = |list| {
        format!("if let Some(n) = lib::first!({list}) && true {{ size_of_val(&n) }} else {{ 0 }}")
    };
    same_as_cargo(&workspace("2024", &[library], "", &value("vec![1u8]")), "luogu", &[]);
    let code =
        "#[macro_export] macro_rules! seen { () => {{ static mut N: u8 = 3; *unsafe { &N } }} }";
    let chain = "if let 3 = lib::seen!() && true { 1 } else { 0 }";
    same_as_cargo(&workspace("2024", &[Library::new(code)], "", chain), "luogu", &[]);
    let boxed = workspace("2024", &[library], "", &value("vec![1u8].into_boxed_slice()"));
    boxed.bundle("luogu").exits(2).says("this macro may change its meaning");
}

#[test]
fn a_fix_that_suits_only_one_call_of_a_macro_is_refused() {
    let code = format!(
        "{LOUD}#[macro_export] macro_rules! take {{ ($p:ident) => {{ (|| {{ let _first = $p.0; }})() }}; }}
#[macro_export] macro_rules! size {{ ($a:expr) => {{ $a.into_iter().map(|x| size_of_val(&x)).next() }}; }}"
    );
    let old = [Library { edition: "2018", ..Library::new(&code) }];
    same_as_cargo(&workspace("2021", &old, "", "lib::size!([1u8])"), "cses", &[]);
    for value in [
        "{ let p = (lib::Loud(1), lib::Loud(2)); lib::take!(p); print!(\"e\") }",
        "(lib::size!([1u8]), lib::size!(vec![1u8]))",
    ] {
        workspace("2021", &old, "", value).bundle("cses").exits(2).says("cannot be moved safely");
    }
}

#[test]
fn code_that_the_later_edition_rejects_is_refused_also_unverified() {
    let sandbox =
        workspace("2021", &[], "", "{ let n = { String::from(\"ab\").as_str() }.len(); n }");
    let refused = sandbox.judge(&["bundle", "--judge", "luogu", "--no-verify", "-o", "-"]).exits(2);
    refused.says("edition 2024").says("main.rs:2").says("bind the temporary with `let`");
}
