//! Runs rustfmt on one text.

use crate::text::lines::MAX_COLUMNS;
use judge_system::{scratch, tool};
use std::io::{Seek, Write};
use std::process::{Command, Stdio};
use std::{path::Path, time::Duration};

/// A library takes a fraction of a second, but deeply nested brackets can take minutes.
const DEADLINE: Duration = Duration::from_secs(5);

/// The text in the style of the package in `folder`; `None` if rustfmt is missing, fails or is slow.
///
/// It runs in `workspace`, for rustup to pick that one's toolchain.
pub fn format(text: &str, folder: &Path, workspace: &Path) -> Option<String> {
    let mut input = scratch::file().ok()?;
    input.write_all(text.as_bytes()).and_then(|()| input.rewind()).ok()?;
    let mut command = Command::new(std::env::var_os("RUSTFMT").unwrap_or("rustfmt".into()));
    let config = format!("--config=newline_style=Unix,max_width={MAX_COLUMNS}");
    command.args(["--edition=2021", &config]).current_dir(workspace);
    let styles = folder
        .ancestors()
        .flat_map(|own| [".rustfmt.toml", "rustfmt.toml"].map(|name| own.join(name)));
    if let Some(style) = styles.into_iter().find(|file| file.is_file()) {
        command.arg("--config-path").arg(style);
    }
    let output = tool::run(command.stdin(input).stderr(Stdio::null()), DEADLINE).ok()?;
    String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
}
