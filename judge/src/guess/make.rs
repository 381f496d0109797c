//! Makes a table by running a program once for each position.

use super::positions;
use crate::terminal::{self, note};
use crate::{destination::Destination, helpers::BruteForce, select};
use anyhow::{bail, ensure, Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use judge_referee::config::{Config, Role};
use judge_referee::{compile::Compiler, process::Files, workspace::Workspace};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[group(id = "make")]
#[command(next_help_heading = "Making the table")]
pub struct Args {
    // In help, clap takes `{n}` for a line break, so a style code that does nothing parts it.
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(
        help = "The program's input, with {\x1b[0mn}, or {a} and {b}, or those and {c}, or {list} and \
                  {len}, for the position; \
                  \\n is a line break"
    )]
    input: Option<String>,
    #[command(flatten)]
    positions: positions::Args,
    /// Run this executable, or .rs, .cpp or .py file, instead of a problem's brute force
    #[arg(long, value_name = "PATH", requires = "input", conflicts_with = "source")]
    exe: Option<PathBuf>,
    /// Keep the rows in this file, also if a run fails (then in FILE.partial, if FILE has a table)
    #[arg(long, value_name = "FILE", requires = "input")]
    save: Option<PathBuf>,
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
        let positions = self.positions.positions(input)?;
        let save = self.save.as_ref().map(|path| Destination::new(path, None).check(force));
        let save = save.transpose()?;
        let program = match &self.exe {
            Some(path) => any_program(path, manifest)?,
            None => brute_force(problem.map(Path::to_string_lossy).as_deref(), manifest)?,
        };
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
    let (input, position) = positions::spell(template, at);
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
    Ok(format!("{position} {value}\n"))
}
