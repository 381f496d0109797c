//! Which problems a command is for.

use crate::terminal::{note, printable, warn};
use anyhow::{bail, ensure, Result};
use cargo_metadata::Metadata;
use itertools::Itertools;
use judge_referee::workspace::{Program, Workspace};
use judge_referee::{config::Config, problem::Problem};
use std::{collections::BTreeSet, path::Path, sync::Mutex};

/// The programs named; for no names, the problems of the current folder, or else all.
pub fn programs<'a>(workspace: &'a Workspace, names: &[String]) -> Result<Vec<&'a Program>> {
    if !names.is_empty() {
        let all = names.iter().map(|name| named(workspace, name));
        return all.process_results(|all| all.unique_by(|program| &program.name).collect());
    }
    let all = workspace.problems();
    ensure!(!all.is_empty(), "this workspace has no problems; `cargo judge new NAME` makes one");
    let here = std::env::current_dir()?.canonicalize()?;
    // How deep the nearest of the problem's folders is that holds the current one.
    let depth = |problem: &&Program| {
        let folders = [problem.package_folder(), &problem.testdata].into_iter();
        let own = folders.filter(|&folder| folder != workspace.root).flat_map(Path::canonicalize);
        own.filter(|folder| here.starts_with(folder)).map(|folder| folder.iter().count()).max()
    };
    Ok(all.into_iter().max_set_by_key(depth))
}

/// As [`programs`], for a command that takes one problem.
pub fn one<'a>(workspace: &'a Workspace, name: Option<&str>) -> Result<&'a Program> {
    let all = programs(workspace, name.map(String::from).as_slice())?;
    ensure!(all.len() == 1, "name one of: {}", list(&all));
    Ok(all[0])
}

/// The program with that name, or else the problem whose name ends so.
pub fn named<'a>(workspace: &'a Workspace, name: &str) -> Result<&'a Program> {
    // Completing a folder's name in a shell adds the slash.
    let name = name.trim_end_matches(['/', '\\']);
    let (mut found, problems) = (fully_named(workspace, name), workspace.problems());
    if found.is_empty() {
        found.extend(problems.iter().filter(|program| ends_with(&program.name, name)));
        static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
        if found.len() == 1 && SAID.lock().is_ok_and(|mut said| said.insert(name.into())) {
            note(format_args!("{name} is {}", found[0].name));
        }
    }
    match found[..] {
        [] => bail!("unknown problem {name:?}; the problems are: {}", list(&problems)),
        [program] => Ok(program),
        _ => bail!("{name:?} could be any of {}", list(&found)),
    }
}

/// Those with that name, or else with that alias of cargo-compete's.
pub fn fully_named<'a>(workspace: &'a Workspace, name: &str) -> Vec<&'a Program> {
    let is_it = |program: &&Program| program.name == name || program.target == name;
    let mut found = workspace.programs.iter().filter(is_it).collect_vec();
    if found.is_empty() {
        found = programs(workspace, &[]).unwrap_or_default();
        found.retain(|program| program.alias.as_deref() == Some(name));
    }
    found
}

/// Whether `end` is the last words and numbers of `name`, in any letter case and however joined.
fn ends_with(name: &str, end: &str) -> bool {
    let parts = |text: &str| {
        let runs = text.chars().chunk_by(|char| (char.is_alphabetic(), char.is_numeric()));
        let runs = runs.into_iter().filter(|(kind, _)| *kind != (false, false));
        runs.map(|(_, run)| run.flat_map(char::to_lowercase).collect::<String>()).collect_vec()
    };
    !parts(end).is_empty() && parts(name).ends_with(&parts(end))
}

pub fn list(programs: &[&Program]) -> String {
    programs.iter().map(|program| &program.name).join(", ")
}

/// The problem of `program`, with its warnings printed.
pub fn open<'a>(
    workspace: &'a Workspace,
    program: &'a Program,
    flags: &Config,
) -> Result<Problem<'a>> {
    Problem::open(workspace, program, flags).map(announced)
}

pub fn announced(problem: Problem) -> Problem {
    for warning in &problem.warnings {
        warn(format_args!("{}: {}", problem.name, printable(warning)));
    }
    problem
}

/// All of the workspace's packages and targets, and not only its programs.
pub fn metadata(workspace: &Workspace) -> Result<Metadata> {
    Ok(serde_json::from_str(&workspace.json)?)
}
