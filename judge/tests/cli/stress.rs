use crate::support::{program, project, Sandbox};
use std::fs;

/// A copy of one of this project's problems, without the tests, which would need the judge built.
fn copy_of(name: &str) -> Sandbox {
    let read = |path: &str| fs::read_to_string(project().join(name).join(path)).unwrap();
    let common = project().join("common");
    let dependencies = format!(
        "[dependencies]\ncommon.path = {common:?}\nitertools = \"0.14\"\nproconio = \"0.5\"\nfastrand = \"2\""
    );
    let sandbox = Sandbox::package(name, &dependencies, &read("src/main.rs"));
    for role in ["gen", "brute"] {
        let path = format!("examples/{name}_{role}.rs");
        sandbox.write(&path, read(&path));
    }
    sandbox
}

#[test]
fn bash_and_nim_agree_with_their_brute_forces() {
    for name in ["bash_game", "nim_p2197"] {
        let sandbox = copy_of(name);
        sandbox.judge(&["stress", name, "--seed=1", "--runs=40"]).exits(0).says("40 runs agreed");
        assert!(!sandbox.path("testdata").exists());
    }
}

#[test]
fn wythoff_agrees_and_1_618_is_caught_and_saved() {
    let sandbox = copy_of("wythoff_game");
    sandbox.judge(&["stress", "--seed=1", "--runs=40"]).exits(0);

    sandbox.case("testdata/wythoff_game/stress_1", "2 1", "0");
    let wrong = program("wythoff_1618");
    let args = ["stress", "wythoff_game", "--exe", &wrong, "--runs", "500", "--seed", "1"];
    sandbox.judge(&args).exits(1).says("WA ").says("--runs 500 --seed 1").says("stress_2.in");
    assert_eq!(sandbox.read("testdata/wythoff_game/stress_1.in"), "2 1");
    sandbox.judge(&["check", "--exe", &wrong]).exits(1);
    sandbox.judge(&["check"]).exits(0).says("2 of 2");

    // The same seed finds the same input, which is not saved twice.
    sandbox.judge(&args).exits(1).says("stress_2.in");
}

#[test]
fn a_missing_or_broken_helper_is_not_the_solutions_fault() {
    let sandbox = Sandbox::package("helpless", "", "fn main() {}");
    sandbox.judge(&["stress"]).exits(2).says("add examples/helpless_gen.rs");
    sandbox.write("examples/helpless_gen.rs", "fn main() { println!(\"5\") }");
    sandbox.write("examples/helpless_brute.rs", "fn main() { panic!(\"too big\") }");
    sandbox.judge(&["stress"]).exits(2).says("the brute force failed").says("too big");
    sandbox.judge(&["stress", "--runs=0"]).exits(2);
}
