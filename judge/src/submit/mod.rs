//! `judge submit`: all but the last click. It logs in nowhere and posts nothing.

mod browser;
pub mod clipboard;

use crate::bundle::{self, Made, Submissions};
use crate::terminal::{self, printable, say, warn};
use crate::{check, destination::Destination, pages, select, templates, Status};
use anyhow::{ensure, Result};
use judge_referee::{address::Address, config, problem::Problem};
use std::path::Path;

#[derive(clap::Args)]
pub struct Args {
    /// [default: the problem whose folder you stand in]
    problem: Option<String>,
    #[command(flatten)]
    options: bundle::Options,
}

pub fn run(args: &Args, manifest: Option<&Path>) -> Result<Status> {
    Submissions::around(manifest, |workspace, submissions| {
        let program = select::one(workspace, args.problem.as_deref())?;
        let status = submissions.withdraw(&program.name).and_then(|()| {
            let problem = select::open(workspace, program, &args.options.overrides.0)?;
            submit(&args.options, &problem, &submissions.of(&program.name).check(false)?)
        });
        Ok(status.unwrap_or_else(|error| bundle::failure(program, error)))
    })
}

fn submit(options: &bundle::Options, problem: &Problem, file: &Destination) -> Result<Status> {
    let cases = problem.cases()?;
    let testdata = terminal::short(&problem.testdata);
    let lacks_samples = cases.iter().all(|case| templates::is_toy_input(&case.input));
    ensure!(
        !lacks_samples || cases.is_empty() || options.no_verify,
        "nothing has been checked, as the only case is the template's toy: put the statement's \
         sample in {testdata}/sample.in and sample.out"
    );
    let can_run = !cases.is_empty() && !problem.config_for(cases.with_helper())?.lacks_interactor();
    if can_run && !options.no_verify {
        match check::problem(problem)? {
            Status::Passed => {}
            status => return Ok(status),
        }
    }
    let made = bundle::bundle(options, problem, Some(file))?;
    if lacks_samples {
        warn(format_args!("{testdata} has none of the statement's samples"));
    }
    hand_over(problem, &made, &file.path);
    Ok(Status::Passed)
}

/// Copies the file and opens its page, as far as that works, and lists what is left to do.
fn hand_over(problem: &Problem, made: &Made, file: &Path) {
    let (judge, file) = (problem.judge, file.display());
    let handing = match clipboard::copy(&made.text) {
        _ if judge.takes_upload => format!("upload {file}"),
        Ok(()) => format!("paste: the clipboard holds {file}"),
        Err(error) => {
            warn(format_args!("there is no clipboard: {error:#}"));
            format!("copy in the text of {file}")
        }
    };
    let language = match judge.other_editions.is_empty() {
        true => "Rust".into(),
        false => format!("Rust {}", made.edition),
    };
    let steps = [open_page(problem), format!("choose the language {language}"), handing];
    say("\nTo submit:");
    (1..).zip(steps).for_each(|(number, step)| say(format_args!("  {number}. {step}")));
}

/// Gives the user's step.
fn open_page(problem: &Problem) -> String {
    let url = problem.config.url.as_deref().map(str::trim).unwrap_or_default();
    let Some(address) = Address::parse(url).filter(|_| browser::is_plain(url)) else {
        let settings = terminal::short(&problem.testdata.join(config::FILE_NAME));
        warn(format_args!(
            "no page is opened, as {settings} has no `url` that is an http or https address"
        ));
        return format!("open the problem's submit page on {}", problem.judge.name);
    };
    if let Some(site) = address.judge().filter(|site| site.name != problem.judge.name) {
        warn(format_args!(
            "the file is for {}, but the page is {}'s",
            problem.judge.name, site.name
        ));
    }
    let (page, further) = match pages::submit_page(url) {
        Some(page) => (page, ""),
        None => (url.into(), ", and its submit form from there"),
    };
    match browser::open(&page) {
        Ok(()) => format!("go to the page that has opened, {}{further}", printable(&page)),
        Err(error) => {
            warn(format_args!("there is no browser: {error:#}"));
            format!("open {}{further}", printable(&page))
        }
    }
}

/// Lets `command` outlive this process and its terminal's Ctrl-C, holding none of its streams.
fn detach(command: &mut std::process::Command) -> &mut std::process::Command {
    use std::process::Stdio;
    judge_system::tool::in_own_group(command)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
}
