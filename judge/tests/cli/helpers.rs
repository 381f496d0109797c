//! A checker or an interactor gives a verdict only if it means one.

use crate::support::{manifest, Sandbox};
use crate::verdicts::check;

/// One case that the solution gets wrong, and `helper.rs` with this `main`.
fn with_helper(main: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.case("cases/1", "say wrong", "right");
    sandbox.write("helper.rs", format!("fn main() {{ {main} }}"));
    sandbox
}

#[test]
fn a_crash_or_another_protocol_is_no_verdict() {
    let traceback = r#"eprintln!("Traceback:\n  File \"c.py\", line 1, in <module>\nNameError");"#;
    for (main, reason) in [
        (format!("{traceback} std::process::exit(1)"), "itself failed"),
        ("println!(\"0\")".into(), "gives a score"),
        ("std::process::exit(42)".into(), "Kattis"),
        ("std::process::exit(43)".into(), "Kattis"),
    ] {
        check(&with_helper(&main), &["--checker=helper.rs"]).exits(2).says(reason);
    }
}

/// A checker that does `then` with `right`, which says whether the output is the answer in any case.
fn with_checker(then: &str) -> Sandbox {
    with_helper(&format!(
        "let args: Vec<String> = std::env::args().collect();
        let read = |at: usize| std::fs::read_to_string(&args[at]).unwrap().trim().to_lowercase();
        let right = read(2) == read(3);
        {then}"
    ))
}

#[test]
fn a_verdict_that_is_not_in_the_exit_code_is_no_pass_in_any_words() {
    let print =
        |good, bad| format!("println!(\"{{}}\", if right {{ {good:?} }} else {{ {bad:?} }});");
    let picky = format!("assert!(!read(2).is_empty()); {}", print("True", "False"));
    let lemon = "if let Some(file) = args.get(5) {
        std::fs::write(file, if right { &args[4] } else { \"0\" }).unwrap()
    }";
    for (then, reason) in [
        (print("score: 100", "score: 0"), "prints \"score: 0\""),
        (print("", "答案错误"), "答案错误"),
        (print("Incorrect", "Incorrect"), "Incorrect"),
        (picky, "prints \"False\""),
        (lemon.into(), "Lemon"),
    ] {
        check(&with_checker(&then), &["--checker=helper.rs"]).exits(2).says(reason);
    }
    let capitals = with_checker("if !right { eprintln!(\"Wrong Answer\") }");
    check(&capitals, &["--checker=helper.rs"]).exits(1).says("WA ");
}

#[test]
fn a_checker_that_rejects_by_its_exit_code_may_print_anything() {
    let chatty = "println!(\"no fault in {:?}\", std::fs::read(&args[2]));
        std::process::exit(!right as i32)";
    let sandbox = with_checker(chatty);
    check(&sandbox, &["--checker=helper.rs"]).exits(1).says("WA ");
    check(sandbox.write("cases/1.in", "say RIGHT"), &["--checker=helper.rs"]).exits(0);
}

#[test]
fn a_checker_that_passes_everything_in_silence_must_be_asked_for() {
    let sandbox = with_helper("");
    sandbox.write("cases/checker.rs", sandbox.read("helper.rs"));
    check(&sandbox, &[]).exits(2).says("even on an empty output");
    check(&sandbox, &["--checker=helper.rs"]).exits(0);
    check(&sandbox, &["--checker=cases/checker.rs"]).exits(0);
}

#[test]
fn a_chosen_checker_that_passes_everything_draws_one_warning() {
    let warnings = |sandbox: Sandbox| {
        sandbox.case("cases/1", "say RIGHT", "right").case("cases/2", "say LEFT", "left");
        let ran = check(&sandbox, &["--checker=helper.rs"]).exits(0);
        ran.stderr.matches("may check nothing").count()
    };
    assert_eq!(warnings(with_helper("")), 1);
    assert_eq!(warnings(with_helper("eprintln!(\"ok\")")), 0);
    assert_eq!(warnings(with_checker("std::process::exit(!right as i32)")), 0);
}

#[test]
fn every_checker_that_passes_everything_is_named() {
    let sandbox = Sandbox::workspace("[workspace]\nmembers = [\"lax_*\"]\nresolver = \"2\"");
    for name in ["lax_one", "lax_two"] {
        sandbox
            .write(&format!("{name}/Cargo.toml"), manifest(name, "2021", ""))
            .write(&format!("{name}/src/main.rs"), "fn main() {}")
            .write(&format!("testdata/{name}/problem.toml"), "checker = \"lax.rs\"")
            .write(&format!("testdata/{name}/lax.rs"), "fn main() {}")
            .case(&format!("testdata/{name}/1"), "", "right");
    }
    let ran = sandbox.judge(&["check"]).exits(0);
    let warnings = Vec::from_iter(ran.stderr.lines().filter(|it| it.contains("may check nothing")));
    assert_eq!(warnings.len(), 2, "{}", ran.stderr);
    assert!(warnings[0].contains("lax_one") && warnings[1].contains("lax_two"), "{warnings:?}");
}

#[test]
fn replies_that_are_left_in_tout_do_not_pass_unread() {
    let sandbox = with_helper(
        r#"println!("say 5");
        let reply = std::io::stdin().lines().next().unwrap().unwrap();
        std::fs::write(std::env::args().nth(2).unwrap(), reply).unwrap();"#,
    );
    check(&sandbox, &["--interactor=helper.rs"]).exits(2).says("TOUT");
    check(&sandbox, &["--interactor=helper.rs", "--compare=tokens"]).exits(1).says("WA ");
    check(sandbox.write("cases/1.out", "5"), &["--interactor=helper.rs"]).exits(0);
}

#[test]
fn full_marks_are_the_judges_own() {
    let sandbox = with_helper("eprintln!(\"points 100\"); std::process::exit(7)");
    check(&sandbox, &["--checker=helper.rs", "--judge=loj"]).exits(0);
    check(&sandbox, &["--checker=helper.rs", "--judge=luogu"]).exits(1).says("partial score");
}

#[test]
fn a_checker_among_the_cases_is_used_or_named() {
    let sandbox = with_helper("eprintln!(\"ok\")");
    sandbox.write("cases/checker.rs", sandbox.read("helper.rs"));
    check(&sandbox, &[]).exits(0).says("the checker is cases");
    check(&sandbox, &["--compare=lines"]).exits(1).says("checker.rs is not run");
}
