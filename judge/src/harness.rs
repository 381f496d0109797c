//! Makes each case in `testdata/` a named test of `cargo test`.

use crate::config::{Config, Overrides};
use crate::referee::Verdict;
use crate::workspace::Workspace;
use crate::{cases, process, report};
use anyhow::{anyhow, ensure, Result};
use libtest_mimic::{Arguments, Trial};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};

/// The `main` of a test with `harness = false`: runs `exe` on each case of `testdata/<problem>`,
/// which is looked for from the package's folder upwards. Finding no case is a failure.
pub fn test_cases(problem: &str, exe: &str) -> ExitCode {
    let own = Path::new("testdata").join(problem);
    let here = std::env::current_dir().unwrap_or_default();
    let folder = here.ancestors().map(|root| root.join(&own)).find(|folder| folder.is_dir());
    let exe = PathBuf::from(exe);
    run(trials("", &folder.unwrap_or(own), move || Ok(exe.clone())))
}

/// As [`test_cases`], for every example of `package` that has a folder in `testdata/`.
pub fn test_examples(package: &str) -> ExitCode {
    let list = || -> Result<Vec<Trial>> {
        let workspace = Arc::new(Workspace::find(None)?);
        let mut examples = workspace.problems();
        examples.retain(|problem| problem.package.name == package && problem.target.is_example());
        ensure!(!examples.is_empty(), "no example of {package} has a folder in testdata/");
        let each = examples.iter().flat_map(|example| {
            let (workspace, name) = (Arc::clone(&workspace), example.name.clone());
            trials(&format!("{name}::"), &example.testdata, move || {
                let example = workspace.named(&name)?;
                example.executable(example.build_with(&mut workspace.cargo("build"))?)
            })
        });
        Ok(each.collect())
    };
    run(list().unwrap_or_else(|error| vec![failing("has_examples", &error)]))
}

fn run(trials: Vec<Trial>) -> ExitCode {
    // Programs run one at a time, and no build may run beside one: it would be taken for a stray.
    let arguments = Arguments { test_threads: Some(1), ..Arguments::from_args() };
    libtest_mimic::run(&arguments, trials).exit_code()
}

/// A test for each case in `folder`. The program is built by the first of them that runs.
fn trials(
    prefix: &str,
    folder: &Path,
    build: impl Fn() -> Result<PathBuf> + Send + Sync + 'static,
) -> Vec<Trial> {
    let load =
        || Ok((Config::load(folder)?.referee(&Overrides::default())?, cases::require(folder)?));
    let (mut referee, cases) = match load() {
        Ok(loaded) => loaded,
        Err(error) => return vec![failing(&format!("{prefix}has_cases"), &error)],
    };
    // These are debug builds, and speed is not what is tested: the limit only stops a hang.
    referee.limits.time *= 30;
    let shared = Arc::new((referee, build, OnceLock::new()));
    let trials = cases.into_iter().map(|case| {
        let shared = Arc::clone(&shared);
        Trial::test(format!("{prefix}{}", case.name), move || {
            let (referee, build, exe) = &*shared;
            let exe = exe.get_or_init(build).as_ref().map_err(|error| anyhow!("{error:#}"))?;
            let outcome = referee.judge_case(process::command(exe), &case);
            match outcome.map_err(|error| format!("{error:#}"))? {
                outcome if outcome.verdict == Verdict::AC => Ok(()),
                outcome => {
                    Err(anstream::adapter::strip_str(&report::outcome(&case.name, &outcome)).into())
                }
            }
        })
    });
    trials.collect()
}

fn failing(name: &str, error: &anyhow::Error) -> Trial {
    let message = format!("{error:#}");
    Trial::test(name, move || Err(message.into()))
}
