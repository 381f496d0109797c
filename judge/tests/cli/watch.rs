//! `check --watch`. Each step waits for a line of its output, however long that takes.

use crate::support::{manifest, Sandbox};
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Stdio};
use std::{fs, sync::mpsc, thread, time::Duration};

/// Only so that a fault fails the test, instead of hanging it.
const FOR_EVER: Duration = Duration::from_secs(600);

struct Watch(Child, mpsc::Receiver<String>);

impl Watch {
    fn start(sandbox: &Sandbox, name: &str) -> Self {
        let mut command = sandbox.judge_command(&["check", name, "--watch", "--time-limit=3600"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let lines: Lines<BufReader<ChildStdout>> =
            BufReader::new(child.stdout.take().unwrap()).lines();
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self(child, receiver)
    }

    /// Reads up to the end of the first run that prints `words`.
    #[track_caller]
    fn sees(&self, words: &str) {
        let mut line = String::new();
        for wanted in [words, "watching for"] {
            while !line.contains(wanted) {
                line = self.1.recv_timeout(FOR_EVER).unwrap();
            }
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[test]
fn checks_again_after_each_kind_of_save() {
    let main = "#[path = \"../../far.rs\"] mod far;\nfn main() { println!(\"{}\", watched_lib::N + far::N) }";
    let sandbox = Sandbox::workspace("[workspace]\nresolver = '2'\nmembers = ['watched']");
    let library = "[dependencies]\nwatched_lib.path = '../lib'";
    sandbox.write("watched/Cargo.toml", manifest("watched", "2021", library));
    sandbox.write("lib/Cargo.toml", manifest("watched_lib", "2021", ""));
    sandbox.write("watched/src/main.rs", main).case("testdata/watched/1", "", "0");
    sandbox
        .write("lib/src/lib.rs", "pub const N: u8 = 1;")
        .write("far.rs", "pub const N: u8 = 10;");
    let watch = Watch::start(&sandbox, "watched");
    watch.sees("got:      11");
    sandbox.write("lib/src/lib.rs", "pub const N: u8 = 2;");
    watch.sees("got:      12");
    sandbox.write("far.rs", "pub const N: u8 = 20;");
    watch.sees("got:      22");
    sandbox.write("watched/src/main.rs", "fn main() { typo }");
    watch.sees("watching for");
    sandbox.write("saved", "fn main() { println!(\"0\") }");
    fs::rename(sandbox.path("saved"), sandbox.path("watched/src/main.rs")).unwrap();
    watch.sees("1 of 1");
    sandbox.case("testdata/watched/more/2", "", "0");
    watch.sees("2 of 2");
}

#[test]
fn a_save_drops_the_run_that_it_outdates() {
    let endless =
        "fn main() { std::fs::write(\"started\", \"\").unwrap(); loop { std::thread::park() } }";
    let sandbox = Sandbox::package("outdated", "", endless);
    let watch = Watch::start(sandbox.case("testdata/outdated/1", "", "1"), "outdated");
    while !sandbox.path("started").exists() {
        thread::sleep(Duration::from_millis(10));
    }
    sandbox.write("src/main.rs", "fn main() { println!(\"1\") }");
    watch.sees("1 of 1");
}

#[test]
fn it_goes_by_contents_and_needs_no_events() {
    let sandbox = Sandbox::package("polled", "", "fn main() { println!(\"7\") }");
    let script = "fn main() { std::fs::write(\"src/table.rs\", \"\").unwrap() }";
    sandbox.write("build.rs", script).write("src/table.rs", "").case("testdata/polled/1", "", "1");
    // A write through this link sends no event to the source's folder.
    fs::create_dir(sandbox.path(".far")).unwrap();
    fs::hard_link(sandbox.path("src/main.rs"), sandbox.path(".far/main.rs")).unwrap();
    let watch = Watch::start(&sandbox, "polled");
    watch.sees("got:      7");
    sandbox.write(".far/main.rs", "fn main() { println!(\"1\") }");
    let lines = [(); 2].map(|()| watch.1.recv_timeout(FOR_EVER).unwrap());
    assert!(lines[0].is_empty() && lines[1].starts_with("AC "), "{lines:?}");
}
