//! A local judge and bundler for contest solutions: the code behind `cargo judge`, and the harness
//! behind each problem's `cargo test`. `docs/judge.md` is the manual.

mod bundle;
mod cases;
mod check;
mod cli;
mod compare;
mod config;
mod harness;
mod judges;
mod new;
mod process;
mod referee;
mod report;
mod stress;
mod workspace;

pub use cli::main;
pub use harness::{test_cases, test_examples};

/// How a command ended. The number is its exit code, and the worst of several is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Passed = 0,
    /// A verdict against the solution.
    Rejected = 1,
    /// The command could not do its job.
    Failed = 2,
}
