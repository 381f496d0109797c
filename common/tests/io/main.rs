//! The scanner and the writer, on bytes in memory. The tests hold for both scanners;
//! `cargo test -p common --test io --no-default-features` runs them on the plain one.

#[cfg(feature = "diagnostics")]
mod diagnostics;
mod errors;
mod macros;
mod reference;
mod scanner;
mod writer;
