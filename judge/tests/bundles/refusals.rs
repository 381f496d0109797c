//! What is not bundled, and what is left behind then.

use crate::support::Sandbox;

const MAIN: &str = "fn main() { println!(\"{}\", lib::f()) }";

fn library(more: &str, code: &str) -> Sandbox {
    Sandbox::with_library(["2021"; 2], more, code, MAIN)
}

#[test]
fn a_procedural_macro_is_refused_by_name() {
    let code = "use proc_macro::TokenStream as T;\n#[proc_macro_derive(Magic)] pub fn magic(_: T) -> T { T::new() }";
    let sandbox = library("[lib]\nproc-macro = true", code);
    sandbox.write("src/main.rs", "use lib::Magic;\n#[derive(Magic)]\nstruct S;\nfn main() {}");
    sandbox.bundle("luogu").exits(2).says("main.rs:2: the procedural macro `Magic` of lib 0.1.0");
    sandbox.write("src/main.rs", "use lib::Magic;\nfn main() {}").bundle_prints("luogu", "", "");
}

#[test]
fn a_build_script_is_refused_only_if_it_is_needed() {
    let with_script = |code: &str| {
        let sandbox = library("", code);
        sandbox.write("lib/build.rs", "fn main() { println!(\"cargo:rustc-cfg=fast\") }");
        sandbox
    };
    for body in [
        "cfg!(fast)",
        "include!(concat!(env!(\"OUT_DIR\"), \"/x.rs\"))",
        "option_env!(\"X\").is_some()",
    ] {
        with_script(&format!("pub fn f() -> bool {{ {body} }}"))
            .bundle("luogu")
            .exits(2)
            .says("the build script of lib 0.1.0");
        with_script(&format!("pub fn f() -> u8 {{ 1 }} pub fn g() -> bool {{ {body} }}"))
            .bundle_prints("luogu", "", "1");
    }
}

#[test]
fn what_one_file_cannot_hold_is_refused_with_its_place() {
    for (code, reason) in [
        (
            "pub fn f() -> &'static str { env!(\"CARGO_MANIFEST_DIR\") }",
            "CARGO_MANIFEST_DIR is not set",
        ),
        (
            "pub fn f() -> &'static str { include_str!(\"absent\") }",
            "cannot follow this `include_str!`",
        ),
        ("mod absent;", "no file for `mod absent`"),
        ("pub fn f() -> u8 { \"", "cannot read this as Rust"),
        ("pub fn f() -> u8 { true }", "mismatched types"),
    ] {
        library("", &format!("\n{code}")).bundle("cses").exits(2).says("lib.rs:2").says(reason);
    }
    library("", "#[path = \"lib.rs\"] mod again;").bundle("cses").exits(2).says("contain itself");
}

#[test]
fn a_failure_leaves_no_file_to_submit() {
    let good = "pub fn f() -> u8 { 1 }";
    let huge = format!("pub fn f() -> &'static str {{ {:?} }}", "x".repeat(64_000));
    for (code, exit, reason) in [
        (&*huge, 2, "  lib 0.1.0"),
        ("pub fn f() -> u8 { 2 }", 1, "WA"),
        ("pub fn f(", 2, "lib.rs:1"),
    ] {
        let sandbox = library("", good);
        let bundle = || sandbox.judge(&["bundle", "--judge=codeforces", "-o", "out.rs"]);
        sandbox.case("testdata/app/1", "", "1");
        bundle().exits(0).says("out.rs: ");
        sandbox.write("lib/src/lib.rs", code);
        bundle().exits(exit).says(reason);
        assert!(!sandbox.path("out.rs").exists());
    }
}

#[test]
fn a_limit_that_is_only_reported_draws_a_warning() {
    let huge = format!("pub fn f() -> &'static str {{ {:?} }}", "x".repeat(50_000));
    library("", &huge).bundle("luogu").exits(0).says("luogu is reported to take 50000");
}

#[test]
fn no_verify_skips_the_cases_and_says_so() {
    let sandbox = library("", "pub fn f() -> u8 { 2 }");
    sandbox.case("testdata/app/1", "", "1");
    sandbox.judge(&["bundle", "--no-verify", "-o", "-"]).exits(0).says("not verified");
}

#[test]
fn bad_arguments_lose_nothing() {
    let sandbox = library("", "mod inner; pub use inner::f;");
    sandbox.write("lib/src/inner.rs", "pub fn f() -> u8 { 1 }").bundle("luogu").exits(0);
    let before = sandbox.snapshot();
    for path in ["src/main.rs", "lib/src/inner.rs", "Cargo.toml"] {
        sandbox.judge(&["bundle", "-o", path]).exits(2).says("this tool did not write it");
    }
    sandbox.judge(&["bundle", "-o", "src"]).exits(2).says("is a folder");
    sandbox.bundle("poj").exits(2).says("the judges are luogu, codeforces");
    sandbox
        .judge(&["bundle", "--rustc", "absent", "-o", "out.rs"])
        .exits(2)
        .says("cannot run absent");
    assert!(sandbox.snapshot() == before);
}
