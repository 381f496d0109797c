//! `problem.toml`, and the flags that override it.

use crate::compare::{Comparison, Mode};
use crate::judges::Judge;
use crate::process::Limits;
use crate::referee::{Referee, Rule};
use anyhow::{anyhow, bail, ensure, Context, Result};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::{fs, io::ErrorKind, time::Duration};

pub const FILE_NAME: &str = "problem.toml";

/// The contents of `problem.toml`. Users store these: a key may be added, never changed.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    pub title: Option<String>,
    pub url: Option<String>,
    pub judge: Option<String>,
    /// In seconds.
    pub time_limit: Option<f64>,
    /// In MB.
    pub memory_limit: Option<u64>,
    pub compare: Option<Mode>,
    pub tolerance: Option<f64>,
    /// Relative to the file's folder.
    pub checker: Option<PathBuf>,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Judging (each overrides problem.toml)")]
pub struct Overrides {
    /// Wall-clock time for one case [default: 2]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,
    /// Peak resident memory [default: 512]
    #[arg(long, value_name = "MB")]
    memory_limit: Option<u64>,
    /// How output is compared with the answer [default: lines]
    #[arg(long, value_name = "MODE")]
    compare: Option<Mode>,
    /// The absolute or relative error that `float` allows [default: 1e-6]
    #[arg(long)]
    tolerance: Option<f64>,
    /// A testlib checker, run as `checker INPUT OUTPUT ANSWER`
    #[arg(long, value_name = "PATH")]
    checker: Option<PathBuf>,
}

impl Config {
    /// Reads `folder`'s file; a folder without one has the defaults.
    pub fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        let read = || -> Result<Self> {
            let text = match fs::read_to_string(&path) {
                Err(error) if matches!(error.kind(), ErrorKind::NotFound) => {
                    return Ok(Self::default())
                }
                text => text?,
            };
            let mut config: Self = toml_edit::de::from_str(&text)?;
            config.checker = config.checker.map(|checker| folder.join(checker));
            config.validate()?;
            Ok(config)
        };
        read().with_context(|| format!("cannot use {}", path.display()))
    }

    pub fn validate(&self) -> Result<()> {
        self.judge()?;
        self.referee(&Overrides::default()).map(drop)
    }

    pub fn judge(&self) -> Result<&'static Judge> {
        let named = self.judge.as_deref().map(Judge::named);
        named.unwrap_or(Ok(&Judge::all()[0])).map_err(|message| anyhow!(message))
    }

    pub fn referee(&self, flags: &Overrides) -> Result<Referee> {
        let seconds = flags.time_limit.or(self.time_limit).unwrap_or(2.0);
        ensure!(
            seconds > 0.0 && seconds <= 86_400.0,
            "the time limit must be above 0 and at most 86400 seconds, not {seconds}"
        );
        let megabytes = flags.memory_limit.or(self.memory_limit).unwrap_or(512);
        ensure!(
            (1..=1 << 20).contains(&megabytes),
            "the memory limit must be from 1 to 1048576 MB, not {megabytes}"
        );
        let limits = Limits { time: Duration::from_secs_f64(seconds), memory_kb: megabytes * 1024 };
        let stored = rule(self.compare, self.tolerance, &self.checker)?;
        let kept_tolerance = self.tolerance.filter(|_| flags.compare == Some(Mode::Float));
        let asked = rule(flags.compare, flags.tolerance.or(kept_tolerance), &flags.checker)?;
        let rule = asked.or(stored).unwrap_or(Rule::Compare(Comparison::LINES));
        Ok(Referee { limits, rule })
    }
}

/// The rule that three settings make, if any is set. A tolerance alone means `float`.
fn rule(
    mode: Option<Mode>,
    tolerance: Option<f64>,
    checker: &Option<PathBuf>,
) -> Result<Option<Rule>> {
    let mode = match (mode, tolerance, checker) {
        (None, None, checker) => return Ok(checker.clone().map(Rule::Checker)),
        (_, _, Some(_)) => {
            bail!("a checker replaces `compare` and `tolerance`; give one or the other")
        }
        (None | Some(Mode::Float), ..) => Mode::Float,
        (Some(mode), None, _) => mode,
        (Some(_), Some(_), _) => bail!("a tolerance needs the `float` comparison"),
    };
    let tolerance = tolerance.unwrap_or(1e-6);
    ensure!(
        tolerance.is_finite() && tolerance >= 0.0,
        "the tolerance must be a finite number from 0 up, not {tolerance}"
    );
    Ok(Some(Rule::Compare(Comparison { mode, tolerance })))
}
