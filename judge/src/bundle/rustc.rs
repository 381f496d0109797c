//! Runs the compiler on one text, and reads what it says.

use super::resolve::{Crate, Kind};
use super::source::Source;
use crate::judges::{Edition, Judge};
use crate::workspace::{Program, Workspace};
use anyhow::{ensure, Context, Result};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use cargo_metadata::semver::Version;
use itertools::Itertools;
use std::collections::hash_map::DefaultHasher;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, process::Command};

#[derive(Clone, PartialEq)]
pub struct Rustc {
    program: PathBuf,
    /// Where it runs, for rustup to pick the workspace's toolchain.
    folder: PathBuf,
    pub version: Version,
    pub host: String,
}

/// What one run of the compiler said.
pub struct Report {
    pub succeeded: bool,
    pub diagnostics: Vec<Diagnostic>,
    file: PathBuf,
    stderr: String,
}

/// The crates that the judge has, built here to stand in for its own.
#[derive(Default)]
pub struct Supplied {
    /// A crate's name and its library file.
    pub libraries: Vec<(String, PathBuf)>,
}

impl Supplied {
    /// Makes them all available to `command` under their own names.
    pub fn add_externs(&self, command: &mut Command) {
        self.libraries.iter().for_each(|(name, file)| add_extern(command, name, file));
    }
}

impl Rustc {
    /// The compiler at `path`, or else the one that Cargo would use.
    pub fn find(path: Option<&Path>, workspace: &Workspace) -> Result<Self> {
        let program = path
            .map(PathBuf::from)
            .or(std::env::var_os("RUSTC").map(PathBuf::from))
            .unwrap_or("rustc".into());
        let program =
            if program.is_file() { std::env::current_dir()?.join(program) } else { program };
        let output = Command::new(&program).arg("-vV").current_dir(workspace.root()).output();
        let output = output.with_context(|| format!("cannot run {}", program.display()))?;
        let text = String::from_utf8_lossy(&output.stdout);
        let field = |name: &str| {
            let value = text.lines().find_map(|line| line.strip_prefix(name));
            value.with_context(|| format!("{} is not a Rust compiler", program.display()))
        };
        let (version, host) = (field("release: ")?.parse()?, field("host: ")?.into());
        Ok(Self { program, folder: workspace.root().into(), version, host })
    }

    pub fn require(&self, edition: Edition) -> Result<()> {
        ensure!(
            edition <= 2021 || self.version.minor >= 85,
            "edition {edition} needs rustc 1.85 or later, and {} is {}",
            self.program.display(),
            self.version
        );
        Ok(())
    }

    /// The judge's command, but for the file, the edition and the output.
    pub fn command(&self, judge: &Judge, supplied: &Supplied) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&judge.flags).envs(judge.variables()).current_dir(&self.folder);
        for folder in supplied.libraries.iter().filter_map(|(_, file)| file.parent()).unique() {
            command.arg("-L").arg(folder);
        }
        command
    }

    /// Builds, with this compiler, those of `crates` that the judge has.
    pub fn supply(
        &self,
        workspace: &Workspace,
        program: &Program,
        crates: &[Crate],
    ) -> Result<Supplied> {
        let wanted = crates.iter().filter(|krate| krate.kind == Kind::Provided).collect_vec();
        if wanted.is_empty() {
            return Ok(Supplied::default());
        }
        // An old compiler may not understand a new Cargo, so its own is preferred.
        let own = self.program.with_file_name(format!("cargo{}", std::env::consts::EXE_SUFFIX));
        let mut cargo = if own.is_absolute() && own.is_file() {
            Command::new(own)
        } else {
            crate::workspace::cargo()
        };
        cargo
            .args(["build", "--release"])
            .current_dir(workspace.root())
            .env("RUSTC", &self.program);
        if *self != Self::find(None, workspace)? {
            cargo
                .arg("--target-dir")
                .arg(workspace.metadata.target_directory.join(format!("rustc-{}", self.version)));
        }
        let artifacts = program.build_with(&mut cargo)?;
        let libraries = wanted.iter().filter_map(|krate| {
            let own = artifacts.iter().filter(|built| built.target.src_path == krate.root);
            let file = own
                .flat_map(|built| &built.filenames)
                .find(|file| file.extension() == Some("rlib"))?;
            Some((krate.name.clone(), file.into()))
        });
        Ok(Supplied { libraries: libraries.collect() })
    }
}

/// `--extern name=file`.
pub fn add_extern(command: &mut Command, name: &str, file: &Path) {
    let mut argument = std::ffi::OsString::from(format!("{name}="));
    argument.push(file);
    command.arg("--extern").arg(argument);
}

/// Writes `source` to `file`, and compiles that with `command`.
pub fn compile(
    mut command: Command,
    source: &Source,
    file: &Path,
    edition: Edition,
) -> Result<Report> {
    fs::write(file, source.text())?;
    command.arg(file).args(["--edition", &edition.to_string(), "--error-format=json"]);
    let output = command.output().context("cannot run rustc")?;
    Ok(Report::new(output.status.success(), String::from_utf8_lossy(&output.stderr).into(), file))
}

/// Checks `source` without building it, and gives the folder that holds its metadata.
///
/// A success is kept in `cache`, under a hash of all that went into it: between two bundles, the
/// libraries seldom change.
pub fn check(
    rustc: &Rustc,
    mut command: Command,
    source: &Source,
    edition: Edition,
    cache: &Path,
) -> Result<(Report, PathBuf)> {
    let mut hasher = DefaultHasher::new();
    (&rustc.version, format!("{command:?}"), source.text(), edition).hash(&mut hasher);
    let key = format!("{:016x}", hasher.finish());
    let (folder, file) = (cache.join(&key), format!("{key}.rs"));
    if let Ok(stderr) = fs::read_to_string(folder.join("stderr")) {
        return Ok((Report::new(true, stderr, &folder.join(file)), folder));
    }
    fs::create_dir_all(cache)?;
    let scratch = tempfile::tempdir_in(cache)?;
    command.args(["--emit=metadata", "--out-dir"]).arg(scratch.path());
    let report = compile(command, source, &scratch.path().join(file), edition)?;
    if report.succeeded {
        fs::write(scratch.path().join("stderr"), &report.stderr)?;
        // This fails if another run has just stored the same.
        let _ = fs::rename(scratch.path(), &folder);
    }
    Ok((report, folder))
}

impl Report {
    fn new(succeeded: bool, stderr: String, file: &Path) -> Self {
        let diagnostics =
            stderr.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        Self { succeeded, diagnostics, file: file.into(), stderr }
    }

    pub fn is_here(&self, span: &DiagnosticSpan) -> bool {
        Path::new(&span.file_name).file_name() == self.file.file_name()
    }

    /// Where in the compiled text a diagnostic points; from inside std's macros, at their call.
    pub fn offset(&self, diagnostic: &Diagnostic) -> Option<usize> {
        let primary = diagnostic.spans.iter().find(|span| span.is_primary);
        let mut outwards =
            std::iter::successors(primary, |span| Some(&span.expansion.as_ref()?.span));
        outwards.find(|span| self.is_here(span)).map(|span| span.byte_start as usize)
    }

    /// `file:line: message`, in the user's own files.
    pub fn describe(&self, diagnostic: &Diagnostic, source: &Source) -> String {
        match self.offset(diagnostic) {
            Some(at) => format!("{}: {}", source.place(at), diagnostic.message),
            None => diagnostic.message.clone(),
        }
    }

    /// The first few errors, a line each.
    pub fn errors(&self, source: &Source) -> String {
        let errors = self.diagnostics.iter().filter(|found| {
            found.level == DiagnosticLevel::Error && !found.message.starts_with("aborting")
        });
        let lines = errors
            .map(|error| format!("\n  {}", self.describe(error, source)))
            .unique()
            .take(8)
            .join("");
        if lines.is_empty() {
            format!("\n{}", crate::report::tail(self.stderr.as_bytes()))
        } else {
            lines
        }
    }
}
