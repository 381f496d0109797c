//! Builds the programs, and measures one run of one.

use crate::inputs::EVERYDAY;
use anyhow::{ensure, Result};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fmt, fs, fs::File};

pub const CONTENDERS: [&str; 6] =
    ["Fast bundle", "Plain bundle", "Portable path", "proconio alone", "C++", "Bare read"];

/// The place of C++ among the contenders.
pub const CPP: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Build {
    Fast,
    Plain,
    Portable,
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub ms: f64,
    pub peak_kb: u64,
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{:.*} ms, {:.1} MB",
            usize::from(self.ms < 10.0),
            self.ms,
            self.peak_kb as f64 / 1024.0
        )
    }
}

pub struct Programs {
    folder: PathBuf,
    has_cpp: bool,
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    ensure!(
        output.status.success(),
        "{command:?} failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}

impl Programs {
    /// Builds the rivals in `folder`, in a package that has the everyday programs too.
    pub fn build(folder: &Path) -> Result<Self> {
        let judge = Path::new(env!("CARGO_MANIFEST_DIR"));
        let (rivals, common) = (judge.join("benches/rivals"), judge.with_file_name("common"));
        let bin = |folder: &str, name: &str| {
            let path = judge.join("benches").join(folder).join(name).with_extension("rs");
            format!("[[bin]]\nname = {name:?}\npath = {path:?}\n")
        };
        let mut bins = vec![bin("rivals", "plain_proconio"), bin("rivals", "bare_read")];
        bins.extend(EVERYDAY.map(|workload| bin("everyday", workload.problem)));
        let package =
            "[workspace]\n[package]\nname = \"rivals\"\nversion = \"0.0.0\"\nedition = \"2021\"";
        fs::create_dir_all(folder)?;
        fs::write(
            folder.join("Cargo.toml"),
            format!(
                "{package}\n[dependencies]\ncommon.path = {common:?}\nproconio = \"=0.5.0\"\n{}",
                bins.concat()
            ),
        )?;
        output(
            Command::new(env!("CARGO"))
                .args(["build", "--release", "--offline", "--target-dir=."])
                .args(["--bin=plain_proconio", "--bin=bare_read"])
                .current_dir(folder),
        )?;
        let cpp = output(
            Command::new("c++")
                .arg("-O2")
                .arg(rivals.join("reader.cpp"))
                .arg("-o")
                .arg(folder.join("reader")),
        );
        Ok(Self { folder: folder.into(), has_cpp: cpp.is_ok() })
    }

    fn compile(&self, problem: &str, build: Build) -> Result<Command> {
        let mut bundle = Command::new(env!("CARGO_BIN_EXE_judge"));
        bundle.args(["bundle", problem, "--judge=luogu", "--no-verify", "-o-"]);
        bundle.arg(if build == Build::Plain { "--small" } else { "--fast" });
        if EVERYDAY.iter().any(|workload| workload.problem == problem) {
            bundle.current_dir(&self.folder);
        }
        let mut source = output(&mut bundle)?;
        if build == Build::Portable {
            let probe = "is_x86_feature_detected!(\"avx2\")";
            ensure!(source.contains(probe), "the bundle no longer looks for AVX2 with {probe}");
            source = source.replace(probe, "false");
        }
        let exe = self.folder.join(format!("{problem}_{}", build as u8));
        fs::write(exe.with_extension("rs"), source)?;
        output(
            Command::new("rustc")
                .args(["-O", "--edition=2024"])
                .arg(exe.with_extension("rs"))
                .current_dir(&self.folder),
        )?;
        Ok(Command::new(exe))
    }

    pub fn example(&self, name: &str) -> Result<Command> {
        self.compile(name, Build::Plain)
    }

    /// In the order of [`CONTENDERS`].
    pub fn contenders(&self, problem: &str) -> Result<[Option<Command>; 6]> {
        let rival = |path: &str| {
            let mut command = Command::new(self.folder.join(path));
            command.arg(problem);
            Some(command)
        };
        Ok([
            Some(self.compile(problem, Build::Fast)?),
            Some(self.compile(problem, Build::Plain)?),
            Some(self.compile(problem, Build::Portable)?),
            rival("release/plain_proconio"),
            rival("reader").filter(|_| self.has_cpp),
            rival("release/bare_read"),
        ])
    }
}

pub fn assert_agreement(commands: &mut [Option<Command>], input: &Path) -> Result<()> {
    let answer =
        |command: &mut Command| output(command.stdin(File::open(input)?).stdout(Stdio::piped()));
    let answers: Vec<_> = commands.iter_mut().flatten().map(answer).try_collect()?;
    ensure!(answers.iter().all_equal(), "the contenders' answers differ");
    Ok(())
}

/// Each command's fastest run. They take turns, so that a busy moment is no one's alone.
pub fn least(
    commands: &mut [Option<Command>],
    input: &Path,
    rounds: usize,
) -> Result<Vec<Option<Cost>>> {
    let mut best: Vec<Option<Cost>> = vec![None; commands.len()];
    for _ in 0..rounds {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let Some(command) = command else { continue };
            let cost = measure(command.stdin(File::open(input)?).stdout(Stdio::null()))?;
            *best = best.filter(|best| best.ms < cost.ms).or(Some(cost));
        }
    }
    Ok(best)
}

/// CPU time, user and system.
#[cfg(unix)]
fn measure(command: &mut Command) -> Result<Cost> {
    let mut status = 0;
    // SAFETY: the hook does nothing (it is there to make std fork, which keeps this process's peak
    // memory out of the child's); `rusage` is plain integers; the pointers are to live locals.
    let usage = unsafe {
        let pid = std::os::unix::process::CommandExt::pre_exec(command, || Ok(())).spawn()?.id();
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(pid as libc::pid_t, &mut status, 0, &mut usage);
        usage
    };
    ensure!(status == 0, "{command:?} failed");
    let ms = |time: libc::timeval| time.tv_sec as f64 * 1e3 + time.tv_usec as f64 / 1e3;
    let unit = if cfg!(target_os = "macos") { 1024 } else { 1 };
    Ok(Cost { ms: ms(usage.ru_utime) + ms(usage.ru_stime), peak_kb: usage.ru_maxrss as u64 / unit })
}

/// Wall-clock time, and no memory.
#[cfg(not(unix))]
fn measure(command: &mut Command) -> Result<Cost> {
    let start = std::time::Instant::now();
    ensure!(command.status()?.success(), "{command:?} failed");
    Ok(Cost { ms: start.elapsed().as_secs_f64() * 1e3, peak_kb: 0 })
}
