//! The settings of a problem. The table here gives the keys of `problem.toml` and their flags.

use crate::compare::{Comparison, Mode};
use crate::process::{Files, Limits};
use crate::setting::{Given, Setting};
use crate::{files, judges::Judge};
use anyhow::{bail, ensure, Context, Result};
use std::path::{Path, PathBuf};
use std::{ffi::OsStr, time::Duration};
use toml_edit::Document;

pub const FILE_NAME: &str = "problem.toml";

pub struct Key {
    pub name: &'static str,
    pub help: &'static str,
    /// What its flag calls the value; empty if it has no flag.
    pub value_name: &'static str,
}

macro_rules! settings {
    ($($(#[doc = $help:literal])+ $key:ident: $type:ty $(as $value_name:literal)?,)*) => {
        /// The contents of `problem.toml`. Users store these: a key may be added, never changed.
        #[derive(Clone, Debug, Default)]
        pub struct Config {
            $($(#[doc = $help])+ pub $key: Option<$type>,)*
        }

        pub const KEYS: &[Key] = &[$(Key {
            name: stringify!($key),
            help: concat!($($help),+),
            value_name: concat!($($value_name)?),
        }),*];

        impl Config {
            fn set(&mut self, key: &str, given: Given) -> Result<()> {
                match key {
                    $(stringify!($key) => self.$key = Some(Setting::read(key, given)?),)*
                    _ => bail!("unknown field `{key}`; the keys are {}", stringify!($($key),*)
                        .replace('\n', " ")),
                }
                Ok(())
            }

            fn or(self, other: Self) -> Self {
                Self { $($key: self.$key.or(other.$key),)* }
            }
        }
    };
}

settings! {
    /// For people
    title: String,
    /// The problem's address, which decides the judge if none is set
    url: String,
    /// Where it is submitted, such as codeforces or atcoder [default: luogu]
    judge: String as "NAME",
    /// Wall-clock time for one case [default: 2]
    time_limit: f64 as "SECONDS",
    /// Peak resident memory [default: 512]
    memory_limit: u64 as "MB",
    /// The size of the stack [default: the judge's, or else the memory limit]
    stack_limit: u64 as "MB",
    /// lines, exact, words, tokens or float [default: the judge's, or else lines]
    compare: Mode as "MODE",
    /// The absolute or relative error that `float` allows [default: 1e-6]
    tolerance: f64 as "ERROR",
    /// In place of a tolerance: allow this absolute error
    absolute_error: f64 as "ERROR",
    /// In place of a tolerance: allow this relative error
    relative_error: f64 as "ERROR",
    /// Take upper-case and lower-case letters for the same
    ignore_case: bool as "BOOL",
    /// A testlib checker, run as `checker INPUT OUTPUT ANSWER`
    checker: PathBuf as "PATH",
    /// A testlib interactor, run as `interactor INPUT TOUT [ANSWER]`
    interactor: PathBuf as "PATH",
    /// The cases cannot be run without an interactor
    interactive: bool as "BOOL",
    /// The file that the solution reads in place of stdin
    input_file: String as "NAME",
    /// The file that the solution writes in place of stdout
    output_file: String as "NAME",
    /// A program that gets `SEED SIZE` and prints an input
    generator: PathBuf as "PATH",
    /// A program that prints the right answer, however slowly
    brute: PathBuf as "PATH",
    /// Cargo features to turn on
    features: Vec<String> as "FEATURES",
    /// Turn on all of the package's features
    all_features: bool as "BOOL",
    /// Turn off the package's default features
    no_default_features: bool as "BOOL",
    /// Whether `bundle` keeps the libraries' layers
    fast: bool,
    /// The opposite of `fast`
    small: bool,
}

impl Config {
    /// Reads `folder`'s file; a folder without one has the defaults.
    pub fn load(folder: &Path) -> Result<Self> {
        let (path, mut config) = (folder.join(FILE_NAME), Self::default());
        if !path.exists() {
            return Ok(config);
        }
        let text = files::read_text(&path)?;
        let read = || {
            for (key, item) in Document::parse(text)?.iter() {
                config.set(key, Given::Stored(item, folder))?;
            }
            config.validate().map(|()| config)
        };
        read().with_context(|| format!("cannot use {}", path.display()))
    }

    /// Sets `key` to what was typed after its flag.
    pub fn set_flag(&mut self, key: &str, text: &OsStr) -> Result<()> {
        self.set(key, Given::Typed(text))
    }

    /// These settings, but for those that `over` has.
    pub fn overridden(mut self, over: Self) -> Result<Self> {
        // The comparison, its tolerance and the checker are one setting.
        if over.has_rule() {
            (self.compare, self.checker) = (None, None);
            if over.compare != Some(Mode::Float) || over.has_tolerance() {
                (self.tolerance, self.absolute_error, self.relative_error) = (None, None, None);
            }
        }
        if over.interactor.is_some() {
            self.interactive = None;
        }
        let merged = over.or(self);
        merged.validate().map(|()| merged)
    }

    pub fn validate(&self) -> Result<()> {
        self.limits()?;
        self.comparison()?;
        for name in self.input_file.iter().chain(&self.output_file) {
            let plain =
                !name.contains(['/', '\\', ':', '\0']) && !matches!(&**name, "" | "." | "..");
            ensure!(plain, "{name:?} must be the name of a file, without a folder");
        }
        ensure!(
            self.fast.is_none() || self.fast != self.small,
            "`fast` and `small` contradict each other; keep one of them"
        );
        Ok(())
    }

    /// What is allowed, but is probably a mistake.
    pub fn warning(&self) -> Option<String> {
        let tolerance = self.tolerance.or(self.relative_error).filter(|&it| it >= 1.0)?;
        Some(format!(
            "a tolerance of {tolerance} accepts almost any number; for 6 digits, write 1e-6"
        ))
    }

    /// Whether these settings say how an output is judged.
    pub fn has_rule(&self) -> bool {
        self.compare.is_some() || self.has_tolerance() || self.checker.is_some()
    }

    fn has_tolerance(&self) -> bool {
        self.tolerance.or(self.absolute_error).or(self.relative_error).is_some()
    }

    pub fn is_fast(&self) -> bool {
        self.fast == Some(true) || self.small == Some(false)
    }

    pub fn is_interactive(&self) -> bool {
        self.interactive.unwrap_or(self.interactor.is_some())
    }

    /// If so, its cases are only transcripts.
    pub fn lacks_interactor(&self) -> bool {
        self.is_interactive() && self.interactor.is_none()
    }

    /// The file of the program that has `role`.
    pub fn helper(&self, role: Role) -> Option<&Path> {
        match role {
            Role::Checker => self.checker.as_deref(),
            Role::Interactor => self.interactor.as_deref().filter(|_| self.is_interactive()),
            Role::Generator => self.generator.as_deref(),
            Role::BruteForce => self.brute.as_deref(),
        }
    }

    pub fn files(&self) -> Files {
        Files { input: self.input_file.clone(), output: self.output_file.clone() }
    }

    /// The flags that choose its features, as Cargo spells them.
    pub fn feature_flags(&self) -> Vec<String> {
        let named = self.features.iter().flatten().map(|name| format!("--features={name}"));
        let switches = [
            (self.all_features, "--all-features"),
            (self.no_default_features, "--no-default-features"),
        ];
        let on = switches.into_iter().filter(|(is_on, _)| *is_on == Some(true));
        named.chain(on.map(|(_, flag)| flag.into())).collect()
    }

    pub fn judge(&self) -> Result<&'static Judge> {
        self.judge.as_deref().map_or(Ok(&Judge::all()[0]), Judge::named)
    }

    pub fn limits(&self) -> Result<Limits> {
        let seconds = self.time_limit.unwrap_or(2.0);
        ensure!(
            seconds > 0.0 && seconds <= 86_400.0,
            "the time limit must be above 0 and at most 86400 seconds, not {seconds}"
        );
        let memory = self.memory_limit.unwrap_or(512);
        let stack = self.stack_limit.or(self.judge()?.stack_limit).unwrap_or(memory);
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
    pub fn comparison(&self) -> Result<Comparison> {
        let usual = self.judge()?.comparison;
        let comparison = match (self.compare, self.has_tolerance()) {
            (None, false) => usual,
            _ if self.checker.is_some() => {
                bail!("a checker replaces `compare` and `tolerance`; give one or the other")
            }
            (None | Some(Mode::Float), _) => self.with_errors(usual)?,
            (Some(mode), false) => Comparison { mode, ..Comparison::LINES },
            (Some(_), true) => bail!("a tolerance needs the `float` comparison"),
        };
        let ignore_case = self.ignore_case.unwrap_or(comparison.ignore_case);
        Ok(Comparison { ignore_case, ..comparison })
    }

    /// An error that is given by its kind holds for integers too, and the other kind is then 0.
    fn with_errors(&self, usual: Comparison) -> Result<Comparison> {
        let by_kind = self.absolute_error.or(self.relative_error).is_some();
        ensure!(
            !by_kind || self.tolerance.is_none(),
            "give either `tolerance`, or `absolute_error` and `relative_error`"
        );
        let default = if by_kind { 0.0 } else { self.tolerance.unwrap_or(1e-6) };
        let [absolute, relative] =
            [self.absolute_error, self.relative_error].map(|error| error.unwrap_or(default));
        for error in [absolute, relative] {
            ensure!(
                error.is_finite() && error >= 0.0,
                "the tolerance must be a finite number from 0 up, not {error}"
            );
        }
        let inexact_integers = usual.inexact_integers || by_kind;
        Ok(Comparison { mode: Mode::Float, absolute, relative, inexact_integers, ..usual })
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
