//! Grundy values for rules of your own.
//!
//! The rules are a function from a position to its moves. A move is the list of positions that it
//! leaves, as a [sum]: one as a rule, several after a split, none if nothing is left.
//!
//! **Method.** A depth-first search with a memo, on a stack of its own, so depth is no limit.
//!
//! **Cost.** The rules are asked once for each position in reach; linear in what they give.

use super::{mex, sum, Error};
use std::{collections::HashMap, hash::Hash};

/// Remembers the value of every position that it has met.
///
/// ```
/// // Kayles: knock down one pin or two adjacent ones, which splits the row.
/// let mut kayles = common::games::solver::Solver::new(|&n: &u32| {
///     (1..=n.min(2)).flat_map(move |take| (0..=n - take).map(move |a| [a, n - take - a]))
/// });
/// assert_eq!(kayles.grundy(&11), Ok(6));
/// ```
pub struct Solver<P, F> {
    rules: F,
    /// `None` while a position is on the stack.
    values: HashMap<P, Option<u64>>,
}

/// A position whose moves are being valued.
struct Frame<P> {
    position: P,
    /// The parts whose values are still to come, each with the number of its move.
    parts: Vec<(usize, P)>,
    /// For each move, the xor of its parts so far.
    sums: Vec<u64>,
}

impl<P, F, Moves> Solver<P, F>
where
    P: Clone + Eq + Hash,
    F: FnMut(&P) -> Moves,
    Moves: IntoIterator,
    Moves::Item: IntoIterator<Item = P>,
{
    /// A solver for the game whose moves `rules` gives.
    ///
    /// ```
    /// let mut countdown = common::games::solver::Solver::new(|n: &u32| n.checked_sub(1).map(|n| [n]));
    /// assert_eq!(countdown.grundy(&100_001), Ok(1));
    /// ```
    pub fn new(rules: F) -> Self {
        Self { rules, values: HashMap::new() }
    }

    /// The Grundy value, or [`Error::Cycle`] if play from here can go on for ever.
    ///
    /// ```
    /// use common::games::{solver::Solver, Error};
    /// assert_eq!(Solver::new(|n: &u8| [[1 - n]]).grundy(&0), Err(Error::Cycle));
    /// ```
    pub fn grundy(&mut self, position: &P) -> Result<u64, Error> {
        if let Some(&Some(value)) = self.values.get(position) {
            return Ok(value);
        }
        let (mut frame, mut below) = (self.open(position.clone()), Vec::new());
        loop {
            let Some((number, part)) = frame.parts.last() else {
                let value = mex(frame.sums);
                self.values.insert(frame.position, Some(value));
                let Some(parent) = below.pop() else {
                    return Ok(value);
                };
                frame = parent;
                continue;
            };
            match self.values.get(part) {
                Some(Some(value)) => {
                    frame.sums[*number] ^= value;
                    frame.parts.pop();
                }
                Some(None) => {
                    for unfinished in below.iter().chain([&frame]) {
                        self.values.remove(&unfinished.position);
                    }
                    return Err(Error::Cycle);
                }
                None => {
                    let next = self.open(part.clone());
                    below.push(std::mem::replace(&mut frame, next));
                }
            }
        }
    }

    fn open(&mut self, position: P) -> Frame<P> {
        let (mut parts, mut sums) = (Vec::new(), Vec::new());
        for left in (self.rules)(&position) {
            let number = sums.len();
            parts.extend(left.into_iter().map(|part| (number, part)));
            sums.push(0);
        }
        parts.shrink_to_fit();
        self.values.insert(position.clone(), None);
        Frame { position, parts, sums }
    }

    fn values_of(&mut self, positions: &[P]) -> Result<Vec<u64>, Error> {
        positions.iter().map(|position| self.grundy(position)).collect()
    }

    /// Whether the player to move wins the sum of `positions`.
    ///
    /// ```
    /// let mut nim = common::games::solver::Solver::new(|&n: &u8| (0..n).map(|left| [left]));
    /// assert_eq!(nim.first_wins(&[1, 2, 3]), Ok(false));
    /// ```
    pub fn first_wins(&mut self, positions: &[P]) -> Result<bool, Error> {
        Ok(sum::first_wins(self.values_of(positions)?))
    }

    /// A winning move in the sum of `positions`: the index of one, and what the move leaves of it.
    ///
    /// ```
    /// let mut nim = common::games::solver::Solver::new(|&n: &u8| (0..n).map(|left| [left]));
    /// assert_eq!(nim.winning_move(&[3, 6, 9]), Ok(Some((2, vec![5]))));
    /// ```
    pub fn winning_move(&mut self, positions: &[P]) -> Result<Option<(usize, Vec<P>)>, Error> {
        let Some((index, value)) = sum::winning_move(&self.values_of(positions)?) else {
            return Ok(None);
        };
        Ok(self.move_to(&positions[index], value)?.map(|left| (index, left)))
    }

    /// What a move from `position` to that Grundy value leaves, if there is such a move.
    ///
    /// ```
    /// let mut nim = common::games::solver::Solver::new(|&n: &u8| (0..n).map(|left| [left]));
    /// assert_eq!(nim.move_to(&9, 4), Ok(Some(vec![4])));
    /// ```
    pub fn move_to(&mut self, position: &P, value: u64) -> Result<Option<Vec<P>>, Error> {
        for left in (self.rules)(position) {
            let left = Vec::from_iter(left);
            if super::nim::grundy(self.values_of(&left)?) == value {
                return Ok(Some(left));
            }
        }
        Ok(None)
    }
}
