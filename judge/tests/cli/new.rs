use crate::support::{project, Sandbox};
use std::process::Stdio;

#[test]
fn a_new_problem_builds_passes_and_stresses_in_any_workspace() {
    let sandbox =
        Sandbox::workspace("# Mine.\n[workspace]\nresolver = \"2\" # keep\nmembers = []\n");
    sandbox.judge(&["new", "fresh-1"]).exits(0);
    assert_eq!(
        sandbox.read("Cargo.toml"),
        "# Mine.\n[workspace]\nresolver = \"2\" # keep\nmembers = [\"fresh-1\"]\n"
    );
    sandbox.cargo(&["test", "--locked", "-p", "fresh-1"]).exits(0).says("1 passed");
    sandbox.judge(&["check"]).exits(0);
    sandbox.judge(&["stress", "--runs=10"]).exits(0);
    sandbox.write("testdata/fresh-1/sample.out", "7");
    sandbox.cargo(&["test", "-p", "fresh-1"]).exits(101);
}

#[test]
fn beside_common_and_judge_a_new_problem_uses_them() {
    let text = std::fs::read_to_string(project().join("Cargo.toml")).unwrap();
    let mut manifest: toml_edit::DocumentMut = text.parse().unwrap();
    let ours = ["common", "judge"];
    manifest["workspace"]["members"] = toml_edit::value(toml_edit::Array::from_iter(ours));
    let sandbox = Sandbox::workspace(&manifest.to_string());
    for name in ours {
        sandbox.copy(&project().join(name), name);
    }
    sandbox.judge(&["new", "fresh_2"]).exits(0);
    assert!(sandbox.read("fresh_2/src/main.rs").contains("io::run"));
    let test = || sandbox.cargo(&["test", "--locked", "-p", "fresh_2", "--test", "cases"]);
    test().exits(0).says("test sample ... ok");

    // The harness: a new pair needs no code, and no case is a failure.
    sandbox.case("testdata/fresh_2/dropped_in", "1 5", "4");
    test().exits(101).says("dropped_in ... FAILED").says("expected: 4");
    sandbox.write("testdata/fresh_2/dropped_in.out", " 5").write("testdata/fresh_2/all.zip", "");
    sandbox.write("testdata/fresh_2/in/1.txt", "1 2").write("testdata/fresh_2/out/1.txt", "2");
    sandbox.judge(&["new", "fresh_2", "--checker"]).exits(0);
    test().exits(0).says("3 passed").says("all.zip ... ignored");
    sandbox.write("testdata/fresh_2/problem.toml", "interactive = true");
    test().exits(0).says("ignored, it is interactive");
    std::fs::remove_dir_all(sandbox.path("testdata")).unwrap();
    test().exits(101).says("no cases");
}

#[test]
fn a_bad_or_taken_name_changes_nothing() {
    let sandbox = Sandbox::package("owner", "", "fn main() {}");
    sandbox
        .write("Notes/a.txt", "")
        .write("testdata/old/1.in", "")
        .write("examples/next_gen.rs", "");
    let before = sandbox.snapshot();
    let long = "a".repeat(65);
    let bad = ["", "../x", "a/b", "1st", "A", "a b", "a\"b", "洛谷", &long]
        .map(|name| (name, "cannot name a crate"));
    let taken = ["owner", "notes", "old", "next", "either"].map(|name| (name, "is taken"));
    let reserved =
        ["fn", "self", "std", "test", "target", "nul", "com1"].map(|name| (name, "is reserved"));
    for (name, reason) in bad.into_iter().chain(taken).chain(reserved) {
        sandbox.judge(&["new", name]).exits(2).says(reason);
    }
    assert!(sandbox.snapshot() == before);
}

#[test]
fn writes_a_checker_and_an_interactor_that_work_at_once() {
    let sandbox = Sandbox::workspace("[workspace]\nresolver = \"2\"");
    sandbox.judge(&["new", "fresh_talk", "--interactor"]).exits(0);
    sandbox.judge(&["run", "fresh_talk", "sample"]).exits(0).says("solution:   6");
    sandbox.judge(&["stress", "fresh_talk", "--runs=3"]).exits(0);

    sandbox.judge(&["new", "fresh_free"]).exits(0);
    sandbox.write("testdata/fresh_free/sample.out", "\n\t6");
    sandbox.judge(&["check", "fresh_free"]).exits(1);
    sandbox.judge(&["new", "fresh_free", "--checker"]).exits(0).says("fresh_free_checker.rs");
    sandbox.judge(&["check", "fresh_free"]).exits(0);
    sandbox.write("testdata/fresh_free/sample.out", "7");
    sandbox.judge(&["check", "fresh_free"]).exits(1).says("checker: wrong answer expected 7");

    let before = sandbox.snapshot();
    sandbox.judge(&["new", "fresh_talk", "--checker", "--interactor"]).exits(2).says("already");
    assert!(sandbox.snapshot() == before);
}

#[test]
fn takes_the_workspaces_own_templates() {
    let sandbox = Sandbox::workspace("[workspace]\nresolver = \"2\"");
    sandbox.write("templates/main.rs", "fn main() {} // __NAME__");
    sandbox.write("templates/Cargo.toml", crate::support::manifest("__NAME__", "2018", ""));
    sandbox.judge(&["new", "mine"]).exits(0);
    assert_eq!(sandbox.read("mine/src/main.rs"), "fn main() {} // mine");
    assert!(sandbox.read("mine/Cargo.toml").contains("2018"));
    assert!(sandbox.read("mine/examples/mine_gen.rs").contains("seed"));

    sandbox.write("templates/Cargo.toml", "[package");
    let before = sandbox.snapshot();
    sandbox.judge(&["new", "broken"]).exits(2);
    assert!(sandbox.snapshot() == before);
}

#[test]
fn several_at_once_all_become_members() {
    let sandbox = Sandbox::workspace("[workspace]\nresolver = \"2\"");
    let names = ["one", "two", "three", "four", "one"];
    let judges = names.map(|name| sandbox.judge_command(&["new", name]));
    let judges =
        judges.map(|mut it| it.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    let codes = judges.map(|mut judge| judge.wait().unwrap().code().unwrap());
    assert_eq!(codes.iter().sum::<i32>(), 2, "{codes:?}");
    for name in names {
        assert_eq!(sandbox.read("Cargo.toml").matches(&format!("{name:?}")).count(), 1);
        assert!(sandbox.path(name).join("src/main.rs").exists());
    }
}

#[test]
fn an_interactive_problem_may_have_t_cases() {
    let sandbox = Sandbox::workspace("[workspace]\nresolver = \"2\"");
    sandbox.judge(&["new", "talks", "--multi", "--interactor"]).exits(0);
    sandbox.judge(&["new", "talks_checked", "--multi", "--interactor", "--checker"]).exits(0);
    for name in ["talks", "talks_checked"] {
        let ran = sandbox.judge(&["run", name, "sample"]).exits(0);
        ran.says("solution:   6\ninteractor: 1\ninteractor: 5\nsolution:   5\n");
        sandbox.judge(&["stress", name, "--runs=3"]).exits(0);
    }
    let main = sandbox.read("talks/src/main.rs").replace("sum::<u64>()", "sum::<u64>().max(6)");
    let ran = sandbox.write("talks/src/main.rs", main).judge(&["check", "talks"]);
    ran.exits(1).says("expected 5, found 6");
}
