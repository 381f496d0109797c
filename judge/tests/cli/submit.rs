//! `submit`, with a script as the browser and no clipboard.

use crate::support::{Ran, Sandbox};
use std::{fs, thread, time::Duration};

fn problem(name: &str, settings: &str) -> Sandbox {
    let sandbox = Sandbox::package(name, "", "fn main() { println!(\"1\") }");
    sandbox.case(&format!("testdata/{name}/1"), "", "1");
    sandbox.write(&format!("testdata/{name}/problem.toml"), settings);
    sandbox.script("browser", "printf '%s\\n' \"$@\" >opening && mv opening opened");
    sandbox
}

fn submit(sandbox: &Sandbox, browser: &str) -> Ran {
    let mut command = sandbox.judge_command(&["submit"]);
    command.env("BROWSER", browser).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.into()
}

/// The browser's arguments.
fn opened(sandbox: &Sandbox) -> String {
    while !sandbox.path("opened").exists() {
        thread::sleep(Duration::from_millis(10));
    }
    let arguments = sandbox.read("opened");
    fs::remove_file(sandbox.path("opened")).unwrap();
    arguments
}

#[test]
fn opens_the_submit_page_only_for_a_solution_that_passes() {
    let sandbox = problem("ready", "url = 'https://codeforces.com/contest/1966/problem/C'");
    let ran = submit(&sandbox, "./absent:./browser --tab=%s").exits(0).says("has opened");
    ran.says("language Rust 2021").says("there is no clipboard").says("submit/ready.rs");
    assert_eq!(opened(&sandbox), "--tab=https://codeforces.com/contest/1966/submit/C\n");
    submit(&sandbox, "./absent")
        .exits(0)
        .says("1. open https://codeforces.com/contest/1966/submit/C");

    submit(sandbox.script("explorer", "exit 1"), "./explorer").exits(0).says("has opened");

    submit(sandbox.write("testdata/ready/1.out", "2"), "./browser").exits(1).says("WA ");
    assert!(!sandbox.path("opened").exists());
    assert!(!crate::support::shared_target().join("submit/ready.rs").exists());
}

#[test]
fn only_a_web_address_is_opened_and_it_stays_text() {
    let sandbox = problem("wary", "judge = 'cses'");
    for url in
        ["", "url = 'file:///notes.txt'", "url = '--help'", "url = 'https://example.org/a b'"]
    {
        sandbox.write("testdata/wary/problem.toml", format!("judge = 'cses'\n{url}"));
        submit(&sandbox, "./browser").exits(0).says("no page is opened").says("upload ");
        assert!(!sandbox.path("opened").exists());
    }
    let url = "https://example.org/a;b&c$(d)";
    sandbox.write("testdata/wary/problem.toml", format!("judge = 'cses'\nurl = '{url}'"));
    submit(&sandbox, "./browser").exits(0).says("has opened");
    assert_eq!(opened(&sandbox).trim_end(), url);
}

#[test]
fn the_templates_sample_alone_is_no_check() {
    let sandbox = Sandbox::workspace("[workspace]\nresolver = '2'");
    sandbox.judge(&["new", "1967C"]).exits(0);
    let sample = "testdata/codeforces_1967_c/sample";
    for (input, answer) in [("3\n1 2 3\n", "6\n"), ("\u{feff}3\r\n1 2 3\r\n", "6")] {
        let ran = submit(sandbox.case(sample, input, answer), "true").exits(2);
        assert_eq!(ran.says("the only case is the template's").stdout, "");
    }
    submit(sandbox.case(sample, "1 2", "2"), "true").exits(0).says("has opened");
}
