//! The files that a check depends on.

use crate::select;
use anyhow::Result;
use judge_referee::compile::Language;
use judge_referee::config::{Config, Role};
use judge_referee::workspace::{Program, Workspace};
use judge_referee::{files, freshness, problem::Problem};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{env, fs, time::SystemTime};

#[derive(Default)]
pub struct Subjects {
    /// Files, and folders in which every file counts.
    pub data: BTreeSet<PathBuf>,
    /// Folders in which sources and manifests count.
    packages: BTreeSet<PathBuf>,
}

#[derive(Default)]
pub struct State {
    /// Each with its size and the time of its last change.
    pub files: BTreeMap<PathBuf, (u64, Option<SystemTime>)>,
    /// Those in which a change can matter.
    pub folders: BTreeSet<PathBuf>,
}

impl Subjects {
    pub fn add_helpers(&mut self, config: &Config) {
        let helpers = [Role::Checker, Role::Interactor].map(|role| config.helper(role));
        self.data.extend(helpers.into_iter().flatten().map(PathBuf::from));
    }

    pub fn add_problem(
        &mut self,
        workspace: &Workspace,
        program: &Program,
        flags: &Config,
    ) -> Result<()> {
        self.data.extend([&program.testdata, &program.source].map(PathBuf::clone));
        self.data.insert(workspace.root.join("Cargo.toml"));
        // If its settings are broken, the check says so.
        if let Ok(problem) = Problem::open(workspace, program, flags) {
            self.data.extend(problem.places());
            self.add_helpers(&problem.config);
        }
        let members = select::metadata(workspace)?.packages;
        let mut waiting = vec![program.package_folder().to_path_buf()];
        while let Some(folder) = waiting.pop() {
            let package = members.iter().find(|it| it.manifest_path == folder.join("Cargo.toml"));
            let libraries = package.into_iter().flat_map(|package| &package.dependencies);
            let used =
                libraries.filter(|it| it.kind != cargo_metadata::DependencyKind::Development);
            if self.packages.insert(folder) {
                waiting.extend(used.filter_map(|it| it.path.clone().map(PathBuf::from)));
            }
        }
        // Cargo lists what the last build read, which finds `#[path]` modules and included files.
        for target in fs::read_dir(workspace.scratch()).into_iter().flatten().flatten() {
            let folder = if program.is_example { "release/examples" } else { "release" };
            let folder = target.path().join(folder);
            let rule = files::read_text(&folder.join(format!("{}.d", program.target)));
            let read = freshness::prerequisites(&rule.unwrap_or_default()).into_iter();
            self.data.extend(read.filter(|file| !file.starts_with(&workspace.target_folder)));
        }
        Ok(())
    }

    pub fn state(&self) -> State {
        let is_source = |file: &Path| Language::of(file).is_some() || file.ends_with("Cargo.toml");
        let (mut state, here) = (State::default(), env::current_dir().unwrap_or_default());
        for path in self.data.iter().map(|path| here.join(path)) {
            // What does not exist yet will be made there.
            let above = path.ancestors().skip(1).find(|folder| folder.is_dir());
            state.folders.extend(above.map(PathBuf::from));
            state.add(&path, &|_| true);
        }
        self.packages.iter().for_each(|folder| state.add(folder, &is_source));
        state
    }
}

impl State {
    fn add(&mut self, path: &Path, counts: &dyn Fn(&Path) -> bool) {
        let Ok(data) = path.metadata() else { return };
        if !data.is_dir() {
            self.files
                .extend(counts(path).then(|| (path.into(), (data.len(), data.modified().ok()))));
            return;
        }
        self.folders.insert(path.into());
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            let (inner, name) = (entry.path(), files::name(&entry.path()));
            let is_editors = name.starts_with(['.', '#']) || name.ends_with('~');
            // Another package counts only as a library, and a link to a folder could loop.
            let is_apart = ["Cargo.toml", "CACHEDIR.TAG"].iter().any(|it| inner.join(it).exists())
                || name == "target"
                || inner.is_symlink() && inner.is_dir();
            if !is_editors && !is_apart {
                self.add(&inner, counts);
            }
        }
    }
}
