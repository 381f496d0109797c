//! Cargo's settings mean to a bundle what they mean to Cargo.

use crate::support::{manifest, Sandbox};

#[test]
fn no_profile_stops_a_file_that_uses_atcoders_crates() {
    let more =
        "[dependencies]\nitertools = '=0.14.0'\n[profile.release]\nlto = true\npanic = 'abort'";
    let main = "use itertools::Itertools;\nfn main() { println!(\"{}\", (1..3).join(\" \")) }";
    let sandbox = Sandbox::package("profiled", more, main);
    sandbox.case("testdata/profiled/1", "", "1 2");
    sandbox.judge(&["bundle", "--judge=atcoder", "-o", "-"]).exits(0).says("1 of 1 cases passed");
}

#[test]
fn features_are_chosen_by_flag_or_by_key() {
    let main = "fn main() { println!(\"{}\", cfg!(feature = \"local\")) }";
    let sandbox = Sandbox::package("featured", "[features]\ndefault = ['local']\nlocal = []", main);
    sandbox.case("testdata/featured/1", "", "false");
    let bundle = ["bundle", "--judge=cses", "-o", "-", "--no-default-features"];
    sandbox.judge(&bundle[..4]).exits(1);
    sandbox.judge(&bundle).exits(0);
    sandbox.write("testdata/featured/problem.toml", "no_default_features = true");
    sandbox.judge(&["check"]).exits(0);
    sandbox.judge(&["check", "--features=local"]).exits(1);
}

#[test]
fn a_lint_that_the_manifest_allows_is_allowed_in_the_file() {
    let more = "[lints.rust]\noverflowing_literals = 'allow'";
    let sandbox = Sandbox::workspace(&manifest("app", "2021", more));
    sandbox.write("src/main.rs", "fn main() { println!(\"{}\", 257u8) }");
    sandbox.bundle_prints("cses", "", "1");
}

#[test]
fn a_module_for_a_macro_takes_no_name_of_the_librarys() {
    let library = "pub mod dbg_macro {
        #[macro_export]
        macro_rules! dbg { ($x:expr) => { $x + 1 }; }
    }";
    let main = "#[allow(unused_imports)]\nuse lib::{dbg, dbg_macro};\n\
                fn main() { println!(\"{}\", dbg!(1)) }";
    Sandbox::with_library(["2021"; 2], "", library, main).bundle_prints("cses", "", "2");
}

#[test]
#[cfg(unix)]
fn code_for_unix_alone_draws_a_warning_for_codeforces() {
    let library = "use std::os::fd::AsRawFd;\npub fn fd() -> i32 { std::io::stdin().as_raw_fd() }";
    let sandbox = Sandbox::with_library(["2021"; 2], "", library, "fn main() { lib::fd(); }");
    sandbox.bundle("codeforces").exits(0).says("this needs Unix");
    assert!(!sandbox.bundle("cses").exits(0).stderr.contains("needs Unix"));
}
