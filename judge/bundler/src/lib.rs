//! Makes one Rust file of a program and the parts of its libraries that it uses.
//!
//! Crates go in and one text comes out; nothing here knows a case or a verdict.
//! `docs/architecture.md` describes the stages, and `pipeline.rs` runs them.

mod bypass;
mod cfg;
mod compile;
mod editions;
mod index;
mod load;
mod model;
mod pipeline;
mod polish;
mod print;
mod probe;
mod prune;
mod resolve;
mod rewrite;
mod settle;
mod sift;
mod system;
mod text;
mod tools;
mod unfold;
mod unimport;

pub use model::request::{Build, Edition, Installed, Platform, Program, Request};
pub use pipeline::{bundle, Bundle};
pub use print::MARKER;
