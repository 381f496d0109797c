//! What `stress` and `guess` have found outlasts a failure, and replaces nothing of the user's.

use crate::support::{program, Sandbox};

#[test]
fn a_failing_input_is_saved_although_the_search_for_a_smaller_one_breaks() {
    let sandbox = Sandbox::package("brittle", "", "fn main() {}");
    let once = r#"fn main() {
        assert!(std::fs::create_dir("generated").is_ok(), "worn out");
        println!("12345");
    }"#;
    sandbox.write("examples/brittle_brute.rs", "fn main() { println!(\"1\") }");
    let once = once.replace("\"generated\"", &format!("{:?}", sandbox.path("generated")));
    sandbox.write("examples/brittle_gen.rs", once);
    sandbox.judge(&["stress"]).exits(2).says("worn out").says("stress_1.in");
    assert_eq!(sandbox.read("testdata/brittle/stress_1.in"), "12345\n");
}

#[test]
fn the_input_on_which_the_brute_force_crashes_is_kept() {
    let sandbox = Sandbox::package("crashing", "", "fn main() {}");
    sandbox.write("examples/crashing_gen.rs", "fn main() { println!(\"678\") }");
    sandbox.write("examples/crashing_brute.rs", "fn main() { panic!() }");
    let said = sandbox.judge(&["stress"]).exits(2).stderr;
    let kept = said.split("kept as ").nth(1).and_then(|rest| rest.split_inclusive(".in").next());
    assert_eq!(sandbox.read(kept.expect(&said)), "678\n");
}

#[test]
fn a_table_replaces_only_a_table_and_only_when_it_is_whole() {
    let (sandbox, actor) = (Sandbox::empty(), program("actor"));
    let guess = |input: &str, flags: &[&str]| {
        let args = ["guess", "--exe", &actor, "--range=1..=60", "--input", input];
        sandbox.judge(&[&args, flags].concat())
    };
    sandbox.write("mine.py", "mine").write("mine.svg", "mine");
    guess("say {n}", &["--save=mine.py"]).exits(2).says("did not write it");
    guess("say {n}", &["--plot=mine.svg"]).exits(2).says("did not write it");
    guess("say {n}", &["--save=mine.py/rows"]).exits(2).says("cannot write");
    assert_eq!([sandbox.read("mine.py"), sandbox.read("mine.svg")], ["mine", "mine"]);

    guess("say 1{n}", &["--save=rows"]);
    guess("say {n}", &["--save=rows"]).exits(0);
    let table = sandbox.read("rows");
    assert!(table.starts_with("1 1\n2 2\n"), "{table}");
    let fragile = "fn main() {
        let n: u8 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
        assert!(n < 3);
        println!(\"7\");
    }";
    let args = ["guess", "--exe=fragile.rs", "--input={n}", "--save=rows"];
    sandbox.write("fragile.rs", fragile).judge(&args).exits(2);
    assert_eq!([sandbox.read("rows"), sandbox.read("rows.partial")], [&*table, "1 7\n2 7\n"]);
}
