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
//! There are two scanners with one API. The default feature `fast` chooses the one that uses vector
//! instructions and explains bad input in one line. Without it the scanner is `plain`: short, safe
//! and portable, and what `cargo judge bundle` submits unless it is given `--fast`.
//!
//! No read or write returns a `Result`: a failure ends the run.

// First, so that the scanners see its macro.
#[macro_use]
mod print;

mod deep;
#[cfg(feature = "fast")]
mod fast;
#[doc(hidden)]
pub mod macros;
mod output;
#[cfg(not(feature = "fast"))]
mod plain;

#[cfg(feature = "fast")]
pub use fast::{catch, run, Error, Scanner, MAX_TOKEN};
#[cfg(not(feature = "fast"))]
pub use plain::{run, Scanner};

pub use deep::run_deep;
pub use output::{Output, Prompted};
pub use print::{Fixed, Print};

use std::str::FromStr;

/// The scanner that [`run`] gives a solution.
pub type Input<'a> = Scanner<Prompted<'a>>;

/// A primitive integer type, signed or not.
pub trait Integer: Copy + FromStr + TryFrom<u64> + TryFrom<i128> + 'static {}

impl<T: Copy + FromStr + TryFrom<u64> + TryFrom<i128> + 'static> Integer for T {}
