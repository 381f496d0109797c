use crate::support::{program, project, Sandbox};
use std::{fs, process::Stdio};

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

#[test]
fn no_case_is_saved_from_the_templates_brute_force_or_generator() {
    let sandbox = Sandbox::workspace("[workspace]\nresolver = \"2\"");
    sandbox.judge(&["new", "toyed"]).exits(0);
    sandbox.write("toyed/src/main.rs", "fn main() { println!(\"First\") }");
    let brute = "toyed/examples/toyed_brute.rs";
    sandbox.write(brute, format!("// Later.\n{}", sandbox.read(brute)).replace('\n', "\r\n"));
    let before = sandbox.snapshot();
    sandbox.judge(&["stress"]).exits(2).says("the brute force is still the template's toy");
    assert!(sandbox.snapshot() == before);
    sandbox.write(brute, "fn main() { println!(\"Second\") }");
    let before = sandbox.snapshot();
    sandbox.judge(&["stress"]).exits(2).says("the generator is still the template's toy");
    assert!(sandbox.snapshot() == before);
    sandbox.write("toyed/examples/toyed_gen.rs", "fn main() { println!(\"7\") }");
    sandbox.judge(&["stress"]).exits(1).says("stress_1.in");
    assert_eq!(sandbox.read("testdata/toyed/stress_1.out"), "Second\n");
}

#[test]
fn seeds_fit_an_int_and_inputs_that_do_not_vary_are_reported() {
    let sandbox = Sandbox::package("seeded", "", "fn main() {}");
    let by_argument = "fn main() {
        println!(\"{}\", std::env::args().nth(1).unwrap().parse::<i32>().unwrap())
    }";
    sandbox.write("examples/seeded_gen.rs", by_argument);
    sandbox.write("examples/seeded_brute.rs", "fn main() {}");
    let args = ["stress", "--runs=30", "--seed=1"];
    assert_eq!(sandbox.judge(&args).exits(0).says("distinct inputs: 30").stderr, "");
    sandbox.write("examples/seeded_gen.rs", "fn main() { println!(\"7\") }");
    sandbox.judge(&args).exits(0).says("distinct inputs: 1").says("hardly vary");
}

#[test]
fn debug_finds_an_overflow() {
    let main = "fn main() { println!(\"{}\", (std::hint::black_box(255u8) + 1) / 2) }";
    let sandbox = Sandbox::package("wrapping", "", main);
    sandbox.write("examples/wrapping_gen.rs", "fn main() {}");
    sandbox.write("examples/wrapping_brute.rs", "fn main() { println!(\"0\") }");
    sandbox.judge(&["stress", "--runs=1"]).exits(0);
    sandbox.judge(&["stress", "--runs=1", "--debug"]).exits(1).says("add with overflow");
}

#[test]
fn cases_that_are_saved_at_once_are_each_whole() {
    let sandbox = Sandbox::package("crowded", "", "fn main() {}");
    let copy =
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
    sandbox.write("examples/crowded_gen.rs", copy).write("examples/crowded_brute.rs", copy);
    sandbox.write("testdata/crowded/stress_1.out", "mine");
    let judges = ["--seed=1", "--seed=2", "--seed=3"].map(|seed| {
        sandbox.judge_command(&["stress", seed]).stdout(Stdio::null()).spawn().unwrap()
    });
    assert_eq!(judges.map(|mut judge| judge.wait().unwrap().code()), [Some(1); 3]);
    let read = |name: String| sandbox.read(&format!("testdata/crowded/stress_{name}"));
    (2..=4).for_each(|n| assert_eq!(read(format!("{n}.in")), read(format!("{n}.out"))));
    assert_eq!(read("1.out".into()), "mine");
    assert_eq!(fs::read_dir(sandbox.path("testdata/crowded")).unwrap().count(), 7);
}
