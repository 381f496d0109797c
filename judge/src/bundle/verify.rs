//! Stage 7: does with the file what the judge will do.

use super::print::Printed;
use super::rustc::{self, Rustc, Supplied};
use super::source::Source;
use crate::config::{Config, Overrides};
use crate::judges::Judge;
use crate::referee::Verdict;
use crate::workspace::Program;
use crate::{cases, process, report};
use anyhow::{bail, ensure, Result};
use cargo_metadata::diagnostic::DiagnosticLevel;
use itertools::Itertools;
use std::cmp::Reverse;

/// A verdict against the solution, as opposed to a failure to bundle it.
#[derive(Debug)]
pub struct Rejected(String);

impl std::fmt::Display for Rejected {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Rejected {}

pub fn check_size(printed: &Printed, judge: &Judge) -> Result<()> {
    let size = printed.source.text().len();
    let parts = printed.sizes.iter().sorted_by_key(|(_, size)| Reverse(*size));
    ensure!(
        size <= judge.size_limit,
        "the file has {size} bytes, and {} takes {}:{}",
        judge.name,
        judge.size_limit,
        parts.map(|(name, size)| format!("\n{size:9}  {name}")).join("")
    );
    Ok(())
}

/// Compiles the file alone and runs it on the program's cases. Says what was verified.
pub fn verify(
    source: &Source,
    program: &Program,
    judge: &Judge,
    rustc: &Rustc,
    supplied: &Supplied,
) -> Result<String> {
    rustc.require(judge.edition)?;
    let scratch = tempfile::tempdir()?;
    let exe = scratch.path().join(format!("main{}", std::env::consts::EXE_SUFFIX));
    let mut command = rustc.command(judge, supplied);
    command.arg("-o").arg(&exe);
    supplied.add_externs(&mut command);
    let report = rustc::compile(command, source, &scratch.path().join("main.rs"), judge.edition)?;
    let compiler = format!("rustc {} in edition {}", rustc.version, judge.edition);
    ensure!(
        report.succeeded,
        "the file does not compile with {compiler}:{}",
        report.errors(source)
    );
    let warnings = report
        .diagnostics
        .iter()
        .filter(|found| found.level == DiagnosticLevel::Warning && !found.spans.is_empty());
    for warning in warnings.map(|warning| report.describe(warning, source)).unique().take(5) {
        report::note(format_args!("warning: {warning}"));
    }

    let referee = Config::load(&program.testdata)?.referee(&Overrides::default())?;
    let cases = cases::list(&program.testdata)?;
    for case in &cases {
        let mut command = process::command(&exe);
        command.envs(judge.variables());
        let outcome = referee.judge_case(command, case)?;
        if outcome.verdict != Verdict::AC {
            bail!(Rejected(format!(
                "the file fails a case:\n{}",
                report::outcome(&case.name, &outcome)
            )));
        }
    }
    let own = format!("{}.{}", rustc.version.major, rustc.version.minor);
    let theirs = judge
        .rustc
        .as_ref()
        .filter(|&theirs| *theirs != own)
        .map(|theirs| format!(" ({} has {theirs})", judge.name));
    let ran = match cases.len() {
        0 => "no cases to run".into(),
        count => format!("{count} of {count} cases passed"),
    };
    Ok(format!("compiles with {compiler}{}; {ran}", theirs.unwrap_or_default()))
}
