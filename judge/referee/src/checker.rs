//! Asks a checker about an output, and makes sure that its pass is meant as one.
//!
//! Checkers of most other protocols exit with 0 whatever they think. So one that passes an output
//! other than the answer, without saying `ok`, is tried on an empty output too.

use crate::process::{self, Job, Run};
use crate::testlib::{self, Ruling};
use crate::{compare::Comparison, excerpt, files, Runnable};
use anyhow::Result;
use judge_system::scratch::Scratch;
use std::path::{Path, PathBuf};
use std::process::Stdio;

pub fn ask(
    checker: &Runnable,
    input: &Path,
    output: &[u8],
    answer: &Path,
    full_marks: &[String],
) -> Result<(Ruling, Run)> {
    let rule_on = |output: &[u8]| {
        let scratch = Scratch::new()?;
        let files = [input, &scratch.write("output", output)?, answer].map(PathBuf::from);
        let run = process::run(&Job::helper(checker, files.into()), Stdio::null())?;
        anyhow::Ok((testlib::ruling("checker", checker, &run, output, full_marks), run))
    };
    let (ruling, run) = rule_on(output)?;
    let is_silent_pass = ruling == Ruling::Accepted { is_stated: false };
    // The answer itself is right, whatever the checker means.
    if !is_silent_pass
        || Comparison::LINES.first_difference(&files::read(answer)?, output).is_none()
    {
        return Ok((ruling, run));
    }
    let printed = excerpt::head(&run.stdout, 3);
    let ruling = match rule_on(b"")?.0 {
        Ruling::Rejected(_) | Ruling::Accepted { is_stated: true } => ruling,
        Ruling::Accepted { .. } => Ruling::Foreign("it passes an empty output too".into()),
        // A crash is no pass, but neither does it show that the exit code is the verdict.
        Ruling::Broken if printed.trim().is_empty() => ruling,
        _ => Ruling::Foreign(format!(
            "it prints {printed:?} on stdout, which seems to be its verdict"
        )),
    };
    Ok((ruling, run))
}
