//! What sets one solver apart from another: how a position's value follows from its moves'.

use crate::games::rules::moves::Step;
use crate::games::Error;

/// The moves of one position that have been valued so far. The default has seen none.
pub trait Tally: Default {
    type Value: Copy + PartialEq;
    /// As much of a [`Step`] as this solver needs.
    type Note: Copy;
    /// What lasts from one position to the next.
    type Context: Default;

    /// Two values that no position has: one for those not met yet, one for those being valued.
    const UNMET: Self::Value;
    const OPEN: Self::Value;

    /// Fails for a kind of move that means nothing to this solver.
    fn note(step: Step) -> Result<Self::Note, &'static str>;

    /// The value of two games side by side. A sum starts from `UNMET`.
    fn beside(_: Self::Value, last: Self::Value) -> Self::Value {
        last
    }

    fn count_move(&mut self, note: Self::Note, next: Self::Value);

    /// Whether no further move can change the value.
    fn is_settled(&self) -> bool {
        false
    }

    fn conclude(self, context: &mut Self::Context) -> Result<Self::Value, Error>;

    /// By default the only ending is `lose`, which is as having no move.
    fn of_ending(ending: Step, context: &mut Self::Context) -> Result<Self::Value, Error> {
        match ending {
            Step::Verdict(-1) => Self::default().conclude(context),
            _ => Err(Error::Unsupported(OWN_RESULT)),
        }
    }
}

/// A nimber as the memo keeps it: clear of the marks 0 and 1, and still added by xor.
pub fn kept(nimber: u32) -> u32 {
    nimber << 2 | 2
}

/// Undoes [`kept`], also after an xor.
pub fn nimber_in(kept: u32) -> u32 {
    kept >> 2
}

pub const SPLIT: &str =
    "a move that splits needs normal play with no score: ask `Grundy` or `Partisan`";
pub const ONE_SIDED: &str = "a move that only one player has needs `Partisan`";
pub const AGAIN: &str = "a game in which a player moves again has no value in a sum";
const OWN_RESULT: &str = "a game that ends with `win`, `draw` or `end` has no value in a sum";
const NO_SCORE: &str = "`win`, `lose` and `draw` have no score: say `end(points)`";

/// A step's gain, and whether its player moves again.
#[inline]
pub fn gain_of(step: Step) -> Result<(i64, bool), &'static str> {
    match step {
        Step::Move(gain) | Step::Points(gain) => Ok((gain, false)),
        Step::Again(gain) => Ok((gain, true)),
        Step::Left | Step::Right => Err(ONE_SIDED),
        Step::Part | Step::Split => Err(SPLIT),
        Step::Verdict(_) => Err(NO_SCORE),
    }
}

/// The value, or a panic in the error's words at the user's own line.
#[track_caller]
pub fn or_panic<T>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
