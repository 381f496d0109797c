//! The clipboard. On Linux a text stays there only while the process that offers it runs, so a copy
//! of this tool does that, until something else is copied.

use crate::{terminal::say, Status};
use anyhow::{bail, ensure, Context, Result};
use arboard::Clipboard;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::{sync::mpsc, thread, time::Duration};

/// What the holder says when the text is there.
const READY: &str = "ready";
const DEADLINE: Duration = Duration::from_secs(5);

pub fn copy(text: &str) -> Result<()> {
    if cfg!(any(windows, target_os = "macos")) {
        return Ok(Clipboard::new()?.set_text(text)?);
    }
    ensure!(std::env::var_os("DISPLAY").is_some(), "DISPLAY is not set");
    let mut command = Command::new(std::env::current_exe()?);
    super::detach(&mut command).arg("hold-clipboard").current_dir("/");
    let mut holder = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut stdin, stdout) = holder.stdin.take().zip(holder.stdout.take()).context("no pipes")?;
    let (text, (sender, reply)) = (text.to_string(), mpsc::channel());
    thread::spawn(move || {
        let _ = stdin.write_all(text.as_bytes());
        drop(stdin);
        sender.send(BufReader::new(stdout).lines().next())
    });
    let Ok(Some(said)) = reply.recv_timeout(DEADLINE) else {
        let _ = holder.kill();
        bail!("the display does not answer");
    };
    let said = said?;
    ensure!(said == READY, said);
    Ok(())
}

/// Offers standard input, and says in one line whether that works.
pub fn hold() -> Result<Status> {
    let text = io::read_to_string(io::stdin())?;
    let offered = Clipboard::new().and_then(|mut it| it.set_text(&text).map(|()| it));
    say(offered.as_ref().map_or_else(ToString::to_string, |_| READY.into()));
    #[cfg(not(any(windows, target_os = "macos")))]
    arboard::SetExtLinux::wait(offered?.set()).text(text)?;
    Ok(Status::Passed)
}
