//! Exact kernels for impartial [`games`], and the [`io`] that a contest solution needs.
//!
//! The two halves do not know each other: a solution reads numbers, asks a kernel, and writes.

#![warn(missing_docs)]

pub mod games;
pub mod io;
mod macros;
pub mod table;

/// Makes the manual's examples tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/games.md")]
#[doc = include_str!("../../docs/games-rules.md")]
#[doc = include_str!("../../docs/io.md")]
struct Manual;
