//! Who wins: a position is won once one move is found that wins, and the rest are not searched.

use super::endless;
use super::grundy::Reached;
use super::memo::{Hashed, Numbered, Numbering};
use super::prospect::{Clock, Prospect};
use super::search::Search;
use super::tally::{nimber_in, or_panic, Tally, SPLIT};
use crate::games::rules::{moves_of, Moves, Outcome};
use crate::games::Error;
use std::{borrow::Borrow, hash::Hash};

/// Win, lose or draw. Play that never ends is a draw.
///
/// ```
/// use common::games::rules::{Outcome, Winner};
/// // Take a square number of stones.
/// let mut game = Winner::new(|n: u64, moves| {
///     for root in (1..).take_while(|root| root * root <= n) {
///         moves.push(n - root * root);
///     }
/// });
/// assert!(game.first_wins(14));
/// assert_eq!(game.winning_moves(14), [10, 5]);
/// assert_eq!(game.outcome(10), Outcome::Loss);
/// ```
///
/// Rules that split are answered by Grundy values, so they need normal play.
///
/// # Panics
/// Where [`try_outcome`](Self::try_outcome) gives an error, the other methods panic with it. Those
/// that give moves also panic if a move splits: [`Grundy`](super::Grundy) gives such moves.
pub struct Winner<P, F, N = Hashed> {
    rules: F,
    search: Search<P, Prospect, N>,
    /// Takes over once a move has split.
    grundy: Option<Search<P, Reached, Hashed>>,
}

impl<P: Clone + Eq + Hash, F: FnMut(P, &mut Moves<P>)> Winner<P, F> {
    /// A solver for these rules, by which a player with no move loses.
    pub fn new(rules: F) -> Self {
        Self { rules, search: Search::new(Hashed, Clock::default()), grundy: None }
    }

    /// Keeps the values in an array: `number` gives each position its own number below `count`.
    pub fn numbered<N: Fn(P) -> I, I: TryInto<usize>>(
        self,
        count: impl TryInto<usize>,
        number: N,
    ) -> Winner<P, F, Numbered<N>> {
        let search = Search::new(Numbered::new(count, number), self.search.context);
        Winner { rules: self.rules, search, grundy: None }
    }
}

impl<P: Clone + Eq + Hash, F: FnMut(P, &mut Moves<P>), N: Numbering<P>> Winner<P, F, N> {
    /// Misère play: a player with no move wins. An ending that the rules state stays as stated.
    pub fn misere(self) -> Self {
        let clock = Clock { time: 0, misere: true };
        Self { search: Search::new(self.search.memo.numbering, clock), grundy: None, ..self }
    }

    /// The outcome; or an error if a move is only one player's, or splits a game that has no
    /// Grundy value.
    pub fn try_outcome(&mut self, position: impl Borrow<P>) -> Result<Outcome, Error> {
        let position = position.borrow();
        if self.grundy.is_some() {
            return self.by_grundy(position);
        }
        match self.search.value_of(position, &mut self.rules) {
            Ok(value) => Ok(Outcome::of(value)),
            Err(error) => self.another_way(position, error),
        }
    }

    #[cold]
    fn another_way(&mut self, position: &P, error: Error) -> Result<Outcome, Error> {
        match error {
            Error::Cycle => {
                endless::settle(&mut self.search, position, &mut self.rules)?;
                Ok(Outcome::of(self.search.memo.get(position, Prospect::UNMET)))
            }
            Error::Unsupported(SPLIT) if !self.search.context.misere => self.by_grundy(position),
            _ => Err(error),
        }
    }

    #[inline(never)]
    fn by_grundy(&mut self, position: &P) -> Result<Outcome, Error> {
        let mut search = self.grundy.take().unwrap_or_else(|| Search::new(Hashed, ()));
        let value = search.value_of(position, &mut self.rules)?;
        self.grundy = Some(search);
        Ok(if nimber_in(value) == 0 { Outcome::Loss } else { Outcome::Win })
    }

    /// How the game ends for the player to move.
    #[track_caller]
    pub fn outcome(&mut self, position: impl Borrow<P>) -> Outcome {
        or_panic(self.try_outcome(position))
    }

    /// Whether the player to move wins.
    #[track_caller]
    pub fn first_wins(&mut self, position: impl Borrow<P>) -> bool {
        self.outcome(position) == Outcome::Win
    }

    /// Where a best move leads: one that wins, or else draws, or else any. `None` if there is no
    /// move. A winner who always plays this move does end the game, even one with cycles.
    pub fn best_move(&mut self, position: impl Borrow<P>) -> Option<P> {
        let position: &P = position.borrow();
        let (outcome, mut moves) = (self.outcome(position), self.single_moves(position));
        // The move that proved the outcome is among the known, so no more need be searched.
        moves.sort_by_key(|(_, next)| self.search.memo.get(next, Prospect::UNMET).wrapping_sub(1));
        let keeps = |(again, next): &(bool, P)| self.outcome(next).for_mover(*again) == outcome;
        moves.into_iter().find(keeps).map(|(_, next)| next)
    }

    /// The [`best_move`](Self::best_move), if it wins.
    pub fn winning_move(&mut self, position: impl Borrow<P>) -> Option<P> {
        let position: &P = position.borrow();
        self.first_wins(position).then(|| self.best_move(position))?
    }

    /// Where each winning move leads, in the order of their pushing.
    pub fn winning_moves(&mut self, position: impl Borrow<P>) -> Vec<P> {
        let moves = self.single_moves(position.borrow());
        let wins = |(again, next): &(bool, P)| self.outcome(next).for_mover(*again) == Outcome::Win;
        moves.into_iter().filter(wins).map(|(_, next)| next).collect()
    }

    fn single_moves(&mut self, position: &P) -> Vec<(bool, P)> {
        let moves = moves_of(position.clone(), &mut self.rules).into_iter();
        let single = |(step, parts)| match <[P; 1]>::try_from(parts) {
            Ok([next]) => (or_panic(Prospect::note(step).map_err(Error::Unsupported)), next),
            Err(_) => panic!("a move that splits leads to no one position: ask `Grundy` for it"),
        };
        moves.map(single).collect()
    }
}
