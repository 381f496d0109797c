//! The scanner and `Print`, on bytes in memory. The tests hold for both scanners;
//! `cargo test -p common --test io --no-default-features` runs them on the plain one.

mod attempt;
#[cfg(feature = "fast")]
mod diagnostics;
mod errors;
mod macros;
mod print;
mod reference;
mod scanner;
