//! A position is won exactly when some move leaves the opponent a loss.

use super::moves::{Moves, Step, SPLIT};
use super::{grundy::grundy, retrograde::retrograde, search::search};
use std::{collections::HashMap, hash::Hash};

/// How the game ends for the player to move. The better outcome is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The opponent can force a win.
    Loss,
    /// Neither can: the game ends in a draw, or never.
    Draw,
    /// The player to move can force a win.
    Win,
}

/// Whether the player to move at `start` wins; see [`outcome`].
#[track_caller]
pub fn first_wins<P: Clone + Eq + Hash>(start: P, rules: impl FnMut(P, &mut Moves<P>)) -> bool {
    verdict(start, rules) > 0
}

/// How the game ends for the player to move at `start`. Play that never ends is a draw.
///
/// # Panics
/// If a move is only one player's, or splits a game that has no [Grundy value](grundy()).
#[track_caller]
pub fn outcome<P: Clone + Eq + Hash>(start: P, rules: impl FnMut(P, &mut Moves<P>)) -> Outcome {
    match verdict(start, rules) {
        1 => Outcome::Win,
        0 => Outcome::Draw,
        _ => Outcome::Loss,
    }
}

/// 1 for a win, 0 for a draw and -1 for a loss.
#[track_caller]
fn verdict<P: Clone + Eq + Hash>(start: P, mut rules: impl FnMut(P, &mut Moves<P>)) -> i8 {
    let mut memo = HashMap::new();
    let wins = |step: Step, next| step.verdict(next) == Some(1);
    let searched = search(start.clone(), &mut rules, &mut memo, wins, |steps| {
        steps
            .iter()
            .try_fold(-1, |best, &(step, next)| Ok(step.verdict(next).ok_or(SPLIT)?.max(best)))
    });
    // The search gives up if play can loop, and both give up if a move splits the game.
    match searched.ok().or_else(|| retrograde(start.clone(), &mut rules, memo)) {
        Some(verdict) => verdict,
        None if grundy(start, rules) > 0 => 1,
        None => -1,
    }
}
