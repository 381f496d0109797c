//! What can go wrong, and the words for it.

use std::{fmt, io};

/// The longest token or whole line, in bytes: 16 MiB.
pub const MAX_TOKEN: usize = 1 << 24;

/// Why reading or writing stopped.
#[derive(Debug)]
pub enum Error {
    /// The input is not what the solution asked for.
    Input {
        /// The line at fault, from 1. Where the input ends early, that of its last token.
        line: u64,
        /// What was expected and what was found.
        message: String,
    },
    /// The system could not read.
    Read(io::Error),
    /// The system could not write.
    Write(io::Error),
}

impl Error {
    /// Unwinds to [`catch`](super::catch), without the text that a panic prints.
    #[cold]
    pub(super) fn raise(self) -> ! {
        std::panic::resume_unwind(Box::new(self))
    }

    /// `found` is the token at fault, or `None` at the end of the input.
    pub(super) fn expected(line: u64, what: &str, found: Option<&[u8]>) -> Self {
        let found = found.map_or("the end of the input".into(), quote);
        let message = format!("expected {what}, found {found}");
        Self::Input { line, message }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Input { line, message } => write!(f, "line {line}: {message}"),
            Self::Read(cause) => write!(f, "cannot read the input: {cause}"),
            Self::Write(cause) => write!(f, "cannot write the output: {cause}"),
        }
    }
}

impl std::error::Error for Error {}

/// What a value of the type with this name looks like.
pub(super) fn describe(name: &str) -> String {
    match name.as_bytes() {
        [b'u', b'1'..=b'8', ..] | b"usize" => format!("a non-negative integer that fits {name}"),
        [b'i', b'1'..=b'8', ..] | b"isize" => format!("an integer that fits {name}"),
        _ => format!("a value of type {name}"),
    }
}

fn quote(token: &[u8]) -> String {
    let text = String::from_utf8_lossy(&token[..token.len().min(200)]);
    let shown: String = text.chars().take(40).collect();
    // UTF-16 of ASCII is valid UTF-8, but for its NULs.
    if token.starts_with(shown.as_bytes()) && !shown.contains('\0') {
        return format!("{shown:?}{}", if shown.len() < token.len() { "..." } else { "" });
    }
    let hint = match token {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, ..] | [_, 0, ..] => " (UTF-16? Save it as UTF-8)",
        _ => "",
    };
    let shown = token[..token.len().min(12)].escape_ascii();
    format!("bytes that are not UTF-8 text: \"{shown}\"{hint}")
}
