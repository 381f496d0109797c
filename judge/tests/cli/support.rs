//! Scratch workspaces, and running the judge in them.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env::consts::EXE_SUFFIX, fs, sync::Mutex};

/// The root of this project.
pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A folder for one test. All share a target folder, so their packages need different names.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn empty() -> Self {
        Self(tempfile::Builder::new().prefix("judge test ").tempdir().unwrap())
    }

    /// A workspace whose lock file starts as this project's, so that it resolves offline.
    pub fn workspace(manifest: &str) -> Self {
        let sandbox = Self::empty();
        sandbox.write("Cargo.toml", manifest);
        sandbox.write("Cargo.lock", fs::read(project().join("Cargo.lock")).unwrap());
        sandbox
    }

    /// A workspace of one package; `more` goes on from its `[package]` table.
    pub fn package(name: &str, more: &str, main: &str) -> Self {
        let sandbox = Self::workspace(&manifest(name, "2021", more));
        sandbox.write("src/main.rs", main);
        sandbox
    }

    /// A package with a path dependency `lib`, whose manifest goes on with `more`.
    pub fn with_library(editions: [&str; 2], more: &str, library: &str, main: &str) -> Self {
        let sandbox =
            Self::workspace(&manifest("app", editions[0], "[dependencies]\nlib.path = \"lib\""));
        sandbox.write("lib/Cargo.toml", manifest("lib", editions[1], more));
        sandbox.write("lib/src/lib.rs", library).write("src/main.rs", main);
        sandbox
    }

    pub fn bundle(&self, judge: &str) -> Ran {
        self.judge(&["bundle", "app", "--judge", judge, "-o", "-"])
    }

    /// Asserts that the bundle of `app` prints `answer` for `input`, and gives its text.
    #[track_caller]
    pub fn bundle_prints(&self, judge: &str, input: &str, answer: &str) -> String {
        self.case("testdata/app/1", input, answer)
            .bundle(judge)
            .exits(0)
            .says("1 of 1 cases passed")
            .stdout
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
        self
    }

    #[cfg(unix)]
    pub fn script(&self, path: &str, commands: &str) -> &Self {
        use std::os::unix::fs::PermissionsExt;
        self.write(path, format!("#!/bin/sh\n{commands}\n"));
        fs::set_permissions(self.path(path), PermissionsExt::from_mode(0o755)).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn case(&self, path: &str, input: &str, answer: &str) -> &Self {
        self.write(&format!("{path}.in"), input).write(&format!("{path}.out"), answer)
    }

    /// Copies a file, or a folder with all that is in it.
    pub fn copy(&self, from: &Path, to: &str) {
        if from.is_file() {
            self.write(to, fs::read(from).unwrap());
        }
        for entry in fs::read_dir(from).into_iter().flatten().flatten() {
            self.copy(&entry.path(), &format!("{to}/{}", entry.file_name().to_str().unwrap()));
        }
    }

    /// Every file with its bytes.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let (mut files, mut paths) = (BTreeMap::new(), vec![self.path("")]);
        while let Some(path) = paths.pop() {
            paths.extend(
                fs::read_dir(&path).into_iter().flatten().map(|entry| entry.unwrap().path()),
            );
            files.insert(path.clone(), fs::read(path).unwrap_or_default());
        }
        files
    }

    pub fn command(&self, program: impl AsRef<Path>, args: &[&str]) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(args).current_dir(self.path("")).env("CARGO_NET_OFFLINE", "true");
        command.env("CARGO_TARGET_DIR", shared_target()).env_remove("CLICOLOR_FORCE");
        command.env("XDG_CACHE_HOME", shared_target().join("cache"));
        command
    }

    pub fn judge_command(&self, args: &[&str]) -> Command {
        self.command(env!("CARGO_BIN_EXE_judge"), args)
    }

    pub fn judge(&self, args: &[&str]) -> Ran {
        Ran::from(self.judge_command(args))
    }

    pub fn cargo(&self, args: &[&str]) -> Ran {
        Ran::from(self.command(env!("CARGO"), args))
    }
}

pub fn manifest(name: &str, edition: &str, more: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"{edition}\"\n{more}\n")
}

#[track_caller]
pub fn assert_holds(bundle: &str, kept: &[&str], dropped: &[&str]) {
    kept.iter().for_each(|text| assert!(bundle.contains(text), "no {text:?} in\n{bundle}"));
    dropped.iter().for_each(|text| assert!(!bundle.contains(text), "{text:?} in\n{bundle}"));
}

/// Runs `judge bundle` with the sandbox's own target folder. In the shared one, Cargo could take
/// another test's `app` for this one.
pub fn bundle_alone(sandbox: &Sandbox, args: &[&str]) -> Ran {
    let mut command = sandbox.judge_command(&[&["bundle"], args].concat());
    command.env_remove("CARGO_TARGET_DIR");
    command.into()
}

/// The same for `judge`, to standard output.
pub fn bundle_for(judge: &str, sandbox: &Sandbox) -> Ran {
    bundle_alone(sandbox, &["app", "--judge", judge, "-o", "-"])
}

pub fn shared_target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("sandboxes")
}

/// The executable of `tests/programs/<name>.rs`.
pub fn program(name: &'static str) -> String {
    static BUILT: Mutex<Option<HashMap<&str, String>>> = Mutex::new(None);
    let build = || {
        let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let built = scratch.path().join(format!("{name}{EXE_SUFFIX}"));
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2021", &format!("tests/programs/{name}.rs"), "-o"]).arg(&built);
        Ran::from(rustc).exits(0);
        // Moved into place whole, as another test process may be running the last one.
        let exe = format!("{}/{name}{EXE_SUFFIX}", env!("CARGO_TARGET_TMPDIR"));
        fs::rename(built, &exe).unwrap();
        exe
    };
    BUILT.lock().unwrap().get_or_insert_with(HashMap::new).entry(name).or_insert_with(build).clone()
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Command> for Ran {
    fn from(mut command: Command) -> Self {
        command.output().unwrap().into()
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        // Whether a wait is long enough to be mentioned depends on the machine.
        let text = |bytes: &[u8]| {
            let text = String::from_utf8_lossy(bytes);
            text.split_inclusive('\n').filter(|line| !line.starts_with("waiting for ")).collect()
        };
        Self {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that `text` is on stdout or on stderr.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let found = self.stdout.contains(text) || self.stderr.contains(text);
        assert!(found, "no {text:?} in\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// A field of each line that `--json` printed.
    pub fn field(&self, name: &str) -> Vec<serde_json::Value> {
        let objects = self.stdout.lines().map(|line| serde_json::from_str(line).unwrap());
        objects.map(|object: serde_json::Value| object[name].clone()).collect()
    }
}
