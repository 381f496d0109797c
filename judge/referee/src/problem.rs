//! One problem: the only way to its settings, cases, programs and referees.

use crate::build::{Build, Profile, DEBUG_FLAGS};
use crate::cases::{Case, Cases, Search};
use crate::compile::Compiler;
use crate::config::{self, Config, Role};
use crate::referee::{Referee, Rule};
use crate::workspace::{Program, Workspace};
use crate::{address::Address, files, judges::Judge, places, Runnable};
use anyhow::{ensure, Context, Result};
use std::path::{Path, PathBuf};
use std::{cell::RefCell, collections::HashMap};

pub struct Problem<'a> {
    pub name: String,
    /// For a case that brings no settings of its own.
    pub config: Config,
    pub judge: &'static Judge,
    /// Where `problem.toml` is, or would be.
    pub testdata: PathBuf,
    pub warnings: Vec<String>,
    pub home: Option<(&'a Workspace, &'a Program)>,
    /// Under `cargo test` Cargo makes debug builds, and the time limit only stops a hang.
    pub(crate) is_test: bool,
    /// What the user has set, which comes before what lies among the cases.
    stated: Config,
    helpers: RefCell<HashMap<PathBuf, Runnable>>,
}

impl<'a> Problem<'a> {
    pub fn open(workspace: &'a Workspace, program: &'a Program, flags: &Config) -> Result<Self> {
        Self::load(&program.name, &program.testdata, Some((workspace, program)), flags)
    }

    /// Its settings and cases are in `folder`. Without a `home`, it is in no workspace.
    pub fn load(
        name: &str,
        folder: &Path,
        home: Option<(&'a Workspace, &'a Program)>,
        flags: &Config,
    ) -> Result<Self> {
        let beside = |role| home.and_then(|(all, own)| places::of_helper(all, own, role));
        let usual = Config {
            checker: beside(Role::Checker),
            interactor: beside(Role::Interactor),
            generator: beside(Role::Generator),
            brute: beside(Role::BruteForce),
            ..Config::default()
        };
        let stated = usual.overridden(Config::load(folder)?)?.overridden(flags.clone())?;
        let inherited = home.map(|(_, program)| places::settings(program)).transpose()?;
        let mut config = inherited.unwrap_or_default().overridden(stated.clone())?;
        let mut warnings = Vec::from_iter(config.warning());
        let address = config.url.as_deref().and_then(Address::parse);
        if let (None, Some(address)) = (&config.judge, address) {
            config.judge = address.judge().map(|judge| judge.name.clone());
            warnings.extend(address.remark());
        }
        Ok(Self {
            name: name.into(),
            judge: config.judge()?,
            config,
            testdata: folder.into(),
            warnings,
            home,
            is_test: false,
            stated,
            helpers: RefCell::default(),
        })
    }

    /// Its own cases, which may be none. What looks like one elsewhere in its package is named.
    pub fn cases(&self) -> Result<Cases> {
        let places = self.places();
        let mut cases = self.cases_in(&places)?;
        let reason = format!("if it is a case, move it to {}", files::short(&self.testdata));
        for stray in self.home.iter().flat_map(|(all, own)| places::strays(all, own)) {
            if !places.iter().any(|place| stray.starts_with(place)) {
                cases.skip(stray, &reason);
            }
        }
        Ok(cases)
    }

    pub fn places(&self) -> Vec<PathBuf> {
        let elsewhere = self.home.map(|(workspace, program)| places::of_cases(workspace, program));
        [self.testdata.clone()].into_iter().chain(elsewhere.unwrap_or_default()).collect()
    }

    pub fn cases_in(&self, places: &[PathBuf]) -> Result<Cases> {
        self.search(places, self.config.is_interactive())
    }

    /// As [`cases_in`](Self::cases_in), with those that have no answer.
    pub fn inputs_in(&self, places: &[PathBuf]) -> Result<Cases> {
        self.search(places, true)
    }

    fn search(&self, places: &[PathBuf], answer_optional: bool) -> Result<Cases> {
        let programs = self.home.iter().flat_map(|(workspace, _)| &workspace.programs);
        let others = programs.map(|it| it.testdata.clone()).filter(|it| *it != self.testdata);
        let (foreign, url) = (&others.collect::<Vec<_>>(), self.config.url.as_deref());
        let mut cases = Cases::gather(places, Search { answer_optional, foreign, url })?;

        let mut idle = Vec::new();
        for case in cases.iter() {
            let config = self.config_for(Some(case))?;
            for role in [Role::Checker, Role::Interactor] {
                let own = case.settings.helper(role).filter(|&it| config.helper(role) != Some(it));
                idle.extend(own.map(|file| case.shown(file)));
            }
        }
        for file in idle {
            cases.skip(file, "the problem's own settings take its place");
        }
        let used = Role::ALL.map(|role| self.config.helper(role).map(PathBuf::from));
        for file in used.into_iter().flatten().chain([self.testdata.join(config::FILE_NAME)]) {
            cases.account_for(&file);
        }
        Ok(cases)
    }

    /// The settings, with what lies beside `case` where the user has set nothing.
    pub fn config_for(&self, case: Option<&Case>) -> Result<Config> {
        let own = case.map(|case| case.settings.clone()).unwrap_or_default();
        self.config.clone().overridden(own)?.overridden(self.stated.clone())
    }

    /// For inputs that are not among `cases`. It has the checker or interactor that lies among them.
    pub fn referee(&self, cases: &Cases) -> Result<Referee> {
        let mut referee = self.referee_for(cases.with_helper())?;
        referee.limits = self.bare_referee(&self.config)?.limits;
        Ok(referee)
    }

    /// Builds the checker and the interactor, if there are any and that is not done yet.
    pub fn referee_for(&self, case: Option<&Case>) -> Result<Referee> {
        let config = self.config_for(case)?;
        ensure!(
            !config.lacks_interactor(),
            "{0} is interactive, and has no interactor: give --interactor, or start one with \
             `cargo judge new {0} --interactor`",
            self.name
        );
        let helper = |role| {
            let shown = |file: &Path| case.map_or(file.into(), |case| case.shown(file));
            config.helper(role).map(|file| self.build_helper(file, &shown(file), false)).transpose()
        };
        let mut referee = self.bare_referee(&config)?;
        referee.rule = helper(Role::Checker)?.map_or(referee.rule, Rule::Checker);
        referee.interactor = helper(Role::Interactor)?;
        Ok(referee)
    }

    /// One without helpers.
    pub fn bare_referee(&self, config: &Config) -> Result<Referee> {
        let mut limits = config.limits()?;
        limits.time *= if self.is_test { 30 } else { 1 };
        Ok(Referee {
            limits,
            rule: Rule::Compare(config.comparison()?),
            interactor: None,
            files: config.files(),
            variables: self.judge.variables.clone(),
            full_marks: &self.judge.full_marks,
            compares_tout: self.stated.has_rule(),
        })
    }

    /// The problem's own solution, or else `exe`, built with the judge's `cfg`s and variables.
    pub fn solution(&self, exe: Option<&Path>, debug: bool) -> Result<Runnable> {
        let judge = Some(self.judge).filter(|_| !self.is_test);
        let profile = if self.is_test { Profile::Debug } else { Profile::Release };
        let Some(path) = exe else {
            let (_, program) = self.home.context("there is no workspace to build in")?;
            return self.build(program, profile, judge, debug);
        };
        if let Some(program) = self.program_at(path) {
            return self.build(program, profile, judge, debug);
        }
        let mut compiler = self.compiler();
        compiler.edition = Some(self.judge.edition);
        compiler.variables = self.judge.variables.clone();
        compiler.rust_flags.extend(self.judge.cfgs().map(|cfg| format!("--cfg={cfg}")));
        if self.judge.sets("ONLINE_JUDGE") || self.judge.cfgs().any(|cfg| cfg == "ONLINE_JUDGE") {
            compiler.cpp_flags.push("-DONLINE_JUDGE".into());
        }
        if debug {
            compiler.rust_flags.extend(DEBUG_FLAGS.map(String::from));
            compiler.cpp_flags.extend(["-ftrapv", "-D_GLIBCXX_ASSERTIONS"].map(String::from));
        }
        compiler.runnable(path)
    }

    /// A generator or a brute force. It is built to stop on an overflow, and so cannot lie by one.
    pub fn oracle(&self, path: &Path) -> Result<Runnable> {
        self.build_helper(path, path, true)
    }

    /// A `.rs`, `.cpp` or `.py` file, or an executable. Cargo builds one of its own targets.
    fn build_helper(&self, path: &Path, shown: &Path, overflow_checks: bool) -> Result<Runnable> {
        if let Some(built) = self.helpers.borrow().get(path) {
            return Ok(built.clone());
        }
        let built = match self.program_at(path) {
            Some(program) => {
                self.build(program, Profile::Helper { overflow_checks }, None, false)?
            }
            None if overflow_checks => {
                self.compiler().with_overflow_checks().runnable_as(path, shown)?
            }
            None => self.compiler().runnable_as(path, shown)?,
        };
        let built = built.called(files::short(shown).as_ref());
        self.helpers.borrow_mut().insert(path.into(), built.clone());
        Ok(built)
    }

    fn build(
        &self,
        program: &Program,
        profile: Profile,
        judge: Option<&Judge>,
        checks: bool,
    ) -> Result<Runnable> {
        let (workspace, own) = self.home.context("there is no workspace to build in")?;
        let is_own = program.manifest == own.manifest;
        let features = if is_own { self.config.feature_flags() } else { Vec::new() };
        let build = Build { profile, checks, is_test: self.is_test, judge, features };
        build.run(workspace, program)
    }

    fn compiler(&self) -> Compiler {
        let cache = self.home.map(|(workspace, _)| workspace.scratch().join("programs"));
        // So that a `testlib.h` there serves a checker from a zip.
        let roots = self.home.map(|(workspace, _)| workspace.root.clone());
        let headers = [self.testdata.clone()].into_iter().chain(roots).collect();
        Compiler { cache, headers, ..Compiler::default() }
    }

    fn program_at(&self, path: &Path) -> Option<&'a Program> {
        self.home?.0.program_at(path)
    }
}
