//! Solvers for rules of your own.
//!
//! The rules are a closure that is handed a position and pushes its [`Moves`]:
//!
//! ```
//! use common::games::rules;
//! // Take 1, 3 or 4 stones.
//! let wins = rules::first_wins(100, |n, moves| {
//!     for take in [1, 3, 4] {
//!         if take <= n {
//!             moves.push(n - take);
//!         }
//!     }
//! });
//! assert!(!wins);
//! ```
//!
//! | For one answer, by a plain search | For many, for moves, or for speed |
//! |---|---|
//! | [`first_wins`], [`outcome()`] | [`Winner`] |
//! | [`difference`], [`total`] | [`Score`] |
//! | [`grundy()`] | [`Grundy`] |
//! | [`partisan()`] | [`Partisan`] |
//!
//! A position is any type that is `Clone + Eq + Hash`. The functions learn it from the start; with a
//! solver's `new`, write it in the closure: `|n: u64, moves|`. The rules may be asked about a
//! position more than once, and must say the same each time.
//!
//! **Cost.** Time is about linear in the moves of the positions that are searched, and memory in
//! the positions. Nothing recurses, so depth is no limit.

mod dyadic;
mod grundy;
mod moves;
mod partisan;
mod score;
mod search;
pub(super) mod tuned;
mod value;
mod verdict;

pub use dyadic::Dyadic;
pub use grundy::grundy;
pub use moves::{Moves, Player};
pub use partisan::partisan;
pub use score::{difference, total};
pub use tuned::{Difference, Grundy, Hashed, Numbered, Partisan, Score, Total, Winner};
pub use value::Value;
pub use verdict::{first_wins, outcome, Outcome};

// For the games that are solved from rules too.
pub(super) use grundy::least_unreached;
pub(super) use moves::{list, moves_of, Step};
pub(super) use search::search;
