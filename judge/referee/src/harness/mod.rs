//! Makes each case of a problem a named test of `cargo test`.

mod runner;

use crate::report::{self, Palette};
use crate::workspace::{Program, Workspace};
use crate::{config::Config, files, problem::Problem, verdict::Verdict, Runnable};
use anyhow::{anyhow, ensure, Result};
use runner::{Body, Test};
use std::{cell::OnceCell, path::Path, process::ExitCode, rc::Rc};

/// The `main` of a test with `harness = false`: runs `exe` on each case of `problem`, whose folder
/// `testdata/<problem>` is looked for from the package's folder upwards. Finding no case is a failure.
pub fn test_cases(problem: &str, exe: &str) -> ExitCode {
    let (own, here) =
        (Path::new("testdata").join(problem), std::env::current_dir().unwrap_or_default());
    let folder = here.ancestors().map(|root| root.join(&own)).find(|folder| folder.is_dir());
    in_workspace(|workspace| {
        let is_here = |it: &&Program| files::same(it.package_folder(), &here);
        let programs = workspace.programs.iter().filter(is_here);
        let built = Path::new(exe).file_stem().unwrap_or_default();
        let program = (programs.clone().find(|it| it.name == problem || it.target == problem))
            .or(programs.clone().find(|it| *it.target == *built));
        let folder = folder.or(program.map(|it| it.testdata.clone())).unwrap_or(own);
        let home = program.map(|program| (workspace, program));
        tests("", Problem::load(problem, &folder, home, &Config::default()), Some(exe.into()))
    })
}

/// As [`test_cases`], for every example of `package` that has a folder in `testdata/`.
pub fn test_examples(package: &str) -> ExitCode {
    in_workspace(|workspace| {
        let is_own = |it: &&Program| it.is_example && it.package == package && it.testdata.is_dir();
        let each = workspace.programs.iter().filter(is_own).flat_map(|example| {
            let problem = Problem::open(workspace, example, &Config::default());
            tests(&format!("{}::", example.name), problem, None)
        });
        let mut tests: Vec<_> = each.collect();
        if tests.is_empty() {
            let error = anyhow!("no example of {package} has a folder in testdata/");
            tests.push(failing("has_examples".into(), error));
        }
        tests
    })
}

fn in_workspace(tests: impl FnOnce(&Workspace) -> Vec<Test>) -> ExitCode {
    match Workspace::find(None) {
        Ok(workspace) => runner::run(tests(&workspace)),
        Err(error) => runner::run(vec![failing("has_cases".into(), error)]),
    }
}

/// A test for each case. The programs are built by the first of them that runs.
fn tests<'a>(prefix: &str, problem: Result<Problem<'a>>, exe: Option<String>) -> Vec<Test<'a>> {
    let tests = problem.and_then(|problem| try_tests(prefix, problem, exe));
    tests.unwrap_or_else(|error| vec![failing(format!("{prefix}has_cases"), error)])
}

fn try_tests<'a>(
    prefix: &str,
    mut problem: Problem<'a>,
    exe: Option<String>,
) -> Result<Vec<Test<'a>>> {
    problem.is_test = true;
    problem.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    let ignored = |name: &str, reason: &str| Test {
        name: format!("{prefix}{name}"),
        body: Body::Ignored(reason.into()),
    };
    let cases = problem.cases()?;
    if problem.config_for(cases.with_helper())?.lacks_interactor() {
        return Ok(vec![ignored("cases", "it is interactive, and has no interactor")]);
    }
    let skipped = cases.skipped.iter().map(|(path, reason)| {
        (files::short(path.strip_prefix(&problem.testdata).unwrap_or(path)), reason)
    });
    let skipped: Vec<_> = skipped.collect();
    let reasons = skipped.iter().map(|(name, reason)| format!("\n{name} is not run: {reason}"));
    ensure!(
        !cases.is_empty(),
        "no cases in {}: add CASE.in and CASE.out{}",
        problem.testdata.display(),
        reasons.collect::<String>()
    );

    // The executable that came with the test has the features of the test's command.
    let exe = exe.filter(|_| problem.config.feature_flags().is_empty());
    let solution = exe.map(|exe| OnceCell::from(Ok(Runnable::new(exe)))).unwrap_or_default();
    let shared = Rc::new((problem, solution));
    let tests = cases.iter().cloned().map(|case| {
        let (name, shared) = (format!("{prefix}{}", case.name), Rc::clone(&shared));
        let run = move || {
            let (problem, solution) = &*shared;
            let solution = solution.get_or_init(|| problem.solution(None, false)).as_ref();
            let solution = solution.map_err(|error| anyhow!("{error:#}"))?;
            let outcome = problem.referee_for(Some(&case))?.judge_case(solution, &case)?;
            let passed = outcome.verdict == Verdict::AC;
            ensure!(passed, report::outcome(&case.name, &outcome, Palette::PLAIN));
            Ok(())
        };
        Test { name, body: Body::Run(Box::new(run)) }
    });
    Ok(tests.chain(skipped.iter().map(|(name, reason)| ignored(name, reason))).collect())
}

fn failing(name: String, error: anyhow::Error) -> Test<'static> {
    Test { name, body: Body::Run(Box::new(|| Err(error))) }
}
