//! Asks a checker about an output, and makes sure that its pass is meant as one.
//!
//! Checkers of most other protocols exit with 0 whatever they think. They cannot be told by their
//! words, so one that passes an output without testlib's `ok` is tried on outputs whose worth is known.

use crate::process::{self, Job, Run};
use crate::testlib::{self, Message, Ruling};
use crate::{excerpt, files, Runnable};
use anyhow::Result;
use judge_system::scratch::Scratch;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{collections::BTreeSet, process::Stdio};

const PASSES_EMPTY: &str = "it exits with 0 even on an empty output";

/// A checker, at work on one case.
pub struct Checker<'a> {
    pub program: &'a Runnable,
    /// Whether it came with the cases. If the user chose it, passing everything only draws a warning.
    pub is_found: bool,
    pub full_marks: &'a [String],
    pub input: &'a Path,
    pub answer: &'a Path,
}

impl Checker<'_> {
    pub fn ask(&self, output: &[u8]) -> Result<(Ruling, Run)> {
        let scratch = Scratch::new()?;
        let run = self.run(&scratch.write("output", output)?, &[])?;
        let ruling = match self.ruling(&run) {
            Ruling::Accepted
                if !Message::of(&run).is_testlibs() && output != files::read(self.answer)? =>
            {
                self.sign_of_another_protocol(&run, &scratch)?
                    .map_or(Ruling::Accepted, Ruling::Foreign)
            }
            ruling => ruling,
        };
        Ok((ruling, run))
    }

    fn sign_of_another_protocol(&self, pass: &Run, scratch: &Scratch) -> Result<Option<String>> {
        let on_empty = self.ruling(&self.run(&scratch.write("empty", b"")?, &[])?);
        if matches!(on_empty, Ruling::Rejected(_)) {
            return Ok(None);
        }
        let passes_empty = on_empty == Ruling::Accepted;
        let printed = excerpt::head(&pass.stdout, 3).trim().to_string();
        let is_remark = !printed.is_empty() && !printed.eq_ignore_ascii_case("ok");
        if passes_empty && is_remark || self.run(self.answer, &[])?.stdout != pass.stdout {
            return Ok(Some(format!(
                "it prints {printed:?} on stdout, which seems to be its verdict"
            )));
        }
        let [score, message] = ["score", "message"].map(|name| scratch.path().join(name));
        self.run(self.answer, &["100".into(), score.clone(), message])?;
        if score.exists() {
            return Ok(Some("it writes a score to a file, as Lemon's do".into()));
        }
        if passes_empty && self.is_found {
            return Ok(Some(PASSES_EMPTY.into()));
        }
        if passes_empty {
            self.warn_once();
        }
        Ok(None)
    }

    fn warn_once(&self) {
        static WARNED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
        let name = &self.program.name;
        if WARNED.lock().unwrap_or_else(PoisonError::into_inner).insert(name.clone()) {
            _ = writeln!(
                io::stderr(),
                "warning: the checker {name} may check nothing: {PASSES_EMPTY}"
            );
        }
    }

    fn run(&self, output: &Path, more: &[PathBuf]) -> Result<Run> {
        let files = [self.input, output, self.answer].map(PathBuf::from);
        process::run(&Job::helper(self.program, [&files, more].concat()), Stdio::null())
    }

    fn ruling(&self, run: &Run) -> Ruling {
        testlib::ruling("checker", self.program, run, self.full_marks)
    }
}
