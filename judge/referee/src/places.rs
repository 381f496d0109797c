//! Where a problem's cases and helpers lie by custom, ours or another tool's.

use crate::config::{Config, Role};
use crate::workspace::{Program, Workspace};
use crate::{cases, compile};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// The files and folders, besides `testdata/NAME`, that hold the cases of `program`.
pub fn of_cases(workspace: &Workspace, program: &Program) -> Vec<PathBuf> {
    let Program { source, target: name, .. } = program;
    let mut places = vec![program.testdata.with_file_name(format!("{name}.zip"))];
    if let Some(suite) = compete_file(program) {
        // The folder is where cargo-compete looks for more.
        places.extend([suite.clone(), suite.with_extension("")]);
    }

    // oj fills `test/` in the folder that it is run in. One that programs share says nothing
    // about whose cases it holds.
    let stem = source.file_stem().filter(|stem| *stem != "main").unwrap_or(name.as_ref());
    let problems = workspace.problems();
    let is_alone_in = |folder: &&Path| {
        let mut others = problems.iter().filter(|other| other.source != *source);
        !program.is_example && others.all(|it| it.is_example || !it.source.starts_with(folder))
    };
    let folders = source.ancestors().skip(1).take_while(|it| it.starts_with(&workspace.root));
    let own: Vec<_> = folders.filter(is_alone_in).collect();
    let package = program.package_folder();
    if !own.contains(&package) {
        for shared in ["test", "tests"].map(|folder| package.join(folder)) {
            places.extend([shared.join(stem), shared.join(name)]);
        }
    }
    places.extend(own.iter().map(|folder| folder.join("test")));
    places.extend(own.contains(&package).then(|| package.join("tests")));
    places.retain(|place| place.exists());
    places
}

fn compete_file(program: &Program) -> Option<PathBuf> {
    let name = format!("{}.yml", program.alias.as_ref()?);
    Some(program.package_folder().join("testcases").join(name))
}

/// What cargo-compete has stored about `program`.
pub fn settings(program: &Program) -> Result<Config> {
    let file = compete_file(program).filter(|path| path.is_file());
    let config = file.map(|file| cases::settings_in(&file)).transpose()?;
    Ok(Config { url: program.url.clone(), ..config.unwrap_or_default() })
}

/// The program with the usual name for `role`, in the package of `program`.
pub fn of_helper(workspace: &Workspace, program: &Program, role: Role) -> Option<PathBuf> {
    let (name, mut all) = (role.name_for(&program.target), workspace.programs.iter());
    let target = all.find(|other| other.manifest == program.manifest && other.target == name);
    let loose = || compile::source_named(&program.package_folder().join("examples"), &name);
    target.map(|target| target.source.clone()).or_else(loose)
}
