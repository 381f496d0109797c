//! Times each wait of a live round, in a fresh clone of the last commit. Each step runs once, and a
//! step that can be repeated is the median of five.

use anyhow::{ensure, Context, Result};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{env, fs, path::Path, time::Instant};

const PROBLEM: &str = "codeforces_1966_c";

fn command(folder: &Path, line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words).current_dir(folder).env_remove("CARGO_TARGET_DIR").stderr(Stdio::null());
    // Nothing is opened or copied.
    command.env("BROWSER", "true").env_remove("DISPLAY");
    command
}

fn seconds(folder: &Path, lines: &[&str]) -> Result<f64> {
    let start = Instant::now();
    for line in lines {
        ensure!(command(folder, line).output()?.status.success(), "`{line}` has failed");
    }
    Ok(start.elapsed().as_secs_f64())
}

fn median(mut step: impl FnMut() -> Result<f64>) -> Result<f64> {
    let mut times = (0..5).map(|_| step()).collect::<Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[2])
}

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, but without the flag.
    if !env::args().any(|word| word == "--bench") {
        return Ok(());
    }
    let scratch = tempfile::tempdir()?;
    let (root, project) =
        (scratch.path(), Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(""));
    ensure!(command(root, "git clone --quiet").arg(project).arg(".").status()?.success());
    seconds(root, &["cargo fetch"])?;
    let row = |step: &str, time: Result<f64>| time.map(|time| println!("| {step} | {time:.1} s |"));
    println!("| Step | Time |\n|---|--:|");
    row(
        "The first `cargo judge check wythoff_game`, which builds the tool",
        seconds(root, &["cargo judge check wythoff_game"]),
    )?;
    row("The first `cargo test -p wythoff_game`", seconds(root, &["cargo test -p wythoff_game"]))?;
    row(
        "`new` to its verdict, the first for a judge",
        seconds(root, &["cargo judge new 1966A", "cargo judge check a"]),
    )?;
    row(
        "`new` to its verdict, later",
        seconds(root, &["cargo judge new 1966C", "cargo judge check c"]),
    )?;

    let source = root.join(PROBLEM).join("src/main.rs");
    let save = || anyhow::Ok(fs::write(&source, fs::read_to_string(&source)? + "// saved\n")?);
    let build = format!("cargo build --release -p {PROBLEM}");
    seconds(root, &[&build])?;
    row(
        "Cargo's own build after a save",
        median(|| save().and_then(|()| seconds(root, &[&build]))),
    )?;
    let mut watch = command(root, "cargo judge check c --watch").stdout(Stdio::piped()).spawn()?;
    let mut lines =
        BufReader::new(watch.stdout.take().context("no pipe")?).lines().map_while(Result::ok);
    let mut until = |words: &str| lines.find(|line| line.contains(words)).context("it has ended");
    let verdict = median(|| {
        until("watching for")?;
        let start = save().map(|()| Instant::now())?;
        until("AC ").map(|_| start.elapsed().as_secs_f64())
    });
    until("watching for")?;
    watch.kill()?;
    watch.wait()?;
    row("A save to its verdict, with `--watch`", verdict)?;
    // The template's sample alone would be refused.
    for (file, text) in [("own.in", "1\n5\n"), ("own.out", "5\n")] {
        fs::write(root.join("testdata").join(PROBLEM).join(file), text)?;
    }
    row("The first `submit`", seconds(root, &["cargo judge submit c"]))?;
    row(
        "`submit` after a save",
        median(|| save().and_then(|()| seconds(root, &["cargo judge submit c"]))),
    )
}
