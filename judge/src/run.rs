//! `judge run`: one run, with all its output in view.

use crate::terminal::{self, note, BAD};
use crate::{flags::Overrides, helpers, select, Status};
use anyhow::{bail, Result};
use itertools::Itertools;
use judge_referee::cases::{Case, Cases, Unmarked};
use judge_referee::process::{self, Stage};
use judge_referee::referee::{self, Referee};
use judge_referee::{
    config::Role, problem::Problem, verdict::Verdict, workspace::Workspace, Runnable,
};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::{process::Stdio, time::Duration};

#[derive(clap::Args)]
pub struct Args {
    /// [default: the problem whose folder you stand in]
    problem: Option<String>,
    /// A case's name, or any file [default: what you type]
    case: Option<String>,
    /// Run this executable, or .rs, .cpp or .py file, instead of the problem's solution
    #[arg(long, value_name = "PATH")]
    exe: Option<PathBuf>,
    /// Turn on overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(args: &Args, manifest: Option<&Path>) -> Result<Status> {
    let workspace = Workspace::find(manifest)?;
    // In a problem's folder, a single word that is no problem's full name may be a case.
    let owner = args.problem.as_ref().filter(|_| args.case.is_none()).and_then(|word| {
        let here = select::one(&workspace, None).ok()?;
        let problem = Problem::open(&workspace, here, &args.overrides.0).ok()?;
        let is_case =
            select::fully_named(&workspace, word).is_empty() && one_case(&problem, word).is_ok();
        is_case.then_some(here)
    });
    let (program, case) = match owner {
        Some(program) => (program, &args.problem),
        None => (select::one(&workspace, args.problem.as_deref())?, &args.case),
    };
    let problem = select::open(&workspace, program, &args.overrides.0)?;
    let cases = case.as_deref().map(|name| one_case(&problem, name)).transpose()?;
    let solution = helpers::solution(&problem, args.exe.as_deref(), args.debug)?;
    let case = cases.as_ref().and_then(|cases| cases.first());
    let config = problem.config_for(case)?;
    if let Some(case) = case.filter(|_| config.helper(Role::Interactor).is_some()) {
        return with_interactor(&problem.referee_for(Some(case))?, &solution, case);
    }
    let mut referee = problem.bare_referee(&config)?;
    // Typing takes time, and so does finding out how slow a solution is.
    if args.overrides.0.time_limit.is_none() {
        referee.limits.time = Duration::MAX;
    }
    alone(&referee, &solution, case)
}

fn one_case(problem: &Problem, name: &str) -> Result<Cases> {
    let cases = match Path::new(name).is_file() {
        true => problem.inputs_in(&[name.into()])?,
        false => problem.inputs_in(&problem.places())?.select(&[name.into()])?,
    };
    match &cases[..] {
        [_] => Ok(cases),
        [] => bail!("no cases in {name}"),
        several => {
            let names = several.iter().map(|case| terminal::printable(&case.name)).join(", ");
            bail!("{name:?} could be any of {names}")
        }
    }
}

fn alone(referee: &Referee, solution: &Runnable, case: Option<&Case>) -> Result<Status> {
    if case.is_none() && io::stdin().is_terminal() {
        let key = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        note(format_args!("type the input; {key} ends it"));
    }
    let input = case.map(|case| Unmarked::new(&case.input)).transpose()?;
    let file = input.as_ref().map(|input| process::input(&input.path)).transpose()?;
    let stage = match &file {
        Some(file) => Stage::set(&referee.files, file)?,
        None => Stage::set(&referee.files, io::stdin())?,
    };
    let stdin = file.map_or(Stdio::inherit(), Stdio::from);
    let stdin = if referee.files.input.is_some() { Stdio::null() } else { stdin };
    let run = process::run_attached(&referee.job(solution, &stage), stdin)?;
    match (stage.output()?, &referee.files.output) {
        (Some(written), _) => show(io::stdout(), &written),
        (None, Some(name)) => terminal::warn(format_args!("it wrote no file {name}")),
        (None, None) => {}
    }
    let (cpu, mb) = (run.cpu.as_millis(), run.memory_kb as f64 / 1024.0);
    let usage = format!("{} ms, {cpu} ms of CPU, {mb:.1} MB", run.time.as_millis());
    let Some((verdict, reason)) = referee::failure(&run, referee.limits) else {
        note(format_args!("finished: {usage}"));
        return Ok(Status::Passed);
    };
    note(format_args!("{BAD}{verdict:?}{BAD:#}, {reason}: {usage}"));
    Ok(Status::Rejected)
}

fn with_interactor(referee: &Referee, solution: &Runnable, case: &Case) -> Result<Status> {
    let outcome = referee.judge_case(solution, case)?;
    show(io::stdout(), outcome.dialogue.as_deref().unwrap_or_default());
    show(io::stderr(), &outcome.stderr);
    note(terminal::outcome(&case.name, &outcome));
    Ok(if outcome.verdict == Verdict::AC { Status::Passed } else { Status::Rejected })
}

/// A closed pipe is no reason to stop: the exit code is still wanted.
fn show(mut stream: impl Write, bytes: &[u8]) {
    let _ = stream.write_all(bytes).and_then(|()| stream.flush());
}
