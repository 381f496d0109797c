//! Runs a compiled bundle on the cases, and holds it to Cargo's build of the same program.

use crate::helpers::{is_toy, Generator};
use crate::terminal;
use anyhow::{bail, Result};
use judge_referee::referee::{Referee, Rule};
use judge_referee::verdict::{Outcome, Verdict};
use judge_referee::{config::Role, problem::Problem, Runnable};

/// The sizes of the inputs that the generator is asked for.
const SIZES: [u64; 6] = [1, 3, 10, 30, 100, Generator::MAX_SIZE];

/// How often a difference must come out the same, since a program may use chance or the clock.
const REPEATS: usize = 4;

/// A verdict against the solution, as opposed to a failure to bundle it.
#[derive(Debug)]
pub struct Rejected(String);

impl std::fmt::Display for Rejected {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Rejected {}

/// Says what was verified.
pub fn verify(bundle: &Runnable, problem: &Problem) -> Result<String> {
    let cases = problem.cases()?;
    if problem.config_for(cases.with_helper())?.lacks_interactor() {
        return Ok("not run, as it has no interactor".into());
    }
    terminal::about(&cases);
    let referee = problem.referee(&cases)?;
    let generator = (!is_toy(problem, Role::Generator)).then(|| Generator::of(problem));
    let generator = generator.and_then(|it| unless_broken(it, "no inputs were generated")?);
    let has_inputs = !cases.is_empty() || generator.is_some();
    let original = has_inputs.then(|| problem.solution(None, false));
    let original =
        original.and_then(|built| unless_broken(built, "Cargo's build was not compared"));

    for case in cases.iter() {
        let referee = problem.referee_for(Some(case))?;
        let ours = referee.judge_case(bundle, case)?;
        let theirs =
            original.as_ref().map(|original| referee.judge_case(original, case)).transpose()?;
        let differs = theirs.filter(|theirs| ends_differently(&ours, theirs));
        if ours.verdict != Verdict::AC {
            let cargo = differs.map_or(String::new(), |theirs| {
                format!(", on which Cargo's build differs and gets {:?}", theirs.verdict)
            });
            let outcome = terminal::outcome(&case.name, &ours);
            let hint = match (ours.verdict, &referee.rule) {
                (Verdict::WA, Rule::Compare(_)) if referee.interactor.is_none() => {
                    "If several answers are right, `cargo judge new NAME --checker` starts a checker. "
                }
                _ => "",
            };
            let hint = hint.replace("NAME", &problem.name);
            bail!(Rejected(format!(
                "the file fails a case{cargo}:\n{outcome}\n{hint}--no-verify writes the file anyway."
            )));
        } else if let Some(theirs) = differs {
            let outcome = terminal::outcome(&case.name, &theirs);
            terminal::warn(format_args!("Cargo's build differs, and fails a case:\n{outcome}"));
        }
    }
    let mut summary = match cases.len() {
        0 => "no cases to run".into(),
        count => format!("{count} of {count} cases passed"),
    };
    if let Some((generator, original)) = generator.zip(original) {
        match compare(&generator, &referee, [bundle, &original])? {
            0 => {}
            count => summary += &format!("; same as Cargo's build on {count} generated inputs"),
        }
    }
    Ok(summary)
}

/// The bundle itself may be sound when something that checks it is not.
fn unless_broken<T>(result: Result<T>, consequence: &str) -> Option<T> {
    result.map_err(|error| terminal::warn(format_args!("{consequence}: {error:#}"))).ok()
}

/// Time and memory vary between two builds of one program.
fn hits_a_limit(outcome: &Outcome) -> bool {
    matches!(outcome.verdict, Verdict::TLE | Verdict::MLE)
}

fn ends_differently(ours: &Outcome, theirs: &Outcome) -> bool {
    ours.verdict != theirs.verdict && !hits_a_limit(ours) && !hits_a_limit(theirs)
}

/// Runs the bundle and Cargo's build on generated inputs, and gives on how many they agreed.
fn compare(generator: &Generator, referee: &Referee, builds: [&Runnable; 2]) -> Result<usize> {
    let mut agreed = 0;
    for (seed, size) in (1..).zip(SIZES) {
        let Some(input) = unless_broken(generator.input(seed, size), "not all inputs were tried")
        else {
            break;
        };
        let run_both =
            || anyhow::Ok([referee.run(builds[0], &input)?, referee.run(builds[1], &input)?]);
        let first = run_both()?;
        let [ours, theirs] = &first;
        if first.iter().any(hits_a_limit) {
            break;
        }
        let compares_output = ours.verdict == Verdict::AC && referee.interactor.is_none();
        let same = ours.verdict == theirs.verdict
            && (!compares_output
                || ours.printed == theirs.printed
                || referee.compare(&input, &ours.printed, &theirs.printed)?.is_none());
        if same {
            agreed += 1;
            continue;
        }
        let is_again = |again: [Outcome; 2]| {
            first.iter().zip(again).all(|(a, b)| a.verdict == b.verdict && a.printed == b.printed)
        };
        if (1..REPEATS).all(|_| run_both().is_ok_and(is_again)) {
            bail!(
                "the file differs from Cargo's build on this generated input:\n{}\nThe file {}\nCargo's build {}",
                terminal::head(&input, 10),
                ending(ours),
                ending(theirs)
            );
        }
    }
    Ok(agreed)
}

fn ending(outcome: &Outcome) -> String {
    match outcome.verdict {
        Verdict::AC => format!("prints:\n{}", terminal::head(&outcome.printed, 10)),
        verdict => {
            format!("gets {verdict:?}: {}\n{}", outcome.detail, terminal::head(&outcome.stderr, 4))
        }
    }
}
