//! A live round's short cuts: ids and addresses, short names, T cases, inputs at the limits.

use crate::freshness::put_old;
use crate::support::{manifest, project, Ran, Sandbox};

#[test]
fn an_id_or_an_address_names_the_crate_and_sets_its_judge() {
    let sandbox = Sandbox::workspace("[workspace]\nresolver = \"2\"");
    for (typed, name, judge, url) in [
        ("P2148", "luogu_p2148", "luogu", "luogu.com.cn/problem/P2148"),
        ("1194D", "codeforces_1194_d", "codeforces", "contest/1194/problem/D"),
        ("abc354_e", "abc354_e", "atcoder", "abc354/tasks/abc354_e"),
        ("https://cses.fi/problemset/task/1729", "cses_1729", "cses", "task/1729"),
        ("1730 --judge=cses", "cses_1730", "cses", "task/1730"),
        ("stones --judge=qoj", "stones", "qoj", ""),
        ("p1001 --judge=cses", "p1001", "cses", ""),
    ] {
        sandbox.judge(&Vec::from_iter(["new"].into_iter().chain(typed.split(' ')))).exits(0);
        let settings = sandbox.read(&format!("testdata/{name}/problem.toml"));
        assert!(settings.contains(&format!("judge = {judge:?}")), "{settings}");
        assert_eq!(
            settings.contains(&format!("{url}\"\njudge")) && settings.contains("url"),
            !url.is_empty()
        );
    }
    assert!(sandbox.read("luogu_p2148/Cargo.toml").contains("edition = \"2024\""));
    sandbox.judge(&["new", "1194d", "--checker"]).exits(0).says("codeforces_1194_d_checker.rs");
    let before = sandbox.snapshot();
    for (typed, reason) in [("P2148", "is taken"), ("1729", "--judge")] {
        sandbox.judge(&["new", typed]).exits(2).says(reason);
    }
    sandbox.judge(&["new", "x", "--judge=nowhere"]).exits(2).says("unknown judge");
    assert!(sandbox.snapshot() == before);
}

#[test]
fn the_end_of_a_name_is_enough_where_it_fits_one_problem() {
    let sandbox = Sandbox::workspace(&manifest("ends", "2021", ""));
    for name in ["cf_1966_a", "cf_1966_c", "cf_1194_c", "abc", "nim", "big_nim"] {
        sandbox.write(&format!("src/bin/{name}.rs"), format!("fn main() {{ println!({name:?}) }}"));
        sandbox.case(&format!("testdata/{name}/a"), "", name);
    }
    for (end, name) in [("a", "cf_1966_a"), ("1966C", "cf_1966_c"), ("1194_c", "cf_1194_c")] {
        sandbox.judge(&["check", end]).exits(0).says(&format!("{end} is {name}")).says("1 of 1");
    }
    assert_eq!(sandbox.judge(&["run", "nim", "a"]).exits(0).stdout, "nim\n");
    sandbox.judge(&["check", "c"]).exits(2).says("any of cf_1194_c, cf_1966_c\n");
    sandbox.judge(&["check", "66_a"]).exits(2).says("unknown problem");

    // In a problem's folder, its case comes before another problem's short name.
    let mut command = sandbox.judge_command(&["run", "a"]);
    assert_eq!(
        command.current_dir(sandbox.path("testdata/abc")).output().unwrap().stdout,
        b"abc\n"
    );
}

/// The problems that `check` chooses from `folder`.
fn chosen(sandbox: &Sandbox, folder: &str, names: &[&str]) -> Ran {
    let mut command = sandbox.judge_command(&[&["check", "--json"], names].concat());
    command.current_dir(sandbox.path(folder));
    command.into()
}

#[test]
fn of_several_problems_it_is_the_one_here_or_else_the_one_just_edited() {
    let sandbox = Sandbox::workspace(&manifest("weeks", "2021", ""));
    for name in ["last_c", "next_c"] {
        put_old(&sandbox, &format!("src/bin/{name}/main.rs"), "fn main() {}");
        sandbox.case(&format!("testdata/{name}/1"), "", "");
    }
    chosen(&sandbox, "", &["c"]).exits(2).says("any of last_c, next_c");
    sandbox.write("src/bin/next_c/solve.rs", "");
    let ran = chosen(&sandbox, "", &["c"]).says("c is next_c, the only one that was edited");
    assert_eq!(ran.field("problem"), ["next_c"]);
    for names in [&[][..], &["c"]] {
        assert_eq!(chosen(&sandbox, "src/bin/last_c", names).field("problem"), ["last_c"]);
    }

    sandbox.judge(&["new", "c", "--checker"]).exits(0).says("next_c_checker.rs");
    sandbox.write("src/bin/last_c/main.rs", "fn main() {}");
    sandbox.judge(&["new", "c", "--interactor"]).exits(2).says("any of last_c, next_c");
    assert!(!sandbox.path("c").exists());
}

#[test]
fn only_the_shipped_examples_have_no_short_names() {
    let ours = project().join("Cargo.toml");
    let args = ["check", "abc278f", "--manifest-path", ours.to_str().unwrap()];
    Sandbox::empty().judge(&args).exits(2).says("unknown problem");
    let sandbox = Sandbox::package("samples", "", "fn main() {}");
    sandbox.write("examples/own_f.rs", "fn main() {}").case("testdata/own_f/1", "", "");
    sandbox.judge(&["check", "f"]).exits(0).says("f is own_f");
}

#[test]
fn the_templates_for_t_cases_fit_each_other_and_scale_to_the_limits() {
    let sandbox = Sandbox::workspace("[workspace]\nresolver = \"2\"");
    sandbox.judge(&["new", "many", "--multi"]).exits(0);
    assert_eq!(sandbox.read("testdata/many/sample.out").lines().count(), 2);
    sandbox.judge(&["check"]).exits(0);
    sandbox.judge(&["stress", "--runs=20"]).exits(0).says("still the template's toy");
    let args = ["stress", "--size=20000", "--no-brute", "--runs=2", "--time-limit=60"];
    let said = sandbox.judge(&args).exits(0).stdout;
    let bytes = said.rsplit("up to ").next().unwrap().trim_end_matches(" bytes\n");
    assert!(bytes.parse::<u32>().unwrap() > 100_000, "{said}");
    sandbox.write("many/src/main.rs", "fn main() {}");
    sandbox.judge(&["check"]).exits(1).says("sample.in is still the template's");
}

#[test]
fn a_failure_at_the_limits_needs_no_brute_force_and_its_input_is_kept() {
    let read = "let text = std::io::read_to_string(std::io::stdin()).unwrap();
                let n: usize = text.split_whitespace().last().unwrap().parse().unwrap();";
    let sandbox =
        Sandbox::package("narrow", "", &format!("fn main() {{ {read} assert!(n < 5000) }}"));
    sandbox.write("examples/narrow_gen.rs", format!("fn main() {{ {read} println!(\"{{n}}\") }}"));
    sandbox.judge(&["stress", "--no-brute", "--size=4999"]).exits(0).says("10 runs kept within");
    let said = sandbox.judge(&["stress", "--no-brute", "--size=5000"]).exits(1).says("RE ").stdout;
    let kept = said.split("kept as ").nth(1).and_then(|rest| rest.split(';').next()).unwrap();
    assert_eq!(sandbox.read(kept), "5000\n");
    sandbox.judge(&["run", "narrow", kept]).exits(1);
    assert!(!sandbox.path("testdata").exists());
}

#[test]
fn a_brute_force_that_overflows_stops() {
    let wraps = "fn main() { println!(\"{}\", std::hint::black_box(255u8) + 1) }";
    let sandbox = Sandbox::package("liar", "", wraps);
    sandbox.write("examples/liar_gen.rs", "fn main() {}");
    sandbox.write("examples/liar_brute.rs", wraps).write("loose.rs", wraps);
    for flags in [&[][..], &["--brute=loose.rs"]] {
        sandbox.judge(&[&["stress"], flags].concat()).exits(2).says("add with overflow");
    }
}
