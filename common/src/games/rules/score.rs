//! Minimax: a position scores the best that a move's gain and the play after it come to.

use super::memo::{Hashed, Memo, Numbered};
use super::moves::{steps_of, Moves, Step};
use super::search::{give_up, search, Solved};
use crate::games::Error;
use std::{borrow::Borrow, hash::Hash, marker::PhantomData};

/// A position's score if the player who wants it high is to move, and if the other is.
pub type Scores = (i64, i64);

/// The scores of a position with these steps. A point of the player who wants it high adds 1 to the
/// score, and one of the other adds `weight`.
fn minimax(steps: &[(Step, Scores)], weight: i64) -> Solved<Scores> {
    let mut best = None;
    for &(step, (high, low)) in steps {
        // If the turn passes, each player gets what the other makes of the next position.
        let (gain, high, low) = match step {
            Step::Move => (0, low, high),
            Step::Gain(gain) | Step::End(gain) => (gain, low, high),
            Step::Again => (0, high, low),
            Step::GainAgain(gain) => (gain, high, low),
            Step::Verdict(_) => {
                return Err("`win`, `lose` and `draw` have no score: say `end(points)`")
            }
            _ => return Err("a move that splits, or that only one player has, has no score"),
        };
        let low = gain.checked_mul(weight).and_then(|gain| gain.checked_add(low));
        let (high, low) = gain.checked_add(high).zip(low).ok_or("a score must fit i64")?;
        let (most, least) = best.unwrap_or((high, low));
        best = Some((high.max(most), low.min(least)));
    }
    Ok(best.unwrap_or((0, 0)))
}

/// The best score. Points come from [`Moves::gain`] and [`Moves::end`]; with no move, play stops.
///
/// ```
/// use common::games::rules::{Moves, Score};
/// // Take 1 or 4 stones, and keep them.
/// let rules = |n: u64, moves: &mut Moves<u64>| {
///     for take in [1, 4] {
///         if take <= n {
///             moves.gain(n - take, take);
///         }
///     }
/// };
/// assert_eq!(Score::new(rules).score(11), 1); // 6 stones against 5
/// assert_eq!(Score::total(rules).score(11), 6);
/// assert_eq!(Score::total(rules).best_move(4), Some(0));
/// ```
///
/// # Panics
/// Where [`try_score`](Self::try_score) gives an error, the other methods panic with it.
pub struct Score<P, F, M = Hashed<P, Scores>> {
    rules: F,
    memo: M,
    weight: i64,
    /// What the player to move wants.
    wants_high: bool,
    position: PhantomData<P>,
}

impl<P: Clone + Eq + Hash, F: FnMut(P, &mut Moves<P>)> Score<P, F> {
    /// The score is the points of the player to move less the opponent's.
    pub fn new(rules: F) -> Self {
        Self::with_weight(rules, -1)
    }

    /// The score is the most points that the player to move can be sure of. Where all points go to
    /// one player or the other, it is that player's total when each plays for their own.
    pub fn total(rules: F) -> Self {
        Self::with_weight(rules, 0)
    }

    /// The score is the sum of both players' points. The player to move wants it high, and the
    /// opponent low.
    pub fn highest(rules: F) -> Self {
        Self::with_weight(rules, 1)
    }

    /// As [`highest`](Self::highest), but the player to move is the one who wants it low.
    pub fn lowest(rules: F) -> Self {
        Self { wants_high: false, ..Self::highest(rules) }
    }

    fn with_weight(rules: F, weight: i64) -> Self {
        // The score is one player's points plus `weight` times the other's.
        Self { rules, memo: Hashed::default(), weight, wants_high: true, position: PhantomData }
    }

    /// Keeps the values in an array: `number` gives each position its own number below `count`.
    pub fn numbered<N: Fn(P) -> I, I: TryInto<usize>>(
        self,
        count: impl TryInto<usize>,
        number: N,
    ) -> Score<P, F, Numbered<N, Scores>> {
        let Self { rules, weight, wants_high, position, .. } = self;
        Score { rules, memo: Numbered::new(count, number), weight, wants_high, position }
    }
}

impl<P: Clone, F: FnMut(P, &mut Moves<P>), M: Memo<P, Scores>> Score<P, F, M> {
    fn solve(&mut self, position: &P) -> Solved<Scores> {
        let value_of = |steps: &[_]| minimax(steps, self.weight);
        search(position, &mut self.rules, &mut self.memo, |_, _| false, value_of)
    }

    fn own(&self, (high, low): Scores) -> i64 {
        if self.wants_high {
            high
        } else {
            low
        }
    }

    /// The score; or an error if a score does not fit `i64`, play can go on for ever, a move splits
    /// or is only one player's, or the game ends with a verdict in place of points.
    pub fn try_score(&mut self, position: impl Borrow<P>) -> Result<i64, Error> {
        self.solve(position.borrow())
            .map(|scores| self.own(scores))
            .map_err(|reason| give_up(&mut self.memo, reason))
    }

    /// The score under best play.
    #[track_caller]
    pub fn score(&mut self, position: impl Borrow<P>) -> i64 {
        self.solve(position.borrow()).map(|scores| self.own(scores)).expect("no score")
    }

    /// Where the first move that gets that score leads; `None` if there is no move.
    pub fn best_move(&mut self, position: impl Borrow<P>) -> Option<P> {
        let position: &P = position.borrow();
        let best = self.score(position);
        steps_of(&mut self.rules, position.clone()).into_iter().find_map(|(step, next)| {
            let after =
                self.solve(next.as_ref()?).and_then(|next| minimax(&[(step, next)], self.weight));
            next.filter(|_| self.own(after.expect("no score")) == best)
        })
    }
}
