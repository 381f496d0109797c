//! What a checker or an interactor means by the way it ends. The protocol is testlib's.

use crate::process::{End, Run};
use crate::{excerpt, Runnable};

#[derive(Debug, PartialEq)]
pub enum Ruling {
    /// `is_stated` if it has also said so, in testlib's words.
    Accepted { is_stated: bool },
    /// With the reason, for the user.
    Rejected(String),
    /// The checker or interactor itself failed.
    Broken,
    /// It follows another protocol; with what shows that.
    Foreign(String),
}

/// How testlib's messages start.
const REJECTIONS: [&str; 3] = ["wrong answer", "wrong output format", "unexpected eof"];
const PARTIAL: &str = "partially correct";
const OTHER_WORDS: [&str; 3] = ["ok", "FAIL", PARTIAL];

/// The exit code of a checker that gives points.
const POINTS: i32 = 7;

/// The exit code decides, and the helper's own words refine it. `role` names `helper`, which has
/// read `output` from the solution. A score that starts with one of `full_marks` is a pass.
pub fn ruling(
    role: &str,
    helper: &Runnable,
    run: &Run,
    output: &[u8],
    full_marks: &[String],
) -> Ruling {
    let End::Exited(status) = run.end else { return Ruling::Broken };
    let Some(code) = status.code() else { return Ruling::Broken };
    let is_quoted = |text: &str| String::from_utf8_lossy(output).contains(text);
    let said = own_words(&run.stderr, code, is_quoted);
    let verdict = said.first().map(|(word, _)| *word);
    let rejects = verdict.is_some_and(|word| REJECTIONS.contains(&word));
    let scores = said.iter().filter(|(word, _)| [PARTIAL, "points"].contains(word));
    let scores: Vec<_> =
        scores.map(|(_, line)| full_marks.iter().any(|it| starts_with(line, it))).collect();

    let printed = excerpt::head(&run.stdout, 1);
    let printed = printed.lines().next().unwrap_or_default().trim();
    let is_score = printed.split([' ', '\t']).all(|word| word.parse::<f64>().is_ok());
    let is_verdict = ["wa", "wrong"].iter().any(|it| starts_with(printed, it));
    let kind = match code {
        _ if !rejects && shows_crash(&run.stderr, &helper.file().to_string_lossy(), is_quoted) => {
            return Ruling::Broken
        }
        POINTS.. if !scores.is_empty() && !scores.contains(&false) => {
            return Ruling::Accepted { is_stated: true }
        }
        // `_pc(n)` exits with n, whatever else n means.
        _ if code == POINTS || !scores.is_empty() => ", partial score",
        0 if verdict == Some("FAIL") => return Ruling::Broken,
        0 if verdict.is_none() && (is_score || is_verdict) => {
            return Ruling::Foreign(format!(
                "it prints {printed:?} on stdout, as one that gives a score does (SYZOJ, CMS)"
            ))
        }
        0 if !rejects => return Ruling::Accepted { is_stated: verdict.is_some() },
        0 | 1 => "",
        2 => ", presentation error",
        4 | 8 if rejects => ", presentation error",
        42 | 43 => {
            return Ruling::Foreign(format!(
                "it exits with {code}, as a validator for Kattis or DOMjudge does"
            ))
        }
        _ => return Ruling::Broken,
    };
    Ruling::Rejected(format!("{role}{kind}: {}", excerpt::tail(&run.stderr)))
}

/// The first and the last few lines of `stderr` that start with a word of testlib's, each with its
/// word. One that the solution has printed too is a quotation, unless it is a complaint on line 1.
fn own_words(stderr: &[u8], code: i32, is_quoted: impl Fn(&str) -> bool) -> Vec<(&str, String)> {
    let (start, end) = (excerpt::head(stderr, 1), excerpt::tail(stderr));
    let words =
        REJECTIONS.into_iter().chain(OTHER_WORDS).chain((code == POINTS).then_some("points"));
    let said = start.lines().take(1).chain(end.lines()).enumerate().filter_map(|(at, line)| {
        let word = words.clone().find(|word| starts_with(line, word))?;
        let is_own = at == 0 && word != "ok" || !is_quoted(line.trim_start().get(..word.len())?);
        is_own.then(|| (word, line.into()))
    });
    said.collect()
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
fn shows_crash(stderr: &[u8], file: &str, is_quoted: impl Fn(&str) -> bool) -> bool {
    let end = String::from_utf8_lossy(&stderr[stderr.len().saturating_sub(1 << 16)..]);
    let places = [":", "\"", " line "].map(|after| format!("{file}{after}"));
    end.lines().any(|line| {
        let inner = line.trim_start();
        let is_frame = ["at ", "from ", "File \""].iter().any(|word| inner.starts_with(word))
            && inner.len() < line.len()
            && (inner.contains([':', '(']) || inner.contains("\", line "));
        let is_error = line.starts_with("Error: ") && line.ends_with('}');
        let has_place = places.iter().any(|place| line.contains(place)) || line.contains(".rb:");
        (is_frame || is_error || has_place || line.starts_with("goroutine ")) && !is_quoted(inner)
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
            assert!(shows_crash(crash.as_bytes(), "/tools/check", |_| false), "{crash}");
        }
        for reason in ["", "Error: expected 3", "at line 2: 4 is no root", "differs\n  at token 3"]
        {
            assert!(!shows_crash(reason.as_bytes(), "/tools/check", |_| false), "{reason}");
        }
    }
}
