use crate::support::Sandbox;

/// Reads a count, and then n or a and b. It fails at 50, and says too much at 60.
const PROGRAM: &str = r#"fn main() {
    let lines: Vec<String> = std::io::stdin().lines().map(Result::unwrap).collect();
    let numbers: Vec<u64> = lines[1].split(' ').map(|x| x.parse().unwrap()).collect();
    match numbers[..] {
        [50] => panic!("too large"),
        [60] => println!("1 2"),
        [n] => println!("{}", if n % 3 == 0 { "Second win" } else { "First win" }),
        _ => println!("{}", numbers[0] % (numbers[1] + 1)),
    }
}"#;

#[test]
fn any_program_makes_the_table_outside_a_workspace() {
    let sandbox = Sandbox::empty();
    sandbox.write("slow.rs", PROGRAM);
    let guess = |args: &[&str]| sandbox.judge(&[&["guess", "--exe", "slow.rs"], args].concat());
    guess(&["--input", r"1\n{n}", "--range", "1..=40"])
        .exits(0)
        .says("held to 40 rows")
        .says(r#"if n % 3 != 0 { "First win" } else { "Second win" }"#);
    guess(&["--input", r"1\n{a} {b}", "--range", "0..14", "--range", "1..9"])
        .exits(0)
        .says("held to 112 rows")
        .says("a % (b + 1)");

    guess(&["--input", r"1\n{n}", "--range", "47..55", "--save", "rows"])
        .exits(2)
        .says("too large");
    assert_eq!(sandbox.read("rows"), "47 First win\n48 Second win\n49 First win\n");
    guess(&["--input", r"1\n{n}", "--range", "60..61"]).exits(2).says("a row needs one value");
}

#[test]
fn bad_requests_are_refused_before_anything_is_built() {
    let sandbox = Sandbox::empty();
    let guess = |args: &[&str]| sandbox.judge(&[&["guess", "--exe", "absent.rs"], args].concat());
    guess(&["--input", "{a}"]).exits(2).says("both {a} and {b}");
    guess(&["--input", "{n}", "--range", "5..5"]).exits(2).says("empty");
    guess(&["--input", "{n}", "--range", "100"]).exits(2).says("1..=200");
    guess(&["--input", "{n}", "--range", "0..9", "--range", "0..9"]).exits(2).says("more ranges");
    guess(&["--input", "{a} {b}", "--range", "0..=18446744073709551615"])
        .exits(2)
        .says("the most is");
    guess(&[]).exits(2).says("--input");
}

#[test]
fn a_problem_needs_a_brute_force_of_its_own() {
    let sandbox = Sandbox::workspace("[workspace]\nresolver = \"2\"\nmembers = []\n");
    sandbox.judge(&["new", "guessed_toy"]).exits(0);
    let guess = || sandbox.judge(&["guess", "guessed_toy", "--input", "{n}"]).exits(2);
    guess().says("still the template's toy");
    std::fs::remove_file(sandbox.path("guessed_toy/examples/guessed_toy_brute.rs")).unwrap();
    guess().says("has no brute force");
}

#[test]
fn lists_and_three_numbers_reach_the_program_as_the_template_says() {
    let sandbox = Sandbox::empty();
    let program = r#"fn main() {
        let lines: Vec<String> = std::io::stdin().lines().map(Result::unwrap).collect();
        let piles: Vec<u64> = lines[1].split(' ').map(|x| x.parse().unwrap()).collect();
        assert_eq!(lines[0], piles.len().to_string());
        println!("{}", if piles.iter().sum::<u64>() % 2 == 1 { "First" } else { "Second" });
    }"#;
    sandbox.write("sum.rs", program);
    let guess =
        |args: &[&str]| sandbox.judge(&[&["guess", "--exe=sum.rs", "--save=rows"], args].concat());
    let list = r"--input={len}\n{list}";
    let ran = guess(&[list, "--lists=40", "--len=1..=4"]).exits(0).says("fn guess(piles: &[u64])");
    ran.says("len 2: [1 1] [2 2] [1 3]").says("the order does not matter");
    assert_eq!(sandbox.read("rows").lines().count(), 40 + 36 + 27 + 16);
    guess(&[list, "--order=increasing", "--len=2..=3", "--range=1..=3"]).exits(1);
    assert_eq!(
        sandbox.read("rows"),
        "[1, 2] First\n[1, 3] Second\n[2, 3] First\n[1, 2, 3] Second\n"
    );
    guess(&[r"--input=3\n{a} {b} {c}", "--range=0..6"]).exits(0).says("(a: u64, b: u64, c: u64)");
    guess(&[list, "--len=30..=30"]).exits(2).says("raise --lists");
    guess(&["--input={len} {n}"]).exits(2).says("{list}");
}
