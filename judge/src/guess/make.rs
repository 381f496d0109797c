//! Makes a table by running a program once for each position.

use crate::terminal::{self, note};
use crate::{destination::Destination, helpers::BruteForce, select};
use anyhow::{bail, ensure, Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use judge_referee::config::{Config, Role};
use judge_referee::{
    compile::Compiler,
    process::{Files, Shield},
    workspace::Workspace,
};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

/// A run takes a few milliseconds at best, so this many take minutes.
const MOST_RUNS: u128 = 100_000;

#[derive(clap::Args)]
#[group(id = "make")]
#[command(next_help_heading = "Making the table")]
pub struct Args {
    // In help, clap takes `{n}` for a line break, so a style code that does nothing parts it.
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(help = "The program's input, with {\x1b[0mn}, or {a} and {b}, for the position; \
                  \\n is a line break")]
    input: Option<String>,
    /// The positions, as 0..200 or 1..=200; a second --range is for {b}
    /// [default: 1..=300 for one number, 1..=40 for two]
    #[arg(long, requires = "input", value_parser = range)]
    range: Vec<RangeInclusive<u64>>,
    /// Run this executable, or .rs, .cpp or .py file, instead of a problem's brute force
    #[arg(long, value_name = "PATH", requires = "input", conflicts_with = "source")]
    exe: Option<PathBuf>,
    /// Keep the rows in this file, also if a run fails (then in FILE.partial, if FILE has a table)
    #[arg(long, value_name = "FILE", requires = "input")]
    save: Option<PathBuf>,
}

fn range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let form = || "write it as in Rust: 0..200 or 1..=200".to_string();
    let (first, end) = text.split_once("..").ok_or_else(form)?;
    let number = |text: &str| text.trim().parse::<u64>().map_err(|_| form());
    let (first, last) = match end.strip_prefix('=') {
        Some(last) => (number(first)?, Some(number(last)?)),
        None => (number(first)?, number(end)?.checked_sub(1)),
    };
    last.filter(|&last| first <= last).map(|last| first..=last).ok_or("it is empty".to_string())
}

impl Args {
    /// The table's text, or `None` if no table is to be made.
    pub fn rows(
        &self,
        problem: Option<&Path>,
        manifest: Option<&Path>,
        force: bool,
    ) -> Result<Option<String>> {
        let Some(input) = &self.input else { return Ok(None) };
        let positions = self.positions(input)?;
        let save = self.save.as_ref().map(|path| Destination::new(path, None).check(force));
        let save = save.transpose()?;
        let program = match &self.exe {
            Some(path) => any_program(path, manifest)?,
            None => brute_force(problem.map(Path::to_string_lossy).as_deref(), manifest)?,
        };
        // So that Ctrl-C between two runs also leaves time to save the rows.
        let _shield = Shield::raise()?;
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} rows, {eta} left")?;
        let bar = ProgressBar::new(positions.len() as u64).with_style(style);
        let mut rows = String::new();
        let finished = bar
            .with_finish(ProgressFinish::AndClear)
            .wrap_iter(positions.iter())
            .try_for_each(|at| {
                rows += &row(&program, input, at)?;
                anyhow::Ok(())
            });
        if let Some(mut save) = save.filter(|_| !rows.is_empty()) {
            if finished.is_err() && !save.is_empty() {
                save.path.as_mut_os_string().push(".partial");
            }
            save.write(&rows)?;
            let (count, name) = (rows.lines().count(), terminal::short(&save.path));
            note(format_args!("saved {count} rows in {name}"));
        }
        finished.map(|()| Some(rows))
    }

    fn positions(&self, input: &str) -> Result<Vec<Vec<u64>>> {
        let ranges = match (["{n}", "{a}", "{b}"].map(|name| input.contains(name)), &self.range[..])
        {
            ([true, false, false], []) => vec![1..=300],
            ([false, true, true], []) => vec![1..=40; 2],
            ([false, true, true], [both]) => vec![both.clone(); 2],
            ([true, false, false], [_]) | ([false, true, true], [_, _]) => self.range.clone(),
            ([true, false, false] | [false, true, true], _) => {
                bail!("there are more ranges than numbers in --input")
            }
            _ => bail!(
                "--input needs {{n}}, or else both {{a}} and {{b}}, as in --input '1\\n{{n}}'"
            ),
        };
        let sizes = ranges.iter().map(|range| u128::from(range.end() - range.start()) + 1);
        let runs = sizes.fold(1, u128::saturating_mul);
        ensure!(
            runs <= MOST_RUNS,
            "that is {runs} runs, and the most is {MOST_RUNS}; for a larger table, let one run \
             print all the rows"
        );
        let mut positions = vec![Vec::new()];
        for range in ranges {
            let longer = |at: &Vec<u64>| {
                range.clone().map(|pile| [&at[..], &[pile]].concat()).collect::<Vec<_>>()
            };
            positions = positions.iter().flat_map(longer).collect();
        }
        // Small positions first: they are the quick ones, and are worth saving if a run fails.
        positions.sort_by_key(|at| at.iter().copied().max());
        Ok(positions)
    }
}

fn brute_force(name: Option<&str>, manifest: Option<&Path>) -> Result<BruteForce> {
    let workspace =
        Workspace::find(manifest).context("without --exe, a problem's brute force is run")?;
    let program = select::one(&workspace, name)?;
    let problem = select::open(&workspace, program, &Config::default())?;
    let Some(brute_force) = BruteForce::of(&problem)? else {
        let file = Role::BruteForce.name_for(&program.target);
        bail!(
            "{} has no brute force: add examples/{file}.rs to its package, or give --exe",
            problem.name
        );
    };
    let file = &brute_force.program.name;
    ensure!(
        !brute_force.is_toy,
        "the brute force is still the template's toy: write yours in {file}"
    );
    Ok(brute_force)
}

/// A program of the workspace is built by Cargo, with its dependencies; any other on its own.
fn any_program(path: &Path, manifest: Option<&Path>) -> Result<BruteForce> {
    let workspace = match manifest {
        Some(_) => Some(Workspace::find(manifest)?),
        None => Workspace::find(None).ok(),
    };
    let program = match workspace.as_ref().and_then(|it| Some((it, it.program_at(path)?))) {
        Some((workspace, own)) => select::open(workspace, own, &Config::default())?.oracle(path)?,
        _ => Compiler::default().with_overflow_checks().runnable(path)?,
    };
    Ok(BruteForce { program, is_toy: false, files: Files::default() })
}

fn row(program: &BruteForce, template: &str, at: &[u64]) -> Result<String> {
    let mut input = template.replace("\\n", "\n");
    let names: &[&str] = if at.len() == 1 { &["{n}"] } else { &["{a}", "{b}"] };
    let at: Vec<String> = at.iter().map(u64::to_string).collect();
    for (name, pile) in names.iter().zip(&at) {
        input = input.replace(name, pile);
    }
    let input = input.trim_end_matches('\n').to_string() + "\n";
    let output = program.answer(input.as_bytes())?;
    let text = String::from_utf8_lossy(&output);
    let value = text.trim();
    // A phrase is one value, but a number with more after it would read as part of the position.
    let several =
        value.split_once([' ', '\t', ',']).is_some_and(|(first, _)| first.parse::<i128>().is_ok());
    ensure!(
        !value.is_empty() && !value.contains('\n') && !several,
        "a row needs one value, but on\n{}\nthe program printed{}",
        terminal::head(input.as_bytes(), 20),
        if value.is_empty() {
            " nothing".to_string()
        } else {
            format!("\n{}", terminal::head(&output, 20))
        }
    );
    Ok(format!("{} {value}\n", at.join(" ")))
}
