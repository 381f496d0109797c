//! `judge bundle`: one file for a judge that has no crates.

mod output;
mod platform;
mod settings;
mod sources;
mod verify;
mod written;

use crate::workspace::{Program, Workspace};
use crate::{config::Overrides, judges::Judge, problem::Problem, report, Status};
use anyhow::{ensure, Context, Result};
use cargo_metadata::semver::Version;
use judge_bundler::{Build, Request};
use judge_referee::{cases::Case, process, Runnable};
use output::Output;
use std::path::{Path, PathBuf};
use written::Written;

/// From this many bytes of input, the speed of reading can be felt.
const LARGE_INPUT: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// Any binary or example [default: the problem whose folder you stand in, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// The file to write, or `-` for stdout [default: target/submit/PROBLEM.rs]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Verify with this compiler, such as the judge's own version
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// Keep the libraries' optional layers, such as the vector scanner: a faster, longer file
    #[arg(long, visible_alias = "no-small", overrides_with_all = ["fast", "small"])]
    fast: bool,
    /// Leave them out, whatever problem.toml says [default]
    #[arg(long)]
    small: bool,
    /// Skip the compile and the cases
    #[arg(long)]
    no_verify: bool,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(args: &Args, manifest: Option<&Path>) -> Result<Status> {
    let workspace = Workspace::find(manifest)
        .map_err(|error| withdraw_all(args, Written::without_cargo(manifest).as_ref(), error))?;
    let written = Written::in_target(&workspace.metadata.target_directory);
    let programs = workspace.select(&args.problems);
    let programs = programs.map_err(|error| withdraw_all(args, Some(&written), error))?;
    ensure!(programs.len() == 1 || args.output.is_none(), "-o is for one problem; name it");
    // First of all, so that not even Ctrl-C leaves an old bundle to be taken for the new one.
    for program in programs.iter().filter(|_| args.output.is_none()) {
        written.withdraw(&program.name)?;
    }
    let mut worst = Status::Passed;
    for program in &programs {
        let output =
            Output::new(args.output.as_ref().unwrap_or(&written.submission(&program.name)));
        let result = output.check(&workspace, &written, &[]).and_then(|()| {
            bundle(args, &workspace, program, &output, &written).or_else(|error| {
                written.withdraw(&program.name)?;
                output.withdraw(&workspace, &written).and(Err(error))
            })
        });
        let result = result.with_context(|| format!("{} is not bundled", program.name));
        let rejected = result.as_ref().is_err_and(|error| error.is::<verify::Rejected>());
        let status = report::status(result.map(|()| Status::Passed));
        worst = worst.max(if rejected { Status::Rejected } else { status });
        ensure!(!process::interrupted(), "interrupted");
    }
    Ok(worst)
}

/// Withdraws the bundles that were asked for when `error` came before their problems were found.
fn withdraw_all(args: &Args, written: Option<&Written>, error: anyhow::Error) -> anyhow::Error {
    let Some(written) = written else { return error };
    let is_asked_for = |name: &String| {
        let mut asked = args.problems.iter().map(|own| own.trim_end_matches(['/', '\\']));
        args.problems.is_empty() || asked.any(|own| Path::new(name).ends_with(own))
    };
    let mut names = written.submissions().into_iter().filter(is_asked_for);
    match names.try_for_each(|name| written.withdraw(&name)) {
        Ok(()) => error,
        Err(also) => error.context(also),
    }
}

fn bundle(
    args: &Args,
    workspace: &Workspace,
    program: &Program,
    output: &Output,
    written: &Written,
) -> Result<()> {
    let problem = Problem::open(workspace, program, &args.overrides)?;
    let judge = problem.judge;
    let scratch = tempfile::tempdir()?;
    let executable = &scratch.path().join(format!("main{}", std::env::consts::EXE_SUFFIX));
    let Program { package, target, .. } = program;
    let request = Request {
        program: judge_bundler::Program { workspace: &workspace.metadata, package, target },
        platform: &platform::of(judge),
        small: args.small || !args.fast && problem.config.small != Some(false),
        build: (!args.no_verify).then_some(Build { rustc: args.rustc.as_deref(), executable }),
        cargo_build: &|| problem.build(false).map(drop),
    };
    let bundle = judge_bundler::bundle(&request)?;
    output.check(workspace, written, &bundle.files)?;
    bundle.warnings.iter().for_each(report::warn);
    settings::warnings(workspace, judge, &bundle.text).iter().for_each(report::warn);
    let mut verified = match &bundle.compiled_by {
        None => "not verified".into(),
        Some(rustc) => format!(
            "compiles with rustc {rustc} in edition {}{}; {}",
            bundle.edition,
            their_version(judge, rustc),
            verify::verify(&Runnable::new(executable), &problem)?
        ),
    };
    output.write(&bundle.text, written)?;
    if request.small && !args.small && has_large_input(&problem) {
        // The layers matter only to a program that uses them, and whose file can hold them.
        let fast = judge_bundler::bundle(&Request { small: false, build: None, ..request });
        if fast.is_ok_and(|fast| fast.text != bundle.text) {
            verified += "; the input is large, and --fast gives a longer file that is faster";
        }
    }

    let size = format!("{} of {} bytes for {}", bundle.text.len(), judge.size_limit, judge.name);
    let size = match judge.other_editions.is_empty() {
        true => size,
        false => format!("{size}; submit it as Rust {}", bundle.edition),
    };
    match output {
        Output::Stdout => report::note(format_args!("{}: {size}; {verified}", program.name)),
        Output::File(path) => {
            report::say(format_args!("{}: {size}; {verified}", report::short(path)))
        }
    }
    Ok(())
}

fn has_large_input(problem: &Problem) -> bool {
    let is_large = |case: &Case| case.input.metadata().is_ok_and(|file| file.len() >= LARGE_INPUT);
    problem.inputs_in(&problem.places()).is_ok_and(|cases| cases.iter().any(is_large))
}

/// A remark on the judge's compiler, if that is another than `ours`.
fn their_version(judge: &Judge, ours: &Version) -> String {
    let ours = format!("{}.{}", ours.major, ours.minor);
    let theirs = judge.rustc.as_ref().filter(|&theirs| *theirs != ours);
    theirs.map_or(String::new(), |theirs| format!(" ({} has {theirs})", judge.name))
}
