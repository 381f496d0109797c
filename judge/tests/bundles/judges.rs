//! Bundles for the judges as they are: their `cfg`s, their crates and their systems.

use crate::oracle::same_as_cargo;
use crate::support::{bundle_for, manifest, Sandbox};

#[test]
fn fastout_ends_each_temporary_where_proconio_does() {
    let main = r#"#[proconio::fastout]
fn main() {
    let best = std::cell::RefCell::new(7);
    print!("{} ", best.borrow());
    println!();
    println!("{}", best.borrow())
}"#;
    let more = "[dependencies]\nproconio = { version = \"0.5\", features = [\"derive\"] }";
    same_as_cargo(&Sandbox::package("app", more, main), "codeforces", &["--no-verify"]);
}

#[test]
fn a_judges_own_cfg_stays_for_it_to_decide() {
    let main = "fn main() { println!(\"{}\", cfg!(atcoder)) }";
    let sandbox = Sandbox::package("app", "", main);
    assert!(sandbox.bundle_prints("atcoder", "", "true").starts_with(main));
    sandbox.bundle_prints("luogu", "", "false");
}

/// A package that depends on a stand-in for a crate of crates.io, which has `code`.
fn with_registry_crate(dependency: &str, release: [&str; 3], code: &str, main: &str) -> Sandbox {
    let [krate, version, more] = release;
    let config = "[source.crates-io]\nreplace-with = 'own'\n[source.own]\ndirectory = 'vendor'";
    let sandbox = Sandbox::empty();
    sandbox
        .write(
            "Cargo.toml",
            manifest("app", "2021", &format!("[dependencies]\n{krate} = {dependency}")),
        )
        .write("src/main.rs", main)
        .write(".cargo/config.toml", config)
        .write("vendor/own/Cargo.toml", manifest(krate, "2021", more).replace("0.1.0", version))
        .write("vendor/own/.cargo-checksum.json", r#"{"files": {}}"#)
        .write("vendor/own/src/lib.rs", code);
    sandbox
}

#[test]
fn a_procedural_macro_that_the_judge_has_stays_a_dependency() {
    let code = "use proc_macro::TokenStream as T;
#[proc_macro_attribute] pub fn memoise(_: T, item: T) -> T { item }";
    let main = "use memoise::memoise;\n#[memoise(n <= 9)] fn f() {}\nfn main() { f() }\n";
    let release = ["memoise", "0.3.2", "[lib]\nproc-macro = true"];
    let sandbox = with_registry_crate("'0.3'", release, code, main);
    assert!(bundle_for("atcoder", &sandbox).exits(0).stdout.starts_with(main));
    // A later release than the judge's will do if the manifest allows the judge's too.
    let release = ["memoise", "0.3.9", release[2]];
    let sandbox = with_registry_crate("'0.3'", release, code, main);
    bundle_for("atcoder", &sandbox).exits(0).says("warning: atcoder has memoise 0.3.2");
    let sandbox = with_registry_crate("'0.3.9'", release, code, main);
    bundle_for("atcoder", &sandbox).exits(2).says("the procedural macro `memoise`");
}

#[test]
fn a_crate_is_inlined_if_the_judge_lacks_a_feature_of_it() {
    let release =
        ["rand", "0.9.2", "[features]\ndefault = ['std']\nstd = ['alloc']\nalloc = []\nrare = []"];
    for (feature, inlined) in [("alloc", false), ("rare", true)] {
        let dependency = format!("{{ version = '0.9', features = ['{feature}'] }}");
        let sandbox =
            with_registry_crate(&dependency, release, "pub fn f() {}", "fn main() { rand::f() }");
        assert_eq!(bundle_for("atcoder", &sandbox).exits(0).stdout.contains("mod rand"), inlined);
    }
}

#[test]
fn a_build_script_may_ask_about_the_compiler() {
    let script = r#"fn main() {
    let rustc = std::env::var("RUSTC").unwrap();
    if std::process::Command::new(rustc).arg("-V").output().is_ok() { println!("cargo:rustc-cfg=modern") }
}"#;
    let library = "pub fn f() -> [bool; 2] { [cfg!(modern), cfg!(ancient)] }";
    let main = "fn main() { println!(\"{:?}\", lib::f()) }";
    let sandbox = Sandbox::with_library(["2021"; 2], "", library, main);
    sandbox.write("lib/build.rs", script);
    same_as_cargo(&sandbox, "kattis", &["--no-verify"]);
    sandbox.write("lib/build.rs", script.replace("-V", "TARGET"));
    sandbox.bundle("kattis").exits(2).says("the build script of lib 0.1.0");
}

#[test]
fn dependencies_are_those_of_the_judges_system() {
    let tables =
        "[target.'cfg(windows)'.dependencies]\nlib = { path = 'lib', features = ['there'] }
[target.'cfg(not(windows))'.dependencies]\nlib = { path = 'lib' }";
    let library = "pub const THERE: bool = cfg!(feature = \"there\");";
    let main = "fn main() { println!(\"{}\", lib::THERE) }";
    let sandbox = Sandbox::with_library(["2021"; 2], "[features]\nthere = []", library, main);
    sandbox.write("Cargo.toml", manifest("app", "2021", tables));
    sandbox.bundle_prints("codeforces", "", "true");
    sandbox.bundle_prints("kattis", "", "false");
}
