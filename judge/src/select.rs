//! Which problems a command is for.

use crate::terminal::{printable, warn};
use anyhow::{bail, ensure, Result};
use cargo_metadata::Metadata;
use itertools::Itertools;
use judge_referee::workspace::{Program, Workspace};
use judge_referee::{config::Config, problem::Problem};
use std::path::Path;

/// The programs named; for no names, the problems of the current folder, or else all.
pub fn programs<'a>(workspace: &'a Workspace, names: &[String]) -> Result<Vec<&'a Program>> {
    if !names.is_empty() {
        return names.iter().unique().map(|name| named(workspace, name)).collect();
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

pub fn named<'a>(workspace: &'a Workspace, name: &str) -> Result<&'a Program> {
    // Completing a folder's name in a shell adds the slash.
    let name = name.trim_end_matches(['/', '\\']);
    let is_it = |program: &&Program| program.name == name || program.target == name;
    let mut found = workspace.programs.iter().filter(is_it).collect_vec();
    if found.is_empty() {
        found = programs(workspace, &[]).unwrap_or_default();
        found.retain(|program| program.alias.as_deref() == Some(name));
    }
    match found[..] {
        [] => bail!("unknown problem {name:?}; the problems are: {}", list(&workspace.problems())),
        [program] => Ok(program),
        _ => bail!("{name:?} could be any of {}", list(&found)),
    }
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
