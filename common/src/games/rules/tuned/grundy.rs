//! Grundy values: each is the least number that no move reaches, and a split has its parts' xor.

use super::memo::{Hashed, Numbered, Numbering};
use super::search::Search;
use super::tally::{kept, nimber_in, or_panic, Tally, AGAIN, ONE_SIDED};
use crate::games::rules::moves::{moves_of, Moves, Step};
use crate::games::{seen::Seen, sum, Error};
use std::{borrow::Borrow, hash::Hash};

#[derive(Default)]
pub struct Reached(Seen);

impl Tally for Reached {
    type Value = u32;
    type Note = ();
    type Context = ();
    const UNMET: u32 = 0;
    const OPEN: u32 = 1;

    fn note(step: Step) -> Result<(), &'static str> {
        match step {
            Step::Left | Step::Right => Err(ONE_SIDED),
            Step::Again(_) => Err(AGAIN),
            _ => Ok(()),
        }
    }

    fn beside(a: u32, b: u32) -> u32 {
        a ^ b
    }

    #[inline]
    fn count_move(&mut self, (): (), next: u32) {
        self.0.insert(nimber_in(next));
    }

    fn conclude(self, (): &mut ()) -> Result<u32, Error> {
        Ok(kept(self.0.mex()))
    }
}

/// Grundy values, for a game that splits or is one of a sum.
///
/// ```
/// use common::games::rules::Grundy;
/// // Kayles: knock down one pin or two adjacent ones, which splits the row.
/// let mut kayles = Grundy::new(|n: usize, moves| {
///     for take in 1..=n.min(2) {
///         for left in 0..=n - take {
///             moves.split([left, n - take - left]);
///         }
///     }
/// });
/// assert_eq!(kayles.grundy(11), 6);
/// assert_eq!(kayles.sum([11, 4]), 7);
/// assert_eq!(kayles.winning_move(5), Some(vec![2, 2]));
/// ```
///
/// # Panics
/// Where [`try_grundy`](Self::try_grundy) gives an error, the other methods panic with it.
pub struct Grundy<P, F, N = Hashed> {
    rules: F,
    search: Search<P, Reached, N>,
}

impl<P: Clone + Eq + Hash, F: FnMut(P, &mut Moves<P>)> Grundy<P, F> {
    /// A solver for these rules.
    pub fn new(rules: F) -> Self {
        Self { rules, search: Search::new(Hashed, ()) }
    }

    /// Keeps the values in an array: `number` gives each position its own number below `count`.
    pub fn numbered<N: Fn(P) -> I, I: TryInto<usize>>(
        self,
        count: impl TryInto<usize>,
        number: N,
    ) -> Grundy<P, F, Numbered<N>> {
        Grundy { rules: self.rules, search: Search::new(Numbered::new(count, number), ()) }
    }
}

impl<P: Clone + Eq + Hash, F: FnMut(P, &mut Moves<P>), N: Numbering<P>> Grundy<P, F, N> {
    /// The Grundy value; or an error if play can go on for ever, a player moves again, a move is
    /// only one player's, or the game ends otherwise than in a loss.
    pub fn try_grundy(&mut self, position: impl Borrow<P>) -> Result<u64, Error> {
        self.search
            .value_of(position.borrow(), &mut self.rules)
            .map(|value| nimber_in(value).into())
    }

    /// The Grundy value.
    #[track_caller]
    pub fn grundy(&mut self, position: impl Borrow<P>) -> u64 {
        or_panic(self.try_grundy(position))
    }

    /// Whether the player to move wins.
    #[track_caller]
    pub fn first_wins(&mut self, position: impl Borrow<P>) -> bool {
        self.grundy(position) != 0
    }

    /// The Grundy value of several positions side by side. The player to move wins unless it is 0.
    pub fn sum(&mut self, positions: impl IntoIterator<Item = impl Borrow<P>>) -> u64 {
        positions.into_iter().fold(0, |sum, position| sum ^ self.grundy(position))
    }

    /// What the first move to that Grundy value leaves, if there is such a move.
    pub fn move_to(&mut self, position: impl Borrow<P>, value: u64) -> Option<Vec<P>> {
        let position: &P = position.borrow();
        self.grundy(position);
        let moves = moves_of(position.clone(), &mut self.rules);
        moves.into_iter().map(|(_, parts)| parts).find(|parts| self.sum(parts) == value)
    }

    /// What the first winning move leaves.
    pub fn winning_move(&mut self, position: impl Borrow<P>) -> Option<Vec<P>> {
        self.move_to(position, 0)
    }

    /// A winning move among positions side by side: the index of one, and what it leaves of that.
    pub fn winning_move_in_sum(&mut self, positions: &[P]) -> Option<(usize, Vec<P>)> {
        let values: Vec<u64> = positions.iter().map(|position| self.grundy(position)).collect();
        let (index, value) = sum::winning_move(&values)?;
        Some((index, self.move_to(&positions[index], value)?))
    }
}
