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
//! | For one answer | For many, and for moves |
//! |---|---|
//! | [`first_wins`], [`outcome()`] | [`Winner`] |
//! | [`difference`], [`total`] | [`Score`] |
//! | [`grundy()`] | [`Grundy`] |
//! | [`partisan()`] | [`Partisan`] |
//!
//! A position is any type that is `Clone + Eq + Hash`. The functions learn it from the start; with a
//! solver's `new`, write it in the closure: `|n: u64, moves|`. The rules may be asked about a
//! position more than once, and must say the same moves each time, in any order.
//!
//! **Cost.** Time is about linear in the moves of the positions that are searched, and memory in
//! the positions. Nothing recurses, so depth is no limit.

mod dyadic;
mod grundy;
mod hash;
mod memo;
mod moves;
mod partisan;
mod rating;
mod score;
mod search;
mod simplicity;
mod value;
mod winner;

pub use dyadic::Dyadic;
pub use grundy::Grundy;
pub use memo::{Hashed, Memo, Numbered, Slot};
pub use moves::{Moves, Player};
pub use partisan::Partisan;
pub use score::{Score, Scores};
pub use value::Value;
pub use winner::{Outcome, Winner};

// For the games that are solved from rules too.
pub(super) use grundy::least_unreached;
pub(super) use moves::{moves_of, steps_of, Step};
pub(super) use search::{search, Solved};

use std::hash::Hash;

/// Whether the player to move at `start` wins. Panics as [`Winner`] does.
#[track_caller]
pub fn first_wins<P: Clone + Eq + Hash>(start: P, rules: impl FnMut(P, &mut Moves<P>)) -> bool {
    Winner::new(rules).first_wins(start)
}

/// How the game ends for the player to move at `start`. Panics as [`Winner`] does.
#[track_caller]
pub fn outcome<P: Clone + Eq + Hash>(start: P, rules: impl FnMut(P, &mut Moves<P>)) -> Outcome {
    Winner::new(rules).outcome(start)
}

/// The points of the player to move at `start` less the opponent's. Panics as [`Score`] does.
#[track_caller]
pub fn difference<P: Clone + Eq + Hash>(start: P, rules: impl FnMut(P, &mut Moves<P>)) -> i64 {
    Score::new(rules).score(start)
}

/// The most points that the player to move at `start` can be sure of. Panics as [`Score`] does.
#[track_caller]
pub fn total<P: Clone + Eq + Hash>(start: P, rules: impl FnMut(P, &mut Moves<P>)) -> i64 {
    Score::total(rules).score(start)
}

/// The Grundy value of `start`. Panics as [`Grundy`] does.
#[track_caller]
pub fn grundy<P: Clone + Eq + Hash>(start: P, rules: impl FnMut(P, &mut Moves<P>)) -> u64 {
    Grundy::new(rules).grundy(start)
}

/// The value of `start` in a partisan game. Panics as [`Partisan`] does.
#[track_caller]
pub fn partisan<P: Clone + Eq + Hash>(start: P, rules: impl FnMut(P, &mut Moves<P>)) -> Value {
    Partisan::new(rules).value(start)
}
