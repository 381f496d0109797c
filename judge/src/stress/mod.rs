//! `judge stress`: a solution against its brute force, on generated inputs.

mod save;

use crate::helpers::{self, BruteForce, Generator};
use crate::terminal::{self, say, warn, GOOD};
use crate::{flags::Overrides, select, Status};
use anyhow::{bail, Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use itertools::Itertools;
use judge_referee::referee::{Referee, Rule};
use judge_referee::verdict::{Outcome, Verdict};
use judge_referee::{config::Role, workspace::Workspace, Runnable};
use std::collections::{hash_map::RandomState, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, hash::BuildHasher};

/// How many more inputs are tried, after a failure, in search of a shorter one.
const SHRINK_RUNS: u64 = 300;

#[derive(clap::Args)]
pub struct Args {
    /// [default: the problem whose folder you stand in]
    problem: Option<String>,
    /// Test this executable, or .rs, .cpp or .py file, instead of the problem's solution
    #[arg(long, value_name = "PATH")]
    exe: Option<PathBuf>,
    /// The same seed and number of runs give the same inputs [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// How many inputs to try
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Turn on overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    overrides: Overrides,
}

struct Contest {
    generator: Generator,
    /// An interactor can do without.
    brute_force: Option<BruteForce>,
    solution: Runnable,
    referee: Referee,
    rng: fastrand::Rng,
    /// A hash of each input so far.
    seen: (RandomState, HashSet<u64>),
    /// Where an input is kept on which a helper fails.
    crashes: PathBuf,
}

struct Failure {
    size: u64,
    input: Vec<u8>,
    answer: Option<Vec<u8>>,
    outcome: Outcome,
}

pub fn run(args: &Args, manifest: Option<&Path>) -> Result<Status> {
    let workspace = Workspace::find(manifest)?;
    let program = select::one(&workspace, args.problem.as_deref())?;
    let problem = select::open(&workspace, program, &args.overrides.0)?;
    helpers::require(&problem, Role::Generator, "generator")?;
    let cases = problem.cases()?;
    if !problem.config_for(cases.with_helper())?.is_interactive() {
        helpers::require(&problem, Role::BruteForce, "brute force")?;
    }
    let referee = problem.referee(&cases)?;
    let needs_answer = referee.interactor.is_none() || matches!(referee.rule, Rule::Checker(_));
    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let mut contest = Contest {
        generator: Generator::of(&problem)?.context("no generator")?,
        brute_force: BruteForce::of(&problem)?.filter(|it| needs_answer || !it.is_toy),
        solution: helpers::solution(&problem, args.exe.as_deref(), args.debug)?,
        referee,
        rng: fastrand::Rng::with_seed(seed),
        seen: Default::default(),
        crashes: workspace.scratch().join("crashes").join(&problem.name),
    };
    let toy = contest.brute_force.as_ref().filter(|it| it.is_toy).map(|it| &it.program.name);
    let generator = Some(&contest.generator).filter(|it| it.is_toy).map(|it| &it.program.name);
    for (role, file) in [("generator", generator), ("brute force", toy)] {
        if let Some(file) = file {
            warn(format_args!("the {role} is still the template's toy: write yours in {file}"));
        }
    }

    let has_toy_answers = toy.is_some();
    let repeat = format!("repeat with: {}", repeat_command(args.seed.is_none().then_some(seed)));

    let found = contest.search(args.runs.into()).map_err(|error| {
        say(&repeat);
        error
    });
    let Some(mut failure) = found? else {
        let (runs, count) = (args.runs, contest.seen.1.len());
        say(format_args!(
            "{GOOD}{runs} runs agreed{GOOD:#} (seed {seed})\ndistinct inputs: {count}"
        ));
        if runs > 1 && count <= (runs as usize / 20).max(1) {
            warn("the inputs hardly vary: does the generator use the seed that it is given?");
        }
        return Ok(Status::Passed);
    };
    let save = |failure: &Failure, earlier| {
        let Failure { input, answer, .. } = failure;
        save::save(&problem.testdata, input, answer.as_deref(), earlier)
            .context("cannot save the case")
    };
    // At once, so that neither Ctrl-C nor a helper's crash can lose it.
    let first = (!has_toy_answers).then(|| save(&failure, None));
    let shrunk = contest.shrink(&mut failure);
    say(terminal::outcome(
        &format!("{}, at size {}", problem.name, failure.size),
        &failure.outcome,
    ));
    say(format_args!("smallest failing input found:\n{}", terminal::head(&failure.input, 20)));
    say(repeat);
    let Some(saved) = first.transpose()? else {
        bail!("the case is not saved, as its answer is from the template's toy brute force");
    };
    let saved = save(&failure, Some(saved))?;
    say(format_args!("saved as {}", terminal::short(&saved.input)));
    shrunk.context("the search for a smaller input ended early").map(|()| Status::Rejected)
}

fn progress(steps: u64, message: &'static str) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}")?;
    let bar = ProgressBar::new(steps).with_style(style).with_message(message);
    Ok(bar.with_finish(ProgressFinish::AndClear))
}

impl Contest {
    /// Tries sizes from small to large.
    fn search(&mut self, runs: u64) -> Result<Option<Failure>> {
        let size = |run| 1 + (Generator::MAX_SIZE - 1) * run / (runs - 1).max(1);
        let mut runs = progress(runs, "")?.wrap_iter(0..runs);
        runs.find_map(|run| self.try_input(size(run), usize::MAX).transpose()).transpose()
    }

    /// Looks for a shorter failing input than `best`.
    fn shrink(&mut self, best: &mut Failure) -> Result<()> {
        // Each failure by time costs the whole limit, so only a few are waited for.
        let mut patience = 5;
        for _ in progress(SHRINK_RUNS, "looking for a smaller input")?.wrap_iter(0..SHRINK_RUNS) {
            let size = self.rng.u64(best.size.div_ceil(2)..=best.size);
            if let Some(shorter) = self.try_input(size, best.input.len())? {
                patience -= i32::from(shorter.outcome.verdict == Verdict::TLE);
                *best = shorter;
            }
            if patience == 0 {
                break;
            }
        }
        Ok(())
    }

    /// Judges the solution on one generated input, if that is shorter than `below` bytes.
    fn try_input(&mut self, size: u64, below: usize) -> Result<Option<Failure>> {
        // It fits a C++ `int`.
        let seed = self.rng.u64(..1 << 31);
        let input = self.generator.input(seed, size)?;
        self.seen.1.insert(self.seen.0.hash_one(&input));
        if input.len() >= below {
            return Ok(None);
        }
        let judge = || {
            let answer = self.brute_force.as_ref().map(|it| it.answer(&input)).transpose()?;
            anyhow::Ok((
                self.referee.judge_bytes(&self.solution, &input, answer.as_deref())?,
                answer,
            ))
        };
        let (outcome, answer) = judge().with_context(|| {
            let file = self.crashes.join(format!("{seed}-{size}.in"));
            let kept = fs::create_dir_all(&self.crashes).and_then(|()| fs::write(&file, &input));
            let place = kept.map(|()| format!(", kept as {}", terminal::short(&file)));
            format!(
                "no verdict on the input of seed {seed} and size {size}{}",
                place.unwrap_or_default()
            )
        })?;
        Ok((outcome.verdict != Verdict::AC).then_some(Failure { size, input, answer, outcome }))
    }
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
