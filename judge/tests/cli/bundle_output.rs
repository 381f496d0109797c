//! Where a bundle is written, and that no file is lost by it.

use crate::support::{bundle_alone, manifest, Ran, Sandbox};

const GOOD: &str = "fn main() { println!(\"1\") }\n";
const WRONG: &str = "fn main() { println!(\"2\") }\n";

/// The problem `p`, beside a library that it does not use.
fn workspace() -> Sandbox {
    let sandbox = Sandbox::workspace("[workspace]\nresolver = '2'\nmembers = ['p', 'other']");
    sandbox.write("p/Cargo.toml", manifest("p", "2021", "")).write("p/src/main.rs", GOOD);
    sandbox.write("other/Cargo.toml", manifest("other", "2021", ""));
    sandbox.write("other/src/lib.rs", "mod part;\n#[path = \"../../far.rs\"]\nmod far;");
    sandbox.write("other/src/part.rs", "// mine").write("far.rs", "// mine");
    sandbox.case("testdata/p/1", "", "1");
    sandbox
}

fn bundle(sandbox: &Sandbox, args: &[&str]) -> Ran {
    bundle_alone(sandbox, &[&["p", "--judge", "cses"], args].concat())
}

#[test]
fn only_an_empty_file_or_an_earlier_bundle_is_replaced() {
    let sandbox = workspace();
    for path in ["p/src/main.rs", "far.rs", "testdata/p/1.out", "gen.py", "notes/checker.cpp"] {
        if !sandbox.path(path).exists() {
            sandbox.write(path, "mine");
        }
        let before = sandbox.read(path);
        bundle(&sandbox, &["-o", path]).exits(2).says("this tool did not write it");
        assert_eq!(sandbox.read(path), before);
    }
    sandbox.write("out/p.rs", "");
    for _ in 0..2 {
        bundle(&sandbox, &["-o", "out/p.rs"]).exits(0);
        assert_eq!(std::fs::read_dir(sandbox.path("out")).unwrap().count(), 1);
    }
    let edited = sandbox.read("out/p.rs") + "// mine";
    bundle(sandbox.write("out/p.rs", &edited), &["-o", "out/p.rs"]).exits(0).says("is kept as");
    assert_eq!(sandbox.read("out/p.rs.kept-1"), edited);
    bundle(&sandbox, &["-o", "gen.py", "--force"]).exits(0);
    assert_eq!(sandbox.read("gen.py.kept-1"), "mine");
}

#[test]
fn a_failure_removes_only_an_unedited_bundle() {
    let sandbox = workspace();
    bundle(&sandbox, &["-o", "plain.rs"]).exits(0);
    bundle(&sandbox, &["-o", "edited.rs"]).exits(0);
    sandbox.write("edited.rs", sandbox.read("edited.rs") + "// mine");
    sandbox.write("copy.rs", sandbox.read("plain.rs")).write("notes.md", "mine");
    sandbox.write("p/src/main.rs", WRONG);
    for (path, code) in [("edited.rs", 1), ("copy.rs", 1), ("notes.md", 2)] {
        let before = sandbox.read(path);
        bundle(&sandbox, &["-o", path]).exits(code);
        assert_eq!(sandbox.read(path), before);
    }
    bundle(&sandbox, &["-o", "plain.rs"]).exits(1);
    assert!(!sandbox.path("plain.rs").exists());
}

#[test]
fn no_failure_leaves_an_old_bundle_to_submit() {
    for (path, text, args) in [
        ("p/src/main.rs", WRONG, &[][..]),
        ("p/src/main.rs", WRONG, &["-o", "-"]),
        ("p/Cargo.toml", "not TOML", &[]),
        ("testdata/p/problem.toml", "not TOML", &[]),
        ("notes.md", "", &["absent"]),
    ] {
        let sandbox = workspace();
        bundle(&sandbox, &[]).exits(0).says("p.rs: ");
        assert_ne!(bundle(sandbox.write(path, text), args).code, Some(0));
        assert!(!sandbox.path("target/submit/p.rs").exists(), "{path} {args:?}");
    }
}

#[test]
fn nor_does_one_of_submit_or_under_a_short_name() {
    let sandbox = workspace();
    sandbox.write("p/Cargo.toml", manifest("round_c", "2021", ""));
    let good = sandbox.read("p/Cargo.toml");
    for (text, args) in [
        ("not TOML", &["submit", "round_c"][..]),
        ("not TOML", &["submit", "c"]),
        ("not TOML", &["bundle", "C"]),
        (&good, &["bundle", "c", "absent"]),
        (&good, &["bundle", "c", "-o", "far.rs"]),
        (&good, &["submit", "c", "--judge=nowhere"]),
    ] {
        bundle_alone(sandbox.write("p/Cargo.toml", &good), &["c", "--no-verify"]).exits(0);
        let mut command = sandbox.write("p/Cargo.toml", text).judge_command(args);
        command.env_remove("CARGO_TARGET_DIR");
        Ran::from(command).exits(2);
        assert!(!sandbox.path("target/submit/round_c.rs").exists(), "{args:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_link_stays_a_link() {
    let sandbox = workspace();
    std::os::unix::fs::symlink("desktop/answer.rs", sandbox.path("link.rs")).unwrap();
    for (main, code) in [(GOOD, 0), (WRONG, 1), (GOOD, 0)] {
        bundle(sandbox.write("p/src/main.rs", main), &["-o", "link.rs"]).exits(code);
        assert!(sandbox.path("link.rs").is_symlink());
        assert_eq!(sandbox.path("desktop/answer.rs").exists(), code == 0);
    }
}

#[test]
fn an_edited_submission_is_moved_aside() {
    let sandbox = workspace();
    for number in 1..=2 {
        sandbox.write("target/submit/p.rs", format!("// edit {number}"));
        bundle(&sandbox, &[]).exits(0).says("is kept as");
    }
    let kept = [1, 2].map(|number| sandbox.read(&format!("target/submit-edited/p.{number}.rs")));
    assert_eq!(kept, ["// edit 1", "// edit 2"]);
}
