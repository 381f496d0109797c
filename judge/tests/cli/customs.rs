//! Judging as each online judge does: its build, stack, comparison and files.

use crate::support::{manifest, Ran, Sandbox};
use crate::verdicts::act;

#[test]
fn the_build_has_the_judges_cfgs_and_variables_in_libraries_too() {
    let main = r#"fn main() {
        let (built, run) = (option_env!("ONLINE_JUDGE"), std::env::var("ONLINE_JUDGE").ok());
        println!("{:?} {built:?} {run:?}", cfg_lib::SEEN);
    }"#;
    let sandbox = Sandbox::package("cfg_app", "[dependencies]\ncfg_lib.path = \"lib\"", main);
    sandbox.write("lib/Cargo.toml", manifest("cfg_lib", "2021", ""));
    let seen = "pub const SEEN: [bool; 3] = [cfg!(ONLINE_JUDGE), cfg!(atcoder), cfg!(mine)];";
    sandbox.write("lib/src/lib.rs", seen);
    let prints = |judge: &str, variables: &[(&str, &str)], answer: &str| {
        sandbox.case("testdata/cfg_app/1", "", answer);
        let mut command = sandbox.judge_command(&["check", "--judge", judge]);
        for name in ["RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS", "ONLINE_JUDGE"] {
            command.env_remove(name);
        }
        command.envs(variables.iter().copied());
        Ran::from(command).exits(0);
    };
    prints("luogu", &[], r#"[false, false, false] Some("luogu") Some("luogu")"#);
    prints("cses", &[], "[false, false, false] None None");
    prints("atcoder", &[], "[false, true, false] None None");

    // The user's own flags stay, wherever they are set.
    let both = "[true, false, true] None None";
    prints("codeforces", &[("RUSTFLAGS", "--cfg mine")], both);
    for config in
        ["build.rustflags = '--cfg mine'", "target.'cfg(all())'.rustflags = ['--cfg=mine']"]
    {
        sandbox.write(".cargo/config.toml", config);
        prints("codeforces", &[], both);
    }
}

#[test]
fn debug_turns_on_overflow_checks_and_assertions() {
    let main = r#"fn main() {
        let n: u8 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
        debug_assert!(n > 0, "no stones");
        println!("{}", n * 2);
    }"#;
    let sandbox = Sandbox::package("checked", "", main);
    sandbox.case("testdata/checked/1", "0", "0").case("testdata/checked/2", "128", "0");
    for exe in [&[][..], &["--exe=copy.rs"]] {
        sandbox.write("copy.rs", main);
        let ran = sandbox.judge(&[&["check", "--debug"], exe].concat());
        ran.exits(1).says("no stones").says("multiply with overflow");
        sandbox.judge(&[&["check"], exe].concat()).exits(0);
    }
}

#[test]
#[cfg(not(target_os = "macos"))] // which allows 64 MB at most
fn the_stack_is_the_judges() {
    let recurse = |mb: u32, flag| act(&format!("recurse {mb}"), "0", &[flag, "--time-limit=60"]);
    recurse(200, "--judge=codeforces").exits(0);
    recurse(300, "--judge=codeforces").exits(1).says("RE ");
    recurse(300, "--judge=atcoder").exits(0);
    recurse(4, "--stack-limit=2").exits(1).says("RE ");
}

#[test]
fn each_judge_and_each_kind_of_error_compares_in_its_own_way() {
    for (printed, answer, flags, code) in [
        ("Yes/1", "YES 1", "--judge=kattis", 0),
        ("Yes/1", "YES 1", "--judge=kattis --ignore-case=false", 1),
        ("Yes", "YES", "--judge=kattis --compare=tokens", 1),
        ("yes 1000000007", "YES 1000000008", "--judge=kattis --tolerance=1e-6", 0),
        ("1000000007", "1000000008", "--judge=kattis", 1),
        ("Yes\t/1", "YES\n1", "--judge=loj", 0),
        ("Yes 1", "YES\n1", "--judge=loj", 1),
        ("Yes", "YES", "--judge=dmoj", 1),
        (" 1  2//3", "1 2\n3", "--judge=dmoj", 0),
        ("1 2 3", "1 2\n3", "--judge=dmoj", 1),
        ("1000.5", "1000.0", "--absolute-error=0.001", 1),
        ("1000.5", "1000.0", "--relative-error=0.001", 0),
        ("0.0015", "0.001", "--relative-error=0.001", 1),
        ("0.0015", "0.001", "--absolute-error=0.001", 0),
        ("Yes", "YES", "--judge=yukicoder --ignore-case", 0),
        ("Yes 0.5", "YES 0.50", "--compare=float --ignore-case", 0),
    ] {
        act(&format!("say {printed}"), answer, &flags.split(' ').collect::<Vec<_>>()).exits(code);
    }
}

#[test]
fn a_tolerance_of_one_or_more_draws_a_warning() {
    act("say 3.5", "1.5", &["--tolerance=6"]).exits(0).says("warning").says("1e-6");
    assert_eq!(act("say 1.5", "1.5", &["--tolerance=0.5"]).exits(0).stderr, "");
}

#[test]
fn named_files_take_the_place_of_the_streams() {
    let main = r#"fn main() {
        let text = std::fs::read_to_string("game.in").unwrap();
        println!("noise{}", std::io::stdin().lines().count());
        if text != "skip" {
            std::fs::write("game.out", text).unwrap();
        }
    }"#;
    let sandbox = Sandbox::package("filed", "", main);
    sandbox
        .write("testdata/filed/problem.toml", "input_file = 'game.in'\noutput_file = 'game.out'");
    sandbox.case("testdata/filed/1", "5", "5");
    sandbox.judge(&["bundle"]).exits(0);
    sandbox.judge(&["run", "filed", "1"]).exits(0).says("noise0\n5");
    // What the case before has written does not count.
    sandbox.case("testdata/filed/2", "skip", "5");
    sandbox.judge(&["check"]).exits(1).says("1 of 2").says("it wrote no file game.out");
    assert!(!sandbox.path("game.in").exists() && !sandbox.path("game.out").exists());
    sandbox.judge(&["check", "--output-file=../x"]).exits(2).says("without a folder");
}
