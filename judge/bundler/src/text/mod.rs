//! Reading and editing Rust text. Nothing here knows a stage.

pub mod imports;
pub mod layout;
pub mod lines;
pub mod source;
pub mod tokens;
