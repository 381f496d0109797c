//! Where a problem's cases and helpers lie by custom, ours or another tool's.

use crate::config::{Config, Role};
use crate::workspace::{Program, Workspace};
use crate::{cases, cases::Search, compile};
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
    let own = own_folders(workspace, program);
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

/// The folders above the source of `program` that hold no other problem, from the inside out.
pub fn own_folders<'a>(workspace: &Workspace, program: &'a Program) -> Vec<&'a Path> {
    let (problems, source) = (workspace.problems(), &program.source);
    let is_alone_in = |folder: &&Path| {
        let mut others = problems.iter().filter(|other| other.source != *source);
        !program.is_example && others.all(|it| it.is_example || !it.source.starts_with(folder))
    };
    let folders = source.ancestors().skip(1).take_while(|it| it.starts_with(&workspace.root));
    folders.filter(is_alone_in).collect()
}

/// The inputs with an answer, and the packs, that lie beside the manifest of `program` or anywhere
/// in its own folders. They may be cases, or only what a run has left.
pub fn strays(workspace: &Workspace, program: &Program) -> Vec<PathBuf> {
    let package = program.package_folder();
    let own = own_folders(workspace, program).into_iter().rfind(|it| it.starts_with(package));
    let subfolders = package.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let shared: Vec<_> = subfolders.filter(|_| own != Some(package)).collect();
    let search = Search { foreign: &shared, ..Search::default() };
    let folders = own.filter(|own| *own != package).into_iter().chain([package]);
    let found = folders.flat_map(|folder| search.list(folder)).flat_map(|listing| {
        let whole = listing.cases.into_iter().filter(|case| case.answer.is_some());
        whole.map(|case| case.input).chain(listing.packs)
    });
    found.collect()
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
