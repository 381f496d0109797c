//! Opens an address in the user's browser, as one argument and never through a shell.

use anyhow::{anyhow, ensure, Context, Result};
use std::process::Command;
use std::{env, path::PathBuf, thread, time::Duration};

/// Whether `url` is free of the characters that no address has, and that could end an argument.
pub fn is_plain(url: &str) -> bool {
    !url.contains(|char: char| {
        char.is_whitespace() || char.is_control() || "\"<>`\\".contains(char)
    })
}

/// `BROWSER` lists commands as `PATH` lists folders. Without it, the system's own way is taken.
pub fn open(url: &str) -> Result<()> {
    let commands = match env::var_os("BROWSER").filter(|list| !list.is_empty()) {
        Some(list) => env::split_paths(&list).filter_map(|entry| chosen(entry, url)).collect(),
        None if cfg!(windows) => return Ok(open::that_detached(url)?),
        None => open::commands(url),
    };
    let mut failures = Vec::new();
    for mut command in commands {
        match start(&mut command) {
            Ok(()) => return Ok(()),
            Err(error) => failures.push(error),
        }
    }
    Err(failures.into_iter().next().unwrap_or(anyhow!("BROWSER names no program")))
}

/// An entry is a program's path, or a program and its arguments, where `%s` is the address.
fn chosen(entry: PathBuf, url: &str) -> Option<Command> {
    let text = entry.to_str()?;
    let words = if entry.is_file() { vec![text] } else { text.split_whitespace().collect() };
    let (program, arguments) = words.split_first()?;
    let mut command = Command::new(program);
    command.args(arguments.iter().map(|word| word.replace("%s", url)));
    command.args(arguments.iter().all(|word| !word.contains("%s")).then_some(url));
    Some(command)
}

/// A browser that still runs after half a second has started.
fn start(command: &mut Command) -> Result<()> {
    let name = command.get_program().to_string_lossy().into_owned();
    let mut child = super::detach(command).spawn().with_context(|| format!("cannot run {name}"))?;
    for _ in 0..50 {
        if let Some(status) = child.try_wait()? {
            // Windows' explorer.exe exits with 1 after it has opened the page.
            ensure!(matches!(status.code(), Some(0 | 1)), "{name} has failed");
            break;
        }
        thread::sleep(Duration::from_millis(10));
    }
    Ok(())
}
