//! The command line.

use crate::{bundle, check, guess, learn, new, run, stress, submit, terminal};
use clap::{Parser, Subcommand};
use judge_system::interrupt::{interrupted, INTERRUPTED};
use std::{path::PathBuf, process::ExitCode};

/// A local judge and single-file bundler for Rust contest solutions
#[derive(Parser)]
#[command(name = "judge", version)]
#[command(after_help = "Exit codes: 0 all well, 1 a verdict against the solution, \
                        2 the command could not do its job.")]
struct Cli {
    /// The workspace's Cargo.toml [default: found from the current folder]
    #[arg(long, global = true, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Build in release and run every case
    Check(check::Args),
    /// Run on typed input or on one case, and show all output
    Run(run::Args),
    /// Compare a solution with its brute force on generated inputs
    Stress(stress::Args),
    /// Guess a formula, as Rust, from a table of small values
    Guess(guess::Args),
    /// Add a problem crate to the workspace
    New(new::Args),
    /// Write one verified file to submit
    Bundle(bundle::Args),
    /// Check and bundle, copy the file, and open the problem's submit page
    Submit(submit::Args),
    /// Show who wins a position of bash, nim or wythoff, why, and with which moves
    Explain(learn::Args),
    /// Play bash, nim or wythoff against the tool
    Play(learn::Args),
    /// Keeps standard input on the clipboard, for `submit`
    #[command(hide = true)]
    HoldClipboard,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let manifest = cli.manifest_path.as_deref();
    let status = terminal::status(match cli.command {
        Command::Check(args) => check::run(&args, manifest),
        Command::Run(args) => run::run(&args, manifest),
        Command::Stress(args) => stress::run(&args, manifest),
        Command::Guess(args) => guess::run(&args, manifest),
        Command::Bundle(args) => bundle::run(&args, manifest),
        Command::Submit(args) => submit::run(&args, manifest),
        Command::Explain(args) => learn::explain(&args),
        Command::Play(args) => learn::play(&args),
        Command::HoldClipboard => submit::clipboard::hold(),
        Command::New(args) => new::run(&args, manifest),
    });
    ExitCode::from(if interrupted() { INTERRUPTED } else { status as u8 })
}
