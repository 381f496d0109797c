use crate::support::{project, Sandbox};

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
    let bad = ["", "../x", "a/b", "1a", "A", "a b", "a\"b", "洛谷", &long]
        .map(|name| (name, "cannot name a crate"));
    let taken = ["owner", "notes", "old", "next", "either"].map(|name| (name, "is taken"));
    let reserved =
        ["fn", "self", "std", "test", "target", "nul", "com1"].map(|name| (name, "is reserved"));
    for (name, reason) in bad.into_iter().chain(taken).chain(reserved) {
        sandbox.judge(&["new", name]).exits(2).says(reason);
    }
    assert!(sandbox.snapshot() == before);
}
