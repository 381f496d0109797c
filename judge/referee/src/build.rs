//! Builds a workspace's programs with Cargo.

use crate::workspace::{Program, Workspace};
use crate::{cargo_config, freshness, json::Json, judges::Judge};
use anyhow::{bail, ensure, Context, Result};
use judge_system::{scratch::Scratch, tool, waiting::wait_for};
use std::process::{Command, Output, Stdio};
use std::{env, fs, path::PathBuf};
use toml_edit::Item;

/// What `--debug` gives rustc.
pub const DEBUG_FLAGS: [&str; 2] = ["-Coverflow-checks=on", "-Cdebug-assertions=on"];

#[derive(Clone, Copy)]
pub enum Profile {
    Debug,
    Release,
    /// Only the program itself is optimised. Its dependencies include the test harness, which would
    /// take long.
    Helper {
        overflow_checks: bool,
    },
}

pub struct Build<'a> {
    pub profile: Profile,
    /// Whether to add [`DEBUG_FLAGS`].
    pub checks: bool,
    /// Whether it is a part of `cargo test`, whose folder it then shares.
    pub is_test: bool,
    /// Its `cfg`s and variables are set for the program and its libraries.
    pub judge: Option<&'a Judge>,
    /// Cargo's flags for them.
    pub features: Vec<String>,
}

impl Build<'_> {
    /// Gives the executable. The compiler's messages go to stderr.
    pub fn run(&self, workspace: &Workspace, program: &Program) -> Result<PathBuf> {
        let mut command = workspace.cargo(if let Profile::Helper { .. } = self.profile {
            "rustc"
        } else {
            "build"
        });
        command.args(["--quiet", "--message-format=json-render-diagnostics", "--manifest-path"]);
        command.arg(&program.manifest).args(&program.selection).args(&self.features);
        command.envs(self.judge.iter().flat_map(|judge| judge.variables.clone()));

        let mut names: Vec<_> = self.judge.into_iter().flat_map(Judge::cfgs).collect();
        let mut flags: Vec<_> = names.iter().map(|cfg| format!("--cfg={cfg}")).collect();
        if self.checks {
            names.push("debug");
            flags.extend(DEBUG_FLAGS.map(String::from));
        }
        if !flags.is_empty() {
            add_rustflags(&mut command, workspace, &flags);
        }
        // In a folder of its own, a build neither replaces nor outdates the user's.
        names.insert(0, "cargo");
        let own = workspace.scratch().join(names.join("-").to_lowercase());
        let folder = if self.is_test { &workspace.target_folder } else { &own };
        let mut clean = workspace.cargo("clean");
        for command in [&mut command, &mut clean] {
            command.args(matches!(self.profile, Profile::Release).then_some("--release"));
            command.arg("--target-dir").arg(folder).stdin(Stdio::null());
        }
        if let Profile::Helper { overflow_checks } = self.profile {
            command.args(["--", "-Copt-level=3", "-Cdebuginfo=0", "-Cdebug-assertions=off"]);
            command
                .arg(format!("-Coverflow-checks={}", if overflow_checks { "on" } else { "off" }));
        }

        let output =
            wait_for(format_args!("Cargo to build {}", program.name), || match self.is_test {
                true => tool::run(&mut command, tool::CARGO),
                false => build_afresh(workspace, command, clean),
            })?;
        let lines = String::from_utf8_lossy(&output.stdout);
        match output.status.success() {
            false if lines.is_empty() => bail!("Cargo cannot start to build {}", program.name),
            false => bail!("{} does not compile", program.name),
            true => lines.lines().rev().find_map(executable),
        }
        .with_context(|| format!("{} is not an executable", program.name))
    }
}

/// Runs `build`. If Cargo has kept something outdated, runs `clean` on that, and `build` again.
fn build_afresh(workspace: &Workspace, mut build: Command, mut clean: Command) -> Result<Output> {
    let mut attempt = || {
        let records = freshness::records(workspace);
        fs::create_dir_all(&records)?;
        let start = freshness::changed(Scratch::within(&records)?.path());
        let output = tool::run(&mut build, tool::CARGO)?;
        let messages = String::from_utf8_lossy(&output.stdout);
        freshness::outdated(workspace, &messages, start).map(|packages| (output, packages))
    };
    let (output, outdated) = attempt()?;
    if outdated.is_empty() {
        return Ok(output);
    }
    clean.args(outdated.iter().map(|package| format!("--package={package}")));
    let cleaned = tool::output(&mut clean, tool::CARGO)?;
    ensure!(
        cleaned.status.success(),
        "cannot rebuild: {}",
        String::from_utf8_lossy(&cleaned.stderr)
    );
    Ok(attempt()?.0)
}

fn executable(message: &str) -> Option<PathBuf> {
    Json::of(&message.parse().ok()?).get("executable").as_str().map(PathBuf::from)
}

/// Cargo takes its flags from the first of four places that has any for this machine. Ours join the
/// user's in each, so that Cargo's choice stays the same.
fn add_rustflags(command: &mut Command, workspace: &Workspace, flags: &[String]) {
    let is_rustflags = |name: &String| name.starts_with("CARGO_") && name.ends_with("_RUSTFLAGS");
    let set = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    let mut variables: Vec<_> = set.filter(|it| it == "RUSTFLAGS" || is_rustflags(it)).collect();
    variables.push("CARGO_BUILD_RUSTFLAGS".into());
    for (_, config) in cargo_config::files(&workspace.root) {
        let targets = config.get("target").and_then(Item::as_table_like);
        let targets = targets.into_iter().flat_map(|all| all.iter());
        for (target, _) in targets.filter(|(_, table)| table.get("rustflags").is_some()) {
            if let Some(condition) = target.trim().strip_prefix("cfg") {
                // Under the same key, a list could not be merged with a string.
                let key = format!("cfg(all(all{condition}))");
                command.arg("--config").arg(format!("target.{key:?}.rustflags={flags:?}"));
            } else {
                let target = target.to_uppercase().replace(['-', '.'], "_");
                variables.push(format!("CARGO_TARGET_{target}_RUSTFLAGS"));
            }
        }
    }
    for variable in variables {
        let theirs = env::var(&variable).ok().filter(|theirs| !theirs.is_empty());
        let all: Vec<_> = theirs.into_iter().chain(flags.iter().cloned()).collect();
        command.env(&variable, all.join(if variable.contains("ENCODED") { "\x1f" } else { " " }));
    }
}
