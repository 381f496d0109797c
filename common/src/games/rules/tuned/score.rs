//! Games that are played for points: minimax with a memo.

use super::goal::{Difference, Goal, Total};
use super::memo::{Hashed, Numbered, Numbering};
use super::{search::Search, tally::or_panic};
use crate::games::rules::{moves_of, Moves};
use crate::games::Error;
use std::{borrow::Borrow, hash::Hash};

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
/// If a score does not fit `i64`. Where [`try_score`](Self::try_score) gives an error, the other
/// methods panic with it.
pub struct Score<P, F, G: Goal = Difference, N = Hashed> {
    rules: F,
    search: Search<P, G, N>,
}

impl<P: Clone + Eq + Hash, F: FnMut(P, &mut Moves<P>)> Score<P, F> {
    /// The score is the points of the player to move less the opponent's.
    pub fn new(rules: F) -> Self {
        Self { rules, search: Search::new(Hashed, ()) }
    }

    /// The score is the most points that the player to move can be sure of. Where all points go to
    /// one player or the other, it is that player's total when each plays for their own.
    pub fn total(rules: F) -> Score<P, F, Total<true, false>> {
        Score { rules, search: Search::new(Hashed, ()) }
    }

    /// The score is the sum of both players' points. The player to move wants it high, and the
    /// opponent low.
    pub fn highest(rules: F) -> Score<P, F, Total<false, false>> {
        Score { rules, search: Search::new(Hashed, ()) }
    }

    /// As [`highest`](Self::highest), but the player to move is the one who wants it low.
    pub fn lowest(rules: F) -> Score<P, F, Total<false, true>> {
        Score { rules, search: Search::new(Hashed, ()) }
    }
}

impl<P: Clone + Eq + Hash, F, G: Goal> Score<P, F, G> {
    /// Keeps the values in an array: `number` gives each position its own number below `count`.
    pub fn numbered<N: Fn(P) -> I, I: TryInto<usize>>(
        self,
        count: impl TryInto<usize>,
        number: N,
    ) -> Score<P, F, G, Numbered<N>> {
        Score { rules: self.rules, search: Search::new(Numbered::new(count, number), ()) }
    }
}

impl<P: Clone + Eq + Hash, F: FnMut(P, &mut Moves<P>), G: Goal, N: Numbering<P>> Score<P, F, G, N> {
    /// The score; or an error if play can go on for ever, a move splits or is only one player's,
    /// or the game ends with a verdict in place of points.
    pub fn try_score(&mut self, position: impl Borrow<P>) -> Result<i64, Error> {
        self.search.value_of(position.borrow(), &mut self.rules).map(G::score_in)
    }

    /// The score under best play.
    #[track_caller]
    pub fn score(&mut self, position: impl Borrow<P>) -> i64 {
        or_panic(self.try_score(position))
    }

    /// Where the first move that gets that score leads; `None` if there is no move.
    pub fn best_move(&mut self, position: impl Borrow<P>) -> Option<P> {
        let position: &P = position.borrow();
        let best = self.score(position);
        let moves = moves_of(position.clone(), &mut self.rules);
        moves.into_iter().find_map(|(step, mut parts)| {
            let (next, mut alone) = (parts.pop()?, G::default());
            let value = or_panic(self.search.value_of(&next, &mut self.rules));
            alone.count_move(G::note(step).ok()?, value);
            (alone.conclude(&mut ()).map(G::score_in) == Ok(best)).then_some(next)
        })
    }
}
