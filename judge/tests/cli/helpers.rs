//! A checker or an interactor gives a verdict only if it means one.

use crate::support::Sandbox;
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
        (print("score: 100", "score: 0"), "passes an empty output"),
        (print("", "答案错误"), "passes an empty output"),
        (print("Incorrect", "Incorrect"), "passes an empty output"),
        (picky, "prints \"False\""),
        (lemon.into(), "passes an empty output"),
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
fn a_checker_that_passes_everything_gives_no_verdict_unless_it_says_ok() {
    let sandbox = with_helper("");
    sandbox.write("cases/checker.rs", sandbox.read("helper.rs"));
    for flags in [&[][..], &["--checker=helper.rs"]] {
        check(&sandbox, flags).exits(2).says("passes an empty output").says("say `ok` on stderr");
    }
    // The answer itself needs no checker, also where it is empty.
    check(sandbox.case("cases/1", "say right", "right"), &[]).exits(0);
    check(sandbox.case("cases/1", "say", ""), &[]).exits(0);
    check(&with_helper("eprintln!(\"ok\")"), &["--checker=helper.rs"]).exits(0);
    let echo = with_checker("eprintln!(\"{}\", read(2))");
    check(echo.write("cases/1.in", "say ok"), &["--checker=helper.rs"]).exits(2);
}

#[test]
#[cfg(unix)]
fn the_exit_code_decides_and_a_quoted_output_has_no_say() {
    let sandbox = Sandbox::empty();
    // The solution prints the third field, with a slash for a line break; `%s` quotes that.
    for (code, message, output, status) in [
        (1, "Points 1 and 2 coincide", "", 1),
        (1, "points 1", "", 1),
        (1, "ok so far", "", 1),
        (1, "FAIL: 3 is no root", "", 1),
        (1, "wrong answer found %s", "Case 1/Points: 1", 1),
        (1, "found %s", "OK/FAIL", 1),
        (1, "found %s", "moves/  at 3: (1, 2)", 1),
        (0, "ok found %s", "1/wrong answer", 0),
        (0, "ok found %s", "ok/partially correct", 0),
        (0, "read %s\\nok", "1/FAIL", 0),
        (0, "points: 5\\nok fine", "", 0),
        (0, "ok so far\\npartially correct (0)", "", 1),
        (0, "wrong answer", "wrong answer", 1),
        (0, "points 0", "1", 2),
        (7, "points 0.5 found %s", "1/points 1", 1),
        (7, "points 1 found %s", "1/points 0", 0),
        (7, "found %s", "1/points 1", 1),
        (7, "points 1 and 2 differ\\npoints 0", "", 1),
    ] {
        sandbox
            .script("checker", &format!("printf '{message}' \"$(cat \"$2\")\" >&2; exit {code}"));
        sandbox.case("cases/1", &format!("say {output}"), "answer");
        let ran = check(&sandbox, &["--checker=./checker"]);
        assert_eq!(ran.code, Some(status), "{code} {message} {output}: {ran:?}");
    }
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
