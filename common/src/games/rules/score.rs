//! Minimax: a position scores the best that a move's gain and the play after it come to.

use super::moves::{Moves, Step};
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
        let leads = steps.iter().map(|&(step, lead)| {
            let (gain, again) = gain_of(step);
            let lead = if again { gain.checked_add(lead) } else { gain.checked_sub(lead) };
            lead.expect("a score must fit i64")
        });
        leads.max().or(Some(0))
    };
    search(start, &mut rules, &mut HashMap::new(), |_| false, best_lead)
        .expect("the moves form a cycle")
}

/// The most points that the player to move at `start` can be sure of. Panics as [`difference`] does.
#[track_caller]
pub fn total<P: Clone + Eq + Hash>(start: P, mut rules: impl FnMut(P, &mut Moves<P>)) -> i64 {
    // A value is what the player to move can be sure of, and what the other can be held to.
    let best_totals = |steps: &[_]| {
        let totals = steps.iter().map(|&(step, (mover, other))| {
            let (gain, again) = gain_of(step);
            let (mine, theirs) = if again { (mover, other) } else { (other, mover) };
            (gain.checked_add(mine).expect("a score must fit i64"), theirs)
        });
        totals
            .reduce(|(most, least), (mine, theirs)| (most.max(mine), least.min(theirs)))
            .or(Some((0, 0)))
    };
    search(start, &mut rules, &mut HashMap::new(), |_| false, best_totals)
        .expect("the moves form a cycle")
        .0
}

/// A step's gain, and whether its player moves again.
fn gain_of(step: Step) -> (i64, bool) {
    match step {
        Step::Move(gain) | Step::Points(gain) => (gain, false),
        Step::Again(gain) => (gain, true),
        Step::Verdict(_) => panic!("`win`, `lose` and `draw` have no score: say `end(points)`"),
        _ => panic!("a move that splits, or that only one player has, has no score"),
    }
}
