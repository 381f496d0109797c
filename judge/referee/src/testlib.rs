//! What a checker or an interactor means by the way it ends. The protocol is testlib's.

use crate::process::{End, Run};
use crate::{excerpt, Runnable};

#[derive(Debug, PartialEq)]
pub enum Ruling {
    Accepted,
    /// With the reason, for the user.
    Rejected(String),
    /// The checker or interactor itself failed.
    Broken,
    /// It follows another protocol; with what shows that.
    Foreign(String),
}

/// How testlib's messages start, but for `FAIL`.
const WORDS: [&str; 6] =
    ["ok", "wrong answer", "wrong output format", "unexpected eof", "points", "partially correct"];

/// `role` names `helper`. A message that starts with one of `full_marks` is a pass.
pub fn ruling(role: &str, helper: &Runnable, run: &Run, full_marks: &[String]) -> Ruling {
    let End::Exited(status) = run.end else { return Ruling::Broken };
    let Some(code) = status.code() else { return Ruling::Broken };
    // The exit code alone does not tell: `_pc(n)` exits with n, whatever else n means.
    let message = Message::of(run);
    let says = |words: &str| message.says(words);
    let file = &helper.file().to_string_lossy();
    // What follows an `ok` or a score on stderr may still be a crash.
    let rejects = WORDS[1..4].iter().any(|words| says(words));
    let printed = excerpt::head(&run.stdout, 1);
    let printed = printed.lines().next().unwrap_or_default().trim();
    let is_score = printed.split([' ', '\t']).all(|word| word.parse::<f64>().is_ok());
    let is_verdict = ["wa", "wrong"].iter().any(|it| starts_with(printed, it));
    let kind = match code {
        _ if says("FAIL") || !rejects && shows_crash(&run.stderr, file) => return Ruling::Broken,
        _ if full_marks.iter().any(|words| says(words)) => return Ruling::Accepted,
        _ if says("partially correct") || says("points") => ", partial score",
        0 if !message.is_testlibs() && (is_score || is_verdict) => {
            return Ruling::Foreign(format!(
                "it prints {printed:?} on stdout, as one that gives a score does (SYZOJ, CMS)"
            ))
        }
        0 if rejects => "",
        0 => return Ruling::Accepted,
        7 => ", partial score",
        1 => "",
        2 => ", presentation error",
        4 | 8 if rejects => ", presentation error",
        42 | 43 => {
            return Ruling::Foreign(format!(
                "it exits with {code}, as a validator for Kattis or DOMjudge does"
            ))
        }
        _ => return Ruling::Broken,
    };
    Ruling::Rejected(format!("{role}{kind}: {}", message.end))
}

/// The two ends of what a helper wrote on stderr.
pub struct Message {
    start: String,
    end: String,
}

impl Message {
    pub fn of(run: &Run) -> Self {
        let start = String::from_utf8_lossy(&run.stderr[..run.stderr.len().min(200)]);
        Self { start: start.into(), end: excerpt::tail(&run.stderr) }
    }

    pub fn is_testlibs(&self) -> bool {
        WORDS.iter().any(|words| self.says(words))
    }

    /// Whether the message, or its last line, starts with `words`.
    fn says(&self, words: &str) -> bool {
        let last = self.end.lines().last().unwrap_or_default();
        starts_with(&self.start, words) || starts_with(last, words)
    }
}

/// Whether `line` starts with `words`. A number may be spelled in any way, and a word that testlib
/// writes in lower case may have capitals.
fn starts_with(line: &str, words: &str) -> bool {
    let mut own = line.split_whitespace().map(|word| word.trim_end_matches([':', ',', '.', '!']));
    let number = |word: &str| word.parse::<f64>().ok();
    words.split(' ').all(|word| {
        own.next().is_some_and(|it| {
            it == word
                || it.to_lowercase() == word
                || number(it).is_some() && number(it) == number(word)
        })
    })
}

/// A runtime that ends a program exits with 1 or 2, just as a rejection does. But it also says where
/// that happened: in a stack trace, or by the script's path.
fn shows_crash(stderr: &[u8], file: &str) -> bool {
    let end = String::from_utf8_lossy(&stderr[stderr.len().saturating_sub(1 << 16)..]);
    let has_path =
        [":", "\"", " line "].iter().any(|after| end.contains(&format!("{file}{after}")));
    has_path
        || end.lines().any(|line| {
            let inner = line.trim_start();
            let is_frame = ["at ", "from ", "File \""].iter().any(|word| inner.starts_with(word))
                && inner.len() < line.len()
                && (inner.contains([':', '(']) || inner.contains("\", line "));
            let is_error = line.starts_with("Error: ") && line.ends_with('}');
            is_frame || is_error || line.starts_with("goroutine ") || line.contains(".rb:")
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_runtimes_complaint_is_told_from_a_checkers() {
        for crash in [
            "Traceback (most recent call last):\n  File \"real.py\", line 4, in <module>\nNameError",
            "Exception in thread \"main\" java.lang.Error\n\tat Check.main(Check.java:3)",
            "ReferenceError: x is not defined\n    at Object.<anonymous> (/a/b.js:1:1)",
            "panic: index out of range\n\ngoroutine 1 [running]:",
            "real.rb:3:in 'Integer': invalid value",
            "/tools/check: line 2: x: unbound variable",
            "Died at /tools/check line 7.",
            "Error: ParseIntError { kind: Empty }",
        ] {
            assert!(shows_crash(crash.as_bytes(), "/tools/check"), "{crash}");
        }
        for reason in ["", "Error: expected 3", "at line 2: 4 is no root", "differs\n  at token 3"]
        {
            assert!(!shows_crash(reason.as_bytes(), "/tools/check"), "{reason}");
        }
    }
}
