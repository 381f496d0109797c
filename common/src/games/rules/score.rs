//! Minimax: a position scores the best that a move's gain and the play after it come to.

use super::moves::{Moves, Step, NO_SCORE, ONE_SIDED, SPLIT};
use super::search::search;
use std::{collections::HashMap, hash::Hash};

/// The points of the player to move at `start` less the opponent's. With no move, play stops.
///
/// # Panics
/// If a score does not fit `i64`, play can go on for ever, a move splits or is only one player's,
/// or the game ends with a verdict in place of points.
#[track_caller]
pub fn difference<P: Clone + Eq + Hash>(start: P, mut rules: impl FnMut(P, &mut Moves<P>)) -> i64 {
    let best_lead = |steps: &[_]| {
        let mut best = None;
        for &(step, lead) in steps {
            let (gain, again) = gain_of(step)?;
            let lead = if again { gain.checked_add(lead) } else { gain.checked_sub(lead) };
            best = best.max(Some(lead.ok_or(TOO_LARGE)?));
        }
        Ok(best.unwrap_or(0))
    };
    search(start, &mut rules, &mut HashMap::new(), |_, _| false, best_lead).expect("no score")
}

/// The most points that the player to move at `start` can be sure of. Panics as [`difference`] does.
#[track_caller]
pub fn total<P: Clone + Eq + Hash>(start: P, mut rules: impl FnMut(P, &mut Moves<P>)) -> i64 {
    // A value is what the player to move can be sure of, and the least that the other can be held to.
    let best_totals = |steps: &[_]| {
        let mut best = None;
        for &(step, (mover, other)) in steps {
            let (gain, again) = gain_of(step)?;
            let (mine, theirs) = if again { (mover, other) } else { (other, mover) };
            let mine = gain.checked_add(mine).ok_or(TOO_LARGE)?;
            let (most, least) = best.unwrap_or((mine, theirs));
            best = Some((mine.max(most), theirs.min(least)));
        }
        Ok(best.unwrap_or((0, 0)))
    };
    search(start, &mut rules, &mut HashMap::new(), |_, _| false, best_totals).expect("no score").0
}

const TOO_LARGE: &str = "a score must fit i64";

/// A step's gain, and whether its player moves again.
pub fn gain_of(step: Step) -> Result<(i64, bool), &'static str> {
    match step {
        Step::Move(gain) | Step::Points(gain) => Ok((gain, false)),
        Step::Again(gain) => Ok((gain, true)),
        Step::Left | Step::Right => Err(ONE_SIDED),
        Step::Part | Step::Split => Err(SPLIT),
        Step::Verdict(_) => Err(NO_SCORE),
    }
}
