//! What the commands print. Colour is dropped unless the stream is a terminal.

use crate::Status;
use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use judge_referee::{cases::Cases, config::Role, report::Palette, verdict::Outcome};
use judge_system::interrupt::interrupted;
use std::{fmt::Display, io::Write, path::Path};

pub use judge_referee::excerpt::{head, printable};
pub use judge_referee::files::short;

/// The most skipped files that are named one by one.
const MAX_NAMED: usize = 20;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
const ODD: Style = AnsiColor::Yellow.on_default().bold();

/// Prints a line. A closed pipe is no reason to stop: the exit code is still wanted.
pub fn say(line: impl Display) {
    let _ = writeln!(anstream::stdout(), "{line}");
}

/// Prints a line on stderr.
pub fn note(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub fn warn(line: impl Display) {
    note(format_args!("{ODD}warning{ODD:#}: {line}"));
}

/// Prints the error, if `result` is one, and gives the status either way.
pub fn status(result: anyhow::Result<Status>) -> Status {
    result.unwrap_or_else(|error| {
        if !interrupted() {
            note(format_args!("{BAD}error{BAD:#}: {error:#}"));
        }
        Status::Failed
    })
}

/// One line with the verdict, time and memory, and under it the reason for a failure.
pub fn outcome(label: &str, outcome: &Outcome) -> String {
    judge_referee::report::outcome(label, outcome, Palette::COLOUR)
}

/// Names the files that are passed over, and the helper that came with the cases.
pub fn about(cases: &Cases) {
    let (first, rest) = cases.skipped.split_at(cases.skipped.len().min(MAX_NAMED));
    let name = |path: &Path| printable(&short(path));
    for (path, reason) in first {
        warn(format_args!("{} is not run: {}", name(path), printable(reason)));
    }
    if !rest.is_empty() {
        warn(format_args!("nor are these: {}", rest.iter().map(|(path, _)| name(path)).join(", ")));
    }
    let helpers = cases.iter().flat_map(|case| {
        Role::ALL
            .into_iter()
            .filter_map(|role| Some((role.suffix(), case.shown(case.settings.helper(role)?))))
    });
    for (role, file) in
        helpers.unique().filter(|(_, it)| cases.skipped.iter().all(|own| own.0 != *it))
    {
        note(format_args!("the {role} is {}", name(&file)));
    }
}
