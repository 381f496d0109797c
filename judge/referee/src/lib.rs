//! A problem's settings, cases, helpers and verdicts. The `judge` command and the harness behind
//! `cargo test` both reach them through [`problem::Problem`].

pub mod address;
mod build;
pub mod cargo_config;
pub mod cases;
mod checker;
pub mod compare;
pub mod compile;
pub mod config;
pub mod excerpt;
pub mod files;
pub mod freshness;
mod harness;
mod json;
pub mod judges;
pub mod places;
pub mod problem;
pub mod process;
pub mod referee;
pub mod report;
mod runnable;
mod setting;
mod testlib;
pub mod verdict;
pub mod workspace;

pub use harness::{test_cases, test_examples};
pub use runnable::Runnable;
