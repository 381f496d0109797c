//! The programs that the bundler runs.

pub mod cargo;
pub mod ir;
pub mod report;
pub mod rustc;
pub mod rustfmt;
pub mod settings;
pub mod stand_in;
