//! A package that has the crates of a judge, as the judge's own has. Cargo builds them, and a file
//! that uses them, with none of the workspace's profiles or flags.

use super::report::Report;
use crate::model::request::{Edition, Platform};
use crate::model::Crate;
use anyhow::{ensure, Result};
use cargo_metadata::{Artifact, Message};
use itertools::Itertools;
use judge_system::{lock, tool};
use std::path::{Path, PathBuf};
use std::{env::consts::EXE_SUFFIX, fs, process::Command};

pub struct StandIn {
    /// The workspace's root, whose configuration says where crates come from.
    pub root: PathBuf,
    pub rustc: PathBuf,
    /// Where the crates are built.
    pub target: PathBuf,
    /// The lines of its manifest.
    pub dependencies: String,
}

/// The line of a manifest for `krate`, in the version and with the features that it has here.
pub fn dependency(krate: &Crate) -> String {
    let (name, version) = (&krate.package.name, &krate.package.version);
    let features = krate.features.iter().collect_vec();
    format!("{name} = {{ version = \"={version}\", default-features = false, features = {features:?} }}\n")
}

/// Each key is stated, so that a `release` profile in Cargo's configuration changes none.
const PROFILE: &str = "[profile.judge]
inherits = 'release'
panic = 'unwind'
lto = false
overflow-checks = false
debug-assertions = false
";

impl StandIn {
    /// Builds the crates alone.
    pub fn crates(&self) -> Result<Vec<Artifact>> {
        let (report, built) = self.build("fn main() {}", 2021, None)?;
        ensure!(report.succeeded, "cannot build the judge's crates: {}", report.stderr.trim());
        Ok(built)
    }

    /// Compiles `text`. With a `judge`, it takes that one's flags and puts the program at the path.
    pub fn build(
        &self,
        text: &str,
        edition: Edition,
        judge: Option<(&Platform, &Path)>,
    ) -> Result<(Report, Vec<Artifact>)> {
        // Always in one place, where each build replaces the last; so runs take turns.
        fs::create_dir_all(self.target.join("src"))?;
        let _lock = lock::exclusive(&self.target)?;
        let manifest = format!(
            "[package]\nname = 'main'\nversion = '0.0.0'\nedition = '{edition}'\n[workspace]\n{PROFILE}[dependencies]\n{}",
            self.dependencies
        );
        let file = self.target.join("src/main.rs");
        fs::write(self.target.join("Cargo.toml"), manifest)?;
        fs::write(self.target.join("Cargo.lock"), fs::read(self.root.join("Cargo.lock"))?)?;
        fs::write(&file, text)?;

        // An old compiler may not understand a new Cargo, so its own is preferred.
        let own = self.rustc.with_file_name(format!("cargo{EXE_SUFFIX}"));
        let mut command =
            if own.is_absolute() && own.is_file() { Command::new(own) } else { tool::cargo() };
        command.arg("rustc").current_dir(&self.root);
        command.env("RUSTC", &self.rustc).env("CARGO_ENCODED_RUSTFLAGS", "");
        command.args(["--quiet", "--profile=judge", "--message-format=json", "--manifest-path"]);
        command
            .arg(self.target.join("Cargo.toml"))
            .arg("--target-dir")
            .arg(self.target.join("target"));
        if let Some((platform, _)) = judge {
            command.envs(platform.variables.iter().cloned()).arg("--").args(&platform.flags);
        }
        let output = tool::output(&mut command, tool::CARGO)?;

        let (mut said, mut built) = (String::new(), Vec::new());
        for message in Message::parse_stream(&output.stdout[..]).flatten() {
            match message {
                Message::CompilerArtifact(artifact) => built.push(artifact),
                Message::CompilerMessage(own) => {
                    said += &(serde_json::to_string(&own.message)? + "\n")
                }
                _ => {}
            }
        }
        said += &String::from_utf8_lossy(&output.stderr);
        if let Some((program, (_, path))) =
            built.iter().find_map(|it| it.executable.as_ref()).zip(judge)
        {
            fs::copy(program, path)?;
        }
        Ok((Report::new(output.status.success(), said, &file), built))
    }
}
