//! Streaming input and buffered output.
//!
//! ```no_run
//! use common::{io, read};
//!
//! io::run(|input, out| {
//!     read!(input, n: usize, numbers: [i64; n]);
//!     out.line(numbers.iter().sum::<i64>());
//! });
//! ```
//!
//! There are two scanners with one API. Cargo's default features choose `fast`, which uses vector
//! instructions and explains bad input in one line. Without them the scanner is `plain`: short,
//! safe and portable, and what `cargo judge bundle` submits unless it is given `--fast`.
//!
//! No read or write returns a `Result`. A failure unwinds, and [`catch`] returns it as an [`Error`].

// First, so that the scanners see its macro.
#[macro_use]
mod print;

mod catch;
mod deep;
mod error;
#[cfg(feature = "diagnostics")]
mod fast;
#[doc(hidden)]
pub mod macros;
#[cfg(not(feature = "diagnostics"))]
mod plain;
mod writer;

#[cfg(feature = "diagnostics")]
pub use fast::{entry::run, integers::Integers, scanner::Scanner};
#[cfg(not(feature = "diagnostics"))]
pub use plain::{entry::run, records::Integers, Scanner};

pub use catch::catch;
pub use deep::run_deep;
pub use error::{Error, MAX_TOKEN};
pub use print::{Fixed, Print};
pub use writer::{Output, Prompted, Writer};

use std::str::FromStr;

/// The scanner that [`run`] gives a solution.
pub type Input<'a> = Scanner<Prompted<'a>>;

/// A primitive integer type, signed or not.
pub trait Integer: Copy + FromStr + TryFrom<u64> + TryFrom<i128> {}

impl<T: Copy + FromStr + TryFrom<u64> + TryFrom<i128>> Integer for T {}
