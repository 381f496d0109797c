//! No command just sits there. Each of these would wait for ever if it did.

use crate::support::{assert_holds, Ran, Sandbox};
use std::process::{Command, Stdio};
use std::{fs, thread, time::Duration};

const ENDLESS: &str = "touch \"${0%/*}/started\"; while :; do sleep 1; done";

/// Sends the command Ctrl-C once it `has_started`, and asserts that it leaves no temporary file.
fn interrupt(sandbox: &Sandbox, mut command: Command, has_started: impl Fn() -> bool) {
    fs::create_dir(sandbox.path("tmp")).unwrap();
    command.env("TMPDIR", sandbox.path("tmp")).stdin(Stdio::piped());
    let mut judge = command.spawn().unwrap();
    let _kept_open = judge.stdin.take();
    while !has_started() {
        assert!(judge.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", "kill -INT $0", &judge.id().to_string()]).status().unwrap();
    assert_eq!(judge.wait().unwrap().code(), Some(130));
    assert_eq!(fs::read_dir(sandbox.path("tmp")).unwrap().count(), 0);
}

#[test]
fn ctrl_c_ends_a_compiler() {
    let sandbox = Sandbox::package("uncompiled", "", "fn main() {}");
    let command = sandbox.script("rustc", ENDLESS).judge_command(&["bundle", "--rustc=rustc"]);
    interrupt(&sandbox, command, || sandbox.path("started").exists());
}

#[test]
fn ctrl_c_cuts_off_work_that_does_not_ask_for_it() {
    let sandbox = Sandbox::package("untyped", "", "fn main() {}");
    let command = sandbox.judge_command(&["run", "--input-file=typed"]);
    let folders = || fs::read_dir(sandbox.path("tmp")).unwrap().flatten();
    interrupt(&sandbox, command, || folders().any(|it| it.path().join("typed").exists()));
}

#[test]
fn a_library_goes_in_as_it_was_if_rustfmt_does_not_end() {
    let library = "pub fn two() -> u8 { 1+1 }";
    let sandbox = Sandbox::with_library(["2021"; 2], "", library, "fn main() { lib::two(); }");
    let mut command = sandbox.judge_command(&["bundle", "app", "--judge=cses", "-o", "-"]);
    command.env("RUSTFMT", sandbox.script("rustfmt", ENDLESS).path("rustfmt"));
    assert_holds(&Ran::from(command).exits(0).stdout, &[library], &[]);
    assert!(sandbox.path("started").exists());
}
