//! A position's rating is above 0 for a win, 0 for a draw and below 0 for a loss.
//!
//! It also tells how far the end is: each move brings it one nearer to 0. A winner who never lets the
//! rating fall therefore cannot go round in a circle.

use super::{moves::Step, search::Solved};

/// The rating of a game that is over and won.
pub const WON: i32 = i32::MAX;

pub const SPLITS: &str = "a move that splits needs `Grundy`, and normal play";

/// The rating for the player who takes a step, given the one where it leads.
pub fn worth(step: Step, next: i32) -> Solved<i32> {
    // The further away the end is, the nearer is the rating to 0.
    Ok(match step {
        Step::Move => next.signum() - next,
        Step::Again => next - next.signum(),
        Step::Verdict(points) | Step::End(points) => points.signum() as i32 * WON,
        Step::Part | Step::Split => return Err(SPLITS),
        _ => return Err("`gain` needs `Score`, and a move of only one player needs `Partisan`"),
    })
}
