//! A position is won exactly when some move leaves the opponent a loss.

use super::moves::{list, Moves, Step};
use super::{grundy::grundy, search::search};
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
    let searched = search(
        start.clone(),
        &mut rules,
        &mut memo,
        |&(step, next)| worth(step, next) == Some(1),
        |steps| steps.iter().try_fold(-1, |best, &(step, next)| Some(worth(step, next)?.max(best))),
    );
    // The search gives up if play can loop, and both give up if a move splits the game.
    match searched.or_else(|| retrograde(&start, &mut rules, memo)) {
        Some(verdict) => verdict,
        None if grundy(start, rules) > 0 => 1,
        None => -1,
    }
}

/// The verdict for the player who takes a step, given the one where it leads.
fn worth(step: Step, next: i8) -> Option<i8> {
    match step {
        Step::Move(_) => Some(-next),
        Step::Again(_) => Some(next),
        Step::Verdict(sign) | Step::Points(sign) => Some(sign.signum() as i8),
        _ => None,
    }
}

/// Works back from the ends and from the verdicts in `memo`. What is never settled is a draw.
fn retrograde<P: Clone + Eq + Hash>(
    start: &P,
    rules: &mut impl FnMut(P, &mut Moves<P>),
    memo: HashMap<P, i8>,
) -> Option<i8> {
    // For each position, how many of its moves are not yet known to lose, and the moves into it.
    let (mut hopes, mut sources) = (HashMap::new(), HashMap::<P, Vec<_>>::new());
    // `found` has a position and a verdict for each move whose verdict is known.
    let (mut unasked, mut found) = (vec![start.clone()], Vec::new());
    while let Some(position) = unasked.pop() {
        if hopes.contains_key(&position) {
            continue;
        }
        let steps = list(rules, position.clone(), usize::MAX);
        // Every position gets one more move, to resign, so that one with no other is lost.
        hopes.insert(position.clone(), steps.len() + 1);
        for (step, next) in steps {
            let known = next.as_ref().and_then(|next| memo.get(next));
            let source = (position.clone(), worth(step, *known.unwrap_or(&1))?);
            match next {
                Some(next) if known.is_none() => {
                    unasked.push(next.clone());
                    sources.entry(next).or_default().push(source);
                }
                _ => found.push(source),
            }
        }
        found.push((position, -1));
    }
    while let Some((position, verdict)) = found.pop() {
        let hope = hopes.get_mut(&position)?;
        *hope -= usize::from(verdict < 0);
        if verdict > 0 || *hope == 0 {
            if position == *start {
                return Some(verdict);
            }
            for (source, sign) in sources.remove(&position).unwrap_or_default() {
                found.push((source, sign * verdict));
            }
        }
    }
    Some(0)
}
