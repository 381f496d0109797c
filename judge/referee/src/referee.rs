//! Turns one run of a program into a verdict.

use crate::cases::{Case, Unmarked};
use crate::compare::Comparison;
use crate::excerpt::{self, Mismatch};
use crate::files::read;
use crate::process::{self, End, Limits, Run, Stage, OUTPUT_LIMIT};
use crate::testlib::{self, Ruling};
use crate::verdict::{Outcome, Verdict};
use crate::{checker, report, runnable::absolute, Runnable};
use anyhow::{bail, ensure, Result};
use judge_system::scratch::Scratch;
use judge_system::waiting::{wait_for, PATIENCE};
use std::{path::Path, process::Stdio};

pub use crate::process::Files;

#[derive(Clone, Debug)]
pub enum Rule {
    Compare(Comparison),
    /// A testlib checker.
    Checker(Runnable),
}

/// In all its methods, an error means that no verdict could be reached.
#[derive(Clone, Debug)]
pub struct Referee {
    pub limits: Limits,
    pub rule: Rule,
    /// A testlib interactor. It gives the verdict; only a checker has a say after it.
    pub interactor: Option<Runnable>,
    pub files: Files,
    /// Set for the solution.
    pub variables: Vec<(String, String)>,
    pub(crate) full_marks: &'static [String],
    /// Whether the user has said how to judge what an interactor leaves in `TOUT`.
    pub(crate) compares_tout: bool,
}

/// Why an output is not accepted: in words, or as its first difference from the answer.
type Objection = (String, Option<Mismatch>);

impl Referee {
    pub fn judge_case(&self, solution: &Runnable, case: &Case) -> Result<Outcome> {
        let judge = || self.judge(solution, &case.input, self.answer_to(case)?);
        match self.limits.time > PATIENCE {
            true => wait_for(format_args!("case {}", excerpt::printable(&case.name)), judge),
            false => judge(),
        }
    }

    /// The case's answer file, which only an interactive case may lack.
    pub fn answer_to<'a>(&self, case: &'a Case) -> Result<Option<&'a Path>> {
        match self.interactor {
            Some(_) => Ok(case.answer.as_deref()),
            None => case.required_answer().map(Some),
        }
    }

    /// Without an answer, AC means that the solution ended well, and that an interactor agrees.
    pub fn judge_bytes(
        &self,
        solution: &Runnable,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Outcome> {
        let scratch = Scratch::new()?;
        let answer = answer.map(|answer| scratch.write("answer", answer)).transpose()?;
        self.judge(solution, &scratch.write("input", input)?, answer.as_deref())
    }

    /// [`judge_bytes`](Self::judge_bytes) without an answer.
    pub fn run(&self, solution: &Runnable, input: &[u8]) -> Result<Outcome> {
        self.judge_bytes(solution, input, None)
    }

    /// Why the problem's comparison or checker rejects `output`, if it does.
    pub fn compare(&self, input: &[u8], output: &[u8], answer: &[u8]) -> Result<Option<String>> {
        let scratch = Scratch::new()?;
        let (input, answer) = (scratch.write("input", input)?, scratch.write("answer", answer)?);
        Ok(self.objection(&input, output, &answer)?.map(|objection| match objection {
            (_, Some(mismatch)) => report::mismatch(&mismatch, report::Palette::PLAIN),
            (words, None) => words,
        }))
    }

    fn judge(&self, solution: &Runnable, input: &Path, answer: Option<&Path>) -> Result<Outcome> {
        let (input, answer) = (Unmarked::new(input)?, answer.map(Unmarked::new).transpose()?);
        let (input, answer) = (&*input.path, answer.as_ref().map(|it| &*it.path));
        let mut outcome = match &self.interactor {
            Some(interactor) => self.judge_dialogue(solution, interactor, input, answer)?,
            None => self.judge_output(solution, input, answer)?,
        };
        if outcome.verdict != Verdict::AC {
            outcome.input = excerpt::start(&read(input)?);
        }
        Ok(outcome)
    }

    fn judge_output(
        &self,
        solution: &Runnable,
        input: &Path,
        answer: Option<&Path>,
    ) -> Result<Outcome> {
        let file = process::input(input)?;
        let stage = Stage::set(&self.files, &file)?;
        let stdin = if self.files.input.is_some() { Stdio::null() } else { file.into() };
        let run = process::run(&self.job(solution, &stage), stdin)?;
        let mut outcome = self.outcome(run);
        let mut objection = None;
        match (&self.files.output, stage.output()?) {
            (_, Some(written)) => outcome.printed = written,
            (Some(name), None) => objection = Some((format!("it wrote no file {name}"), None)),
            (None, None) => {}
        }
        if outcome.verdict == Verdict::AC {
            if let (None, Some(answer)) = (&objection, answer) {
                objection = self.objection(input, &outcome.printed, answer)?;
            }
            reject(&mut outcome, objection);
        }
        Ok(outcome)
    }

    fn judge_dialogue(
        &self,
        solution: &Runnable,
        interactor: &Runnable,
        input: &Path,
        answer: Option<&Path>,
    ) -> Result<Outcome> {
        process::input(input)?;
        let scratch = Scratch::new()?;
        let log = scratch.write("tout", b"")?;
        let files = [input, &log].into_iter().chain(answer).map(absolute);
        let host = process::Job::helper(interactor, files.collect());
        let talk = process::converse(&self.job(solution, &Stage::default()), &host)?;
        let (run, heard) = (&talk.interactor, &talk.transcript);
        let ruling = testlib::ruling("interactor", interactor, run, heard, self.full_marks);
        let mut outcome =
            Outcome { dialogue: Some(talk.transcript), ..self.outcome(talk.solution) };

        // An interactor that ends unprovoked has the first word. After the solution has failed,
        // it can only complain of the silence.
        match ruling {
            _ if outcome.verdict != Verdict::AC && !talk.interactor_first => {
                if talk.deadlock {
                    outcome.detail += "\nboth sides were waiting: flush the output after each \
                                       line, and read no further than the interactor has written";
                }
            }
            Ruling::Broken => bail!(
                "{}\n{}",
                broken("interactor", interactor, run),
                report::dialogue(outcome.dialogue.as_deref().unwrap_or_default())
            ),
            Ruling::Foreign(sign) => bail!(foreign("interactor", interactor, &sign)),
            Ruling::Rejected(reason) => reject(&mut outcome, Some((reason, None))),
            Ruling::Accepted { .. } if outcome.verdict != Verdict::AC => {}
            Ruling::Accepted { .. } => {
                let (tout, empty) = (read(&log)?, scratch.write("answer", b"")?);
                let has_checker = matches!(self.rule, Rule::Checker(_));
                if has_checker || !tout.iter().all(u8::is_ascii_whitespace) {
                    let objection = self.objection(input, &tout, answer.unwrap_or(&empty))?;
                    // It may be the solution's replies, or a mere log.
                    ensure!(
                        objection.is_none() || has_checker || self.compares_tout && answer.is_some(),
                        "the interactor {} left this in TOUT, which is not the case's answer:\n{}\n\
                         To judge it, give a checker, or set `compare` if it must be the answer",
                        interactor.name,
                        excerpt::start(&tout)
                    );
                    reject(&mut outcome, objection);
                }
            }
        }
        Ok(outcome)
    }

    /// How `solution` is started.
    pub fn job<'a>(&'a self, solution: &'a Runnable, stage: &'a Stage) -> process::Job<'a> {
        let (limits, variables) = (self.limits, &self.variables[..]);
        process::Job {
            limits,
            variables,
            stage: Some(stage),
            ..process::Job::helper(solution, vec![])
        }
    }

    fn outcome(&self, run: Run) -> Outcome {
        let (verdict, detail) = failure(&run, self.limits).unwrap_or((Verdict::AC, String::new()));
        let Run { time, cpu, memory_kb, stdout: printed, stderr, .. } = run;
        let (mismatch, input, dialogue) = (None, String::new(), None);
        Outcome {
            verdict,
            time,
            cpu,
            memory_kb,
            detail,
            mismatch,
            input,
            printed,
            stderr,
            dialogue,
        }
    }

    fn objection(&self, input: &Path, output: &[u8], answer: &Path) -> Result<Option<Objection>> {
        let checker = match &self.rule {
            Rule::Checker(checker) => checker,
            Rule::Compare(comparison) => return Ok(compare(comparison, output, &read(answer)?)),
        };
        let (ruling, run) = checker::ask(checker, input, output, answer, self.full_marks)?;
        match ruling {
            Ruling::Accepted { .. } => Ok(None),
            Ruling::Rejected(reason) => Ok(Some((reason, None))),
            Ruling::Broken => bail!(broken("checker", checker, &run)),
            Ruling::Foreign(sign) => bail!(foreign("checker", checker, &sign)),
        }
    }
}

fn reject(outcome: &mut Outcome, objection: Option<Objection>) {
    if let Some(objection) = objection {
        outcome.verdict = Verdict::WA;
        (outcome.detail, outcome.mismatch) = objection;
    }
}

fn compare(comparison: &Comparison, output: &[u8], answer: &[u8]) -> Option<Objection> {
    let difference = comparison.first_difference(answer, output)?;
    let lenient = Comparison { inexact_integers: true, ..*comparison };
    let is_near = |(expected, got)| lenient.first_difference(expected, got).is_none();
    let remark = match difference.expected.zip(difference.got).is_some_and(is_near) {
        true => {
            "the answer is a whole number, for which a tolerance is not relative; if the \
                 statement allows it, set `absolute_error` and `relative_error` instead"
        }
        false => "",
    };
    Some((remark.into(), Some(excerpt::mismatch(&difference))))
}

fn broken(role: &str, program: &Runnable, run: &Run) -> String {
    let reason = helper_failure(run).unwrap_or_else(|| excerpt::tail(&run.stderr));
    format!("the {role} {} itself failed: {reason}", program.name)
}

fn foreign(role: &str, program: &Runnable, sign: &str) -> String {
    format!(
        "the {role} {} does not follow testlib: {sign}. It must exit with 1 to reject. If it means \
         to accept, it may say `ok` on stderr and exit with 0",
        program.name
    )
}

/// Why a run under [`Limits::HELPER`] did not end well, with the end of its stderr.
pub fn helper_failure(run: &Run) -> Option<String> {
    let (_, reason) = failure(run, Limits::HELPER)?;
    Some(format!("{reason}\n{}", excerpt::tail(&run.stderr)).trim_end().into())
}

/// The verdict on a run that did not end well, and the reason.
pub fn failure(run: &Run, limits: Limits) -> Option<(Verdict, String)> {
    Some(match run.end {
        End::Exited(status) if status.success() => return None,
        End::Exited(status) => {
            // One request too large for the machine fails before any of it is resident.
            let end = &run.stderr[run.stderr.len().saturating_sub(4096)..];
            let refused = String::from_utf8_lossy(end).lines().any(|line| {
                line.starts_with("memory allocation of ") || line.ends_with("std::bad_alloc'")
            });
            let ending = status.code().map_or(status.to_string(), |code| match code {
                0.. => format!("exit code {code}"),
                _ => format!("exit code {code:#x}"),
            });
            (if refused { Verdict::MLE } else { Verdict::RE }, ending)
        }
        End::Time => {
            let [limit, wall, cpu] = [limits.time, run.time, run.cpu].map(|it| it.as_secs_f64());
            let idle = if cpu < 0.8 * limit { "; it waited, or the machine is busy" } else { "" };
            let times = format!("{wall:.2} s on the clock, {cpu:.2} s of CPU");
            (Verdict::TLE, format!("over the limit of {limit} s: {times}{idle}"))
        }
        End::Memory => (Verdict::MLE, format!("over the limit of {} MB", limits.memory_kb / 1024)),
        End::Output => (Verdict::OLE, format!("over the limit of {} MiB", OUTPUT_LIMIT >> 20)),
    })
}
