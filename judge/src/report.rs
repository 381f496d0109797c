//! What the commands print. Colour is dropped unless the stream is a terminal.

use crate::compare::Difference;
use crate::referee::{Outcome, Verdict};
use crate::{process, Status};
use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use similar::{ChangeTag, TextDiff};
use std::{fmt::Display, io::Write, path::Path};

/// The characters that are shown of one line.
const WIDTH: usize = 100;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// Prints a line. A closed pipe is no reason to stop: the exit code is still wanted.
pub fn say(line: impl Display) {
    let _ = writeln!(anstream::stdout(), "{line}");
}

/// Prints a line on stderr.
pub fn note(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// Prints the error, if `result` is one, and gives the status either way.
pub fn status(result: anyhow::Result<Status>) -> Status {
    result.unwrap_or_else(|error| {
        if !process::interrupted() {
            note(format_args!("{BAD}error{BAD:#}: {error:#}"));
        }
        Status::Failed
    })
}

/// One line with the verdict, time and memory, and under it the reason for a failure.
pub fn outcome(label: &str, outcome: &Outcome) -> String {
    let style = if outcome.verdict == Verdict::AC { GOOD } else { BAD };
    let verdict = format!("{:?}", outcome.verdict);
    let (ms, mb) = (outcome.time.as_millis(), outcome.memory_kb as f64 / 1024.0);
    let line = format!("{style}{verdict:3}{style:#} {ms:5} ms {mb:6.1} MB  {}", printable(label));
    [line].into_iter().chain(outcome.detail.lines().map(|line| format!("    {line}"))).join("\n")
}

/// Both sides of a difference, with whitespace visible and the differing characters coloured.
pub fn difference(difference: &Difference) -> String {
    let (expected, got) =
        (difference.expected.unwrap_or_default(), difference.got.unwrap_or_default());
    let shared = expected.iter().zip(got).take_while(|(a, b)| a == b).count();
    let mut start = if shared > WIDTH * 2 / 3 { shared - WIDTH / 3 } else { 0 };
    while start > 0 && got[start] & 0xC0 == 0x80 {
        start -= 1;
    }
    let show = |side: Option<&[u8]>| match side {
        None => "(end of output)".into(),
        Some([]) => "(empty line)".into(),
        Some(text) => format!("{}{}", if start > 0 { "…" } else { "" }, visible(&text[start..])),
    };
    let (expected, got) = (show(difference.expected), show(difference.got));
    let diff = TextDiff::from_chars(&expected, &got);
    let side = |own: ChangeTag, style: Style| -> String {
        let shown = diff.iter_all_changes().filter_map(|change| match change.tag() {
            ChangeTag::Equal => Some(change.value().to_string()),
            tag => (tag == own).then(|| format!("{style}{}{style:#}", change.value())),
        });
        shown.collect()
    };
    let column = if start > 0 { format!(", byte {}", shared + 1) } else { String::new() };
    let (expected, got) = (side(ChangeTag::Delete, GOOD), side(ChangeTag::Insert, BAD));
    format!("line {}{column}\nexpected: {expected}\ngot:      {got}", difference.line)
}

fn visible(text: &[u8]) -> String {
    let head = &text[..text.len().min(4 * WIDTH + 4)];
    let text = match std::str::from_utf8(head) {
        Err(error) if error.error_len().is_some() || head.len() == text.len() => {
            head.escape_ascii().to_string()
        }
        _ => String::from_utf8_lossy(head).into_owned(),
    };
    let shown = text.chars().map(|char| match char {
        ' ' => "·".into(),
        '"' | '\'' | '\\' => char.to_string(),
        _ => char.escape_debug().to_string(),
    });
    cut(&shown.collect::<String>(), WIDTH)
}

fn cut(line: &str, width: usize) -> String {
    match line.char_indices().nth(width) {
        Some((at, _)) => format!("{}…", &line[..at]),
        None => line.into(),
    }
}

/// `text` on one line, with nothing in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let escape = |char: char| match char.is_control() && char != '\t' {
        true => char.escape_debug().to_string(),
        false => char.to_string(),
    };
    text.chars().map(escape).collect()
}

/// The first `count` lines of `text`, each cut short.
pub fn head(text: &[u8], count: usize) -> String {
    let text = String::from_utf8_lossy(text);
    let more = text.lines().count().saturating_sub(count);
    let lines = text.lines().take(count).map(|line| printable(&cut(line, 2 * WIDTH)));
    lines.chain((more > 0).then(|| format!("… and {more} more lines"))).join("\n")
}

/// The last lines of `text`, each cut short.
pub fn tail(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text);
    let lines = text.lines().filter(|line| !line.trim().is_empty()).tail(10);
    let end = |line: &str| match line.char_indices().nth_back(2 * WIDTH) {
        Some((at, _)) => format!("…{}", &line[at..]),
        None => line.into(),
    };
    lines.map(|line| printable(&end(line))).join("\n")
}

/// `path` from the current folder, if it is below it.
pub fn short(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}
