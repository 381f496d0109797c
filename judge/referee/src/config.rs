//! `problem.toml`, and the flags that override it.

use crate::compare::{Comparison, Mode};
use crate::customs::{self, Customs};
use crate::process::{Files, Limits};
use crate::referee::{Referee, Rule};
use crate::Runnable;
use anyhow::{bail, ensure, Context, Result};
use std::path::{Path, PathBuf};
use std::{fs, io::ErrorKind, time::Duration};
use toml_edit::{Document, Item};

pub const FILE_NAME: &str = "problem.toml";

/// The contents of `problem.toml`. Users store these: a key may be added, never changed.
#[derive(Clone, Debug, Default)]
pub struct Config {
    pub title: Option<String>,
    pub url: Option<String>,
    pub judge: Option<String>,
    /// In seconds.
    pub time_limit: Option<f64>,
    /// In MB.
    pub memory_limit: Option<u64>,
    /// In MB.
    pub stack_limit: Option<u64>,
    pub compare: Option<Mode>,
    pub tolerance: Option<f64>,
    pub ignore_case: Option<bool>,
    /// In the file, this and the other paths are relative to its folder.
    pub checker: Option<PathBuf>,
    /// Whether the cases need an interactor.
    pub interactive: Option<bool>,
    pub interactor: Option<PathBuf>,
    /// The file that the solution reads in place of stdin.
    pub input_file: Option<String>,
    /// The file that the solution writes in place of stdout.
    pub output_file: Option<String>,
    pub generator: Option<PathBuf>,
    pub brute: Option<PathBuf>,
    /// Whether `bundle` leaves out the libraries' layers. The key `fast` says the opposite.
    pub small: Option<bool>,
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
            let mut config = Self::parse(&text)?;
            let Self { checker, interactor, generator, brute, .. } = &mut config;
            for path in [checker, interactor, generator, brute].into_iter().flatten() {
                *path = folder.join(&*path);
            }
            config.validate()?;
            Ok(config)
        };
        read().with_context(|| format!("cannot use {}", path.display()))
    }

    fn parse(text: &str) -> Result<Self> {
        let mut config = Self::default();
        for (key, item) in Document::parse(text)?.iter() {
            config.set(key, item)?;
        }
        Ok(config)
    }

    fn set(&mut self, key: &str, item: &Item) -> Result<()> {
        let wrong = |kind: &str| format!("`{key}` must be {kind}");
        let text = || item.as_str().with_context(|| wrong("text in quotes"));
        let switch = || item.as_bool().with_context(|| wrong("true or false"));
        let number = item.as_float().or(item.as_integer().map(|whole| whole as f64));
        let number = || number.with_context(|| wrong("a number"));
        let whole = item.as_integer().and_then(|whole| u64::try_from(whole).ok());
        let whole = || whole.with_context(|| wrong("a whole number above 0"));
        match key {
            "title" => self.title = Some(text()?.into()),
            "url" => self.url = Some(text()?.into()),
            "judge" => self.judge = Some(text()?.into()),
            "time_limit" => self.time_limit = Some(number()?),
            "memory_limit" => self.memory_limit = Some(whole()?),
            "compare" => self.compare = Some(Mode::named(text()?)?),
            "tolerance" => self.tolerance = Some(number()?),
            "checker" => self.checker = Some(text()?.into()),
            "stack_limit" => self.stack_limit = Some(whole()?),
            "ignore_case" => self.ignore_case = Some(switch()?),
            "interactive" => self.interactive = Some(switch()?),
            "interactor" => self.interactor = Some(text()?.into()),
            "input_file" => self.input_file = Some(text()?.into()),
            "output_file" => self.output_file = Some(text()?.into()),
            "generator" => self.generator = Some(text()?.into()),
            "brute" => self.brute = Some(text()?.into()),
            "fast" | "small" => {
                let small = switch()? == (key == "small");
                ensure!(
                    self.small.replace(small) != Some(!small),
                    "`fast` and `small` contradict each other; keep one of them"
                );
            }
            _ => bail!(
                "unknown field `{key}`; the keys are title, url, judge, time_limit, memory_limit, \
                 stack_limit, compare, tolerance, ignore_case, checker, interactive, interactor, \
                 input_file, output_file, generator, brute, fast and small"
            ),
        }
        Ok(())
    }

    /// These settings, but for those that `over` has.
    pub fn overridden(self, over: Self) -> Result<Self> {
        // The comparison, its tolerance and the checker are one setting.
        let (compare, tolerance, checker) = match (over.compare, over.tolerance, over.checker) {
            (None, None, None) => (self.compare, self.tolerance, self.checker),
            (Some(Mode::Float), None, None) => (Some(Mode::Float), self.tolerance, None),
            asked => asked,
        };
        let merged = Self {
            title: over.title.or(self.title),
            url: over.url.or(self.url),
            judge: over.judge.or(self.judge),
            time_limit: over.time_limit.or(self.time_limit),
            memory_limit: over.memory_limit.or(self.memory_limit),
            stack_limit: over.stack_limit.or(self.stack_limit),
            compare,
            tolerance,
            ignore_case: over.ignore_case.or(self.ignore_case),
            checker,
            interactive: over
                .interactive
                .or(over.interactor.as_ref().map(|_| true))
                .or(self.interactive),
            interactor: over.interactor.or(self.interactor),
            input_file: over.input_file.or(self.input_file),
            output_file: over.output_file.or(self.output_file),
            generator: over.generator.or(self.generator),
            brute: over.brute.or(self.brute),
            small: over.small.or(self.small),
        };
        merged.validate()?;
        Ok(merged)
    }

    pub fn validate(&self) -> Result<()> {
        self.limits()?;
        self.comparison()?;
        for name in self.input_file.iter().chain(&self.output_file) {
            let plain =
                !name.contains(['/', '\\', ':', '\0']) && !matches!(&**name, "" | "." | "..");
            ensure!(plain, "{name:?} must be the name of a file, without a folder");
        }
        Ok(())
    }

    /// What is allowed, but is probably a mistake.
    pub fn warning(&self) -> Option<String> {
        let tolerance = self.tolerance.filter(|&tolerance| tolerance >= 1.0)?;
        Some(format!(
            "a tolerance of {tolerance} accepts almost any number; for 6 digits, write 1e-6"
        ))
    }

    /// The file of the program that has `role`: the one that is set, or else `beside`, which looks
    /// for one by its usual name.
    pub fn helper(&self, role: Role, beside: impl Fn(Role) -> Option<PathBuf>) -> Option<PathBuf> {
        let set = match role {
            Role::Checker if self.compare.is_some() || self.tolerance.is_some() => return None,
            Role::Interactor if self.interactive == Some(false) => return None,
            Role::Checker => &self.checker,
            Role::Interactor => &self.interactor,
            Role::Generator => &self.generator,
            Role::BruteForce => &self.brute,
        };
        set.clone().or_else(|| beside(role))
    }

    /// The referee that these settings make with these helpers.
    pub fn referee(
        &self,
        checker: Option<Runnable>,
        interactor: Option<Runnable>,
    ) -> Result<Referee> {
        Ok(Referee {
            limits: self.limits()?,
            rule: checker.map_or(Rule::Compare(self.comparison()?), Rule::Checker),
            interactor,
            files: self.files(),
            variables: Vec::new(),
            full_marks: self.customs().full_marks,
        })
    }

    pub fn files(&self) -> Files {
        Files { input: self.input_file.clone(), output: self.output_file.clone() }
    }

    fn customs(&self) -> Customs {
        customs::of(self.judge.as_deref())
    }

    fn limits(&self) -> Result<Limits> {
        let seconds = self.time_limit.unwrap_or(2.0);
        ensure!(
            seconds > 0.0 && seconds <= 86_400.0,
            "the time limit must be above 0 and at most 86400 seconds, not {seconds}"
        );
        let memory = self.memory_limit.unwrap_or(512);
        let stack = self.stack_limit.or(self.customs().stack_limit).unwrap_or(memory);
        for (what, megabytes) in [("memory", memory), ("stack", stack)] {
            ensure!(
                (1..=1 << 20).contains(&megabytes),
                "the {what} limit must be from 1 to 1048576 MB, not {megabytes}"
            );
        }
        let time = Duration::from_secs_f64(seconds);
        Ok(Limits { time, memory_kb: memory * 1024, stack_kb: stack * 1024 })
    }

    /// A tolerance alone means `float`, which keeps the judge's other customs.
    fn comparison(&self) -> Result<Comparison> {
        let usual = self.customs().comparison;
        let tolerance = self.tolerance.unwrap_or(1e-6);
        ensure!(
            tolerance.is_finite() && tolerance >= 0.0,
            "the tolerance must be a finite number from 0 up, not {tolerance}"
        );
        let comparison = match (self.compare, self.tolerance) {
            (None, None) => usual,
            _ if self.checker.is_some() => {
                bail!("a checker replaces `compare` and `tolerance`; give one or the other")
            }
            (None | Some(Mode::Float), _) => Comparison { mode: Mode::Float, tolerance, ..usual },
            (Some(mode), None) => Comparison { mode, ..Comparison::LINES },
            (Some(_), Some(_)) => bail!("a tolerance needs the `float` comparison"),
        };
        let ignore_case = self.ignore_case.unwrap_or(comparison.ignore_case);
        Ok(Comparison { ignore_case, ..comparison })
    }
}

/// A program that a problem has beside its solution.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Checker,
    Interactor,
    Generator,
    BruteForce,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Checker, Self::Interactor, Self::Generator, Self::BruteForce];

    /// As in `examples/NAME_gen.rs`.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Generator => "gen",
            Self::BruteForce => "brute",
        }
    }

    /// Its usual name, for the solution `target`.
    pub fn name_for(self, target: &str) -> String {
        format!("{target}_{}", self.suffix())
    }
}
