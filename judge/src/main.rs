//! A local judge and bundler for contest solutions: the code behind `cargo judge`.
//! `docs/judge.md` is the manual.

mod bundle;
mod check;
mod cli;
mod destination;
mod flags;
mod guess;
mod helpers;
mod learn;
mod new;
mod pages;
mod run;
mod select;
mod stress;
mod submit;
mod templates;
mod terminal;
mod watch;

fn main() -> std::process::ExitCode {
    cli::main()
}

/// How a command ended. The number is its exit code, and the worst of several is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Passed = 0,
    /// A verdict against the solution.
    Rejected = 1,
    /// The command could not do its job.
    Failed = 2,
}
