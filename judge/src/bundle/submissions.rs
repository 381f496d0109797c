//! `target/submit`, where bundles go by default. It never holds one that is out of date.

use crate::{destination::Destination, terminal::warn, Status};
use anyhow::Result;
use judge_bundler::MARKER;
use judge_referee::{cargo_config, workspace::Workspace};
use judge_system::interrupt::interrupted;
use std::path::{Path, PathBuf};
use std::{env, fs};

pub struct Submissions {
    target: PathBuf,
}

impl Submissions {
    /// Finds the workspace, and hands it to `command`. An error means that it is not known which
    /// problems were meant. Then any bundle may be the old one, so all are withdrawn.
    pub fn around(
        manifest: Option<&Path>,
        command: impl FnOnce(&Workspace, &Self) -> Result<Status>,
    ) -> Result<Status> {
        let (submissions, result) = match Workspace::find(manifest) {
            Ok(workspace) => {
                let submissions = Self { target: workspace.target_folder.clone() };
                let result = command(&workspace, &submissions);
                (Some(submissions), result)
            }
            Err(error) => (Self::without_cargo(manifest), Err(error)),
        };
        if let Some(all) = submissions.filter(|_| result.is_err() && !interrupted()) {
            for name in all.names() {
                all.withdraw(&name).unwrap_or_else(|error| warn(format_args!("{error:#}")));
            }
        }
        result
    }

    /// For a workspace that Cargo cannot open, from its `manifest` or the current folder.
    fn without_cargo(manifest: Option<&Path>) -> Option<Self> {
        let here = env::current_dir().ok()?;
        let start =
            manifest.and_then(Path::parent).map_or(here.clone(), |folder| here.join(folder));
        let mut roots = start.ancestors().filter(|folder| folder.join("Cargo.toml").is_file());
        let chosen =
            ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR"].into_iter().find_map(env::var_os);
        let configured = cargo_config::files(&start).into_iter().find_map(|(path, config)| {
            let folder = config.get("build")?.get("target-dir")?.as_str()?;
            Some(path.parent()?.parent()?.join(folder))
        });
        let usual = |root: &Path| Some(root.join("target")).filter(|target| target.is_dir());
        let target = chosen.map(|folder| here.join(folder)).or(configured);
        target.or_else(|| roots.find_map(usual)).map(|target| Self { target })
    }

    pub fn of(&self, name: &str) -> Destination {
        let path = self.target.join("submit").join(format!("{name}.rs"));
        Destination::new(&path, Some(MARKER))
            .with_aside(self.target.join("submit-edited").join(name))
    }

    /// The names of the problems that have a bundle there.
    fn names(&self) -> Vec<String> {
        let list = |folder: &Path| {
            fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
        };
        let submit = self.target.join("submit");
        // A name may be `package/target`.
        let paths =
            list(&submit).flat_map(|path| list(&path).chain([path.clone()]).collect::<Vec<_>>());
        let name = |path: PathBuf| {
            Some(path.strip_prefix(&submit).ok()?.to_str()?.strip_suffix(".rs")?.into())
        };
        paths.filter_map(name).collect()
    }

    /// Takes the problem's bundle out, so that it cannot be submitted for a newer one that fails.
    pub fn withdraw(&self, name: &str) -> Result<()> {
        self.of(name).move_aside().and_then(|_| self.of(name).withdraw())
    }
}
