//! `judge stress`: a solution against its brute force, on generated inputs.

use crate::config::{Config, Overrides};
use crate::process::{self, Limits};
use crate::referee::{self, Outcome, Referee, Verdict};
use crate::report::{self, say, GOOD};
use crate::workspace::Workspace;
use crate::{cases, Status};
use anyhow::{bail, Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

/// The size that the last run asks of the generator; the first asks for 1.
const MAX_SIZE: u64 = 1000;

/// How many more inputs are tried, after a failure, in search of a shorter one.
const SHRINK_RUNS: usize = 300;

#[derive(clap::Args)]
pub struct Args {
    /// [default: the problem whose folder you stand in]
    problem: Option<String>,
    /// Test this program instead of the problem's solution
    #[arg(long, value_name = "PATH")]
    exe: Option<PathBuf>,
    /// The same seed and number of runs give the same inputs [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// How many inputs to try
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    #[command(flatten)]
    overrides: Overrides,
}

struct Contest {
    generator: PathBuf,
    brute_force: PathBuf,
    solution: PathBuf,
    referee: Referee,
    scratch: tempfile::TempDir,
}

struct Failure {
    size: u64,
    input: Vec<u8>,
    answer: Vec<u8>,
    outcome: Outcome,
}

pub fn run(args: &Args, manifest: Option<&Path>) -> Result<Status> {
    let workspace = Workspace::find(manifest)?;
    let problems = workspace.select(args.problem.as_slice())?;
    let [problem] = &problems[..] else {
        bail!("name one of: {}", problems.iter().map(|problem| &problem.name).join(", "));
    };
    let helper = |suffix: &str, role: &str| {
        let name = format!("{}_{suffix}", problem.target.name);
        let mut programs = workspace.programs().into_iter();
        let found = programs
            .find(|other| other.target.name == name && other.package.id == problem.package.id);
        found.with_context(|| {
            format!("{} has no {role}: add examples/{name}.rs to its package", problem.name)
        })
    };
    let (generator, brute_force) = (helper("gen", "generator")?, helper("brute", "brute force")?);
    let contest = Contest {
        referee: Config::load(&problem.testdata)?.referee(&args.overrides)?,
        generator: workspace.build(&generator)?,
        brute_force: workspace.build(&brute_force)?,
        solution: args.exe.clone().map_or_else(|| workspace.build(problem), Ok)?,
        scratch: tempfile::tempdir()?,
    };

    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let Some(failure) = contest.search(seed, args.runs.into())? else {
        say(format_args!("{GOOD}{} runs agreed{GOOD:#} (seed {seed})", args.runs));
        return Ok(Status::Passed);
    };
    say(report::outcome(&format!("{}, at size {}", problem.name, failure.size), &failure.outcome));
    say(format_args!("smallest failing input found:\n{}", report::head(&failure.input, 20)));
    say(format_args!("repeat with: {}", repeat_command(args.seed.is_none().then_some(seed))));
    let saved = save(&problem.testdata, &failure).context("cannot save the case")?;
    say(format_args!("saved as {}", report::short(&saved)));
    Ok(Status::Rejected)
}

impl Contest {
    /// Tries sizes from small to large; after a failure, looks for a shorter failing input.
    fn search(&self, seed: u64, runs: u64) -> Result<Option<Failure>> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}")?;
        let bar = ProgressBar::new(runs)
            .with_style(style)
            .with_finish(indicatif::ProgressFinish::AndClear);
        for run in 0..runs {
            let size = 1 + (MAX_SIZE - 1) * run / (runs - 1).max(1);
            let Some(mut best) = self.try_input(rng.u64(..), size, usize::MAX)? else {
                bar.inc(1);
                continue;
            };
            bar.set_message("looking for a smaller input");
            // Each failure by time costs the whole limit, so only a few are waited for.
            let mut patience = 5;
            for _ in 0..SHRINK_RUNS {
                let size = rng.u64(best.size.div_ceil(2)..=best.size);
                if let Some(shorter) = self.try_input(rng.u64(..), size, best.input.len())? {
                    patience -= i32::from(shorter.outcome.verdict == Verdict::TLE);
                    best = shorter;
                }
                if patience == 0 {
                    break;
                }
            }
            return Ok(Some(best));
        }
        Ok(None)
    }

    /// Judges the solution on one generated input, if that is shorter than `below` bytes.
    fn try_input(&self, seed: u64, size: u64, below: usize) -> Result<Option<Failure>> {
        let request = self.file("request", format!("{seed} {size}\n").as_bytes())?;
        let input = ask(&self.generator, &request)
            .with_context(|| format!("the generator failed on `{seed} {size}`"))?;
        if input.len() >= below {
            return Ok(None);
        }
        let input_file = self.file("input", &input)?;
        let answer = ask(&self.brute_force, &input_file).with_context(|| {
            format!("the brute force failed on\n{}\n", report::head(&input, 20))
        })?;
        let command = process::command(&self.solution);
        let outcome = self.referee.judge(command, &input_file, &self.file("answer", &answer)?)?;
        Ok((outcome.verdict != Verdict::AC).then_some(Failure { size, input, answer, outcome }))
    }

    fn file(&self, name: &str, contents: &[u8]) -> Result<PathBuf> {
        let path = self.scratch.path().join(name);
        // Truncating a file makes some file systems write it to disk at once.
        let _ = fs::remove_file(&path);
        fs::write(&path, contents)?;
        Ok(path)
    }
}

/// What a generator or a brute force prints for `input`.
fn ask(program: &Path, input: &Path) -> Result<Vec<u8>> {
    let run = process::run(process::command(program), process::stdin(input)?, Limits::HELPER)?;
    match referee::failure(&run, Limits::HELPER) {
        Some((verdict, reason)) => bail!("{verdict:?}, {reason}"),
        None => Ok(run.stdout),
    }
}

/// Stores the failure as the first free `stress_N`, unless it is a case already.
fn save(folder: &Path, failure: &Failure) -> Result<PathBuf> {
    let holds = |path: &Path, bytes: &[u8]| fs::read(path).is_ok_and(|held| held == bytes);
    let known = cases::list(folder)?.into_iter().find(|case| {
        holds(&case.input, &failure.input)
            && case.answer().is_ok_and(|path| holds(&path, &failure.answer))
    });
    if let Some(case) = known {
        return Ok(case.input);
    }
    fs::create_dir_all(folder)?;
    let free = |path: &PathBuf| {
        ["in", "out", "ans"].iter().all(|ending| !path.with_extension(ending).exists())
    };
    let input = (1u64..)
        .map(|n| folder.join(format!("stress_{n}.in")))
        .find(free)
        .context("no free name")?;
    for (path, bytes) in [(&input.with_extension("out"), &failure.answer), (&input, &failure.input)]
    {
        File::options().write(true).create_new(true).open(path)?.write_all(bytes)?;
    }
    Ok(input)
}

/// This command as it was typed, quoted for a shell, with the seed if that was left to chance.
fn repeat_command(seed: Option<u64>) -> String {
    let plain = |char: char| char.is_ascii_alphanumeric() || "_-./=:,+".contains(char);
    let words = std::env::args_os().skip(1).map(|word| match &*word.to_string_lossy() {
        word if !word.is_empty() && word.chars().all(plain) => word.to_string(),
        word if cfg!(windows) => format!("\"{word}\""),
        word => format!("'{}'", word.replace('\'', r"'\''")),
    });
    let through_cargo = std::env::var_os("CARGO").is_some();
    let words = words.chain(seed.map(|seed| format!("--seed {seed}"))).join(" ");
    format!("{}judge {words}", if through_cargo { "cargo " } else { "" })
}
