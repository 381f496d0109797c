//! Runs a solution on generated inputs, and looks for a short one that it fails.

use crate::helpers::{BruteForce, Generator};
use crate::terminal;
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use judge_referee::verdict::{Outcome, Verdict};
use judge_referee::{referee::Referee, Runnable};
use std::collections::{hash_map::RandomState, HashSet};
use std::{fs, hash::BuildHasher, path::PathBuf, time::Duration};

/// How many more inputs are tried, after a failure, in search of a shorter one.
const SHRINK_RUNS: u64 = 300;

pub struct Contest {
    pub generator: Generator,
    /// An interactor can do without.
    pub brute_force: Option<BruteForce>,
    pub solution: Runnable,
    pub referee: Referee,
    pub rng: fastrand::Rng,
    /// A hash of each input so far.
    pub seen: (RandomState, HashSet<u64>),
    /// Where an input is kept that has no answer, and so is no case.
    pub crashes: PathBuf,
    pub peak: Peak,
}

/// The most that any run so far has taken.
#[derive(Clone, Copy, Default)]
pub struct Peak {
    pub bytes: usize,
    pub time: Duration,
    pub memory_kb: u64,
}

pub struct Failure {
    pub seed: u64,
    pub size: u64,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
    pub outcome: Outcome,
}

fn progress(steps: u64, message: &'static str) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}")?;
    let bar = ProgressBar::new(steps).with_style(style).with_message(message);
    Ok(bar.with_finish(ProgressFinish::AndClear))
}

impl Contest {
    /// Tries sizes from small to large.
    pub fn search(&mut self, runs: u64, smallest: u64, largest: u64) -> Result<Option<Failure>> {
        let step =
            |run| u128::from(largest - smallest) * u128::from(run) / u128::from(runs - 1).max(1);
        let size = |run| smallest + step(run) as u64;
        let mut runs = progress(runs, "")?.wrap_iter(0..runs);
        runs.find_map(|run| self.try_input(size(run), usize::MAX).transpose()).transpose()
    }

    /// Looks for a shorter failing input than `best`.
    pub fn shrink(&mut self, best: &mut Failure) -> Result<()> {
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

    /// Gives the name of the file.
    pub fn keep(&self, seed: u64, size: u64, input: &[u8]) -> Result<String> {
        let file = self.crashes.join(format!("{seed}-{size}.in"));
        fs::create_dir_all(&self.crashes).and_then(|()| fs::write(&file, input))?;
        Ok(terminal::short(&file))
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
            let place = self.keep(seed, size, &input).map(|file| format!(", kept as {file}"));
            format!(
                "no verdict on the input of seed {seed} and size {size}{}",
                place.unwrap_or_default()
            )
        })?;
        let Peak { bytes, time, memory_kb } = self.peak;
        self.peak = Peak {
            bytes: bytes.max(input.len()),
            time: time.max(outcome.time),
            memory_kb: memory_kb.max(outcome.memory_kb),
        };
        Ok((outcome.verdict != Verdict::AC).then_some(Failure {
            seed,
            size,
            input,
            answer,
            outcome,
        }))
    }
}
