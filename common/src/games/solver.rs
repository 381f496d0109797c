//! Grundy values for rules that return their moves as an iterator.
//! [`rules`](super::rules) is easier to write for, and answers more questions.
//!
//! The rules are a function from a position to its moves. A move is the list of positions that it
//! leaves, as a [sum]: one as a rule, several after a split, none if nothing is left.
//!
//! **Method.** A depth-first search with a memo, on a stack of its own, so depth is no limit.
//!
//! **Cost.** The rules are asked once for each position in reach; linear in what they give. An open
//! position keeps only its iterator, so moves that are made lazily take no memory.

use super::{hash::FastMap, seen::Seen, sum, Error};
use std::hash::Hash;

/// Remembers the value of every position that it has met.
///
/// ```
/// use common::games::{solver::Solver, Error};
/// // Kayles: knock down one pin or two adjacent ones, which splits the row.
/// let mut kayles = Solver::new(|&n: &u32| {
///     (1..=n.min(2)).flat_map(move |take| (0..=n - take).map(move |a| [a, n - take - a]))
/// });
/// assert_eq!(kayles.grundy(&11), Ok(6));
///
/// let mut nim = Solver::new(|&n: &u8| (0..n).map(|left| [left]));
/// assert_eq!(nim.first_wins(&[1, 2, 3]), Ok(false));
/// assert_eq!(nim.winning_move(&[3, 6, 9]), Ok(Some((2, vec![5]))));
/// assert_eq!(nim.move_to(&9, 4), Ok(Some(vec![4])));
/// assert_eq!(Solver::new(|n: &u8| [[1 - n]]).grundy(&0), Err(Error::Cycle));
/// ```
pub struct Solver<P, F> {
    rules: F,
    /// `None` while a position is on the stack.
    values: FastMap<P, Option<u32>>,
}

/// A position whose moves are being valued.
struct Frame<P, Moves, Parts> {
    position: P,
    moves: Moves,
    /// The rest of a move that waits for the value of a part, and the xor of its parts so far.
    waiting: Option<(Parts, u32)>,
    reached: Seen,
}

impl<P, F, Moves> Solver<P, F>
where
    P: Clone + Eq + Hash,
    F: FnMut(&P) -> Moves,
    Moves: IntoIterator,
    Moves::Item: IntoIterator<Item = P>,
{
    /// A solver for the game whose moves `rules` gives.
    pub fn new(rules: F) -> Self {
        Self { rules, values: FastMap::default() }
    }

    /// The Grundy value, or [`Error::Cycle`] if play from here can go on for ever.
    pub fn grundy(&mut self, position: &P) -> Result<u64, Error> {
        if let Some(&Some(value)) = self.values.get(position) {
            return Ok(value.into());
        }
        let (mut frames, mut unmet, mut value) = (Vec::new(), Some(position.clone()), 0);
        'search: loop {
            if let Some(position) = unmet.take() {
                let moves = (self.rules)(&position).into_iter();
                self.values.insert(position.clone(), None);
                frames.push(Frame { position, moves, waiting: None, reached: Seen::default() });
            }
            let Some(frame) = frames.last_mut() else {
                return Ok(value.into());
            };
            let mut resumed = frame.waiting.take().map(|(parts, sum)| (parts, sum ^ value));
            while let Some((mut parts, mut sum)) =
                resumed.take().or_else(|| Some((frame.moves.next()?.into_iter(), 0)))
            {
                while let Some(part) = parts.next() {
                    match self.values.get(&part) {
                        Some(Some(value)) => sum ^= value,
                        Some(None) => break 'search,
                        None => {
                            (frame.waiting, unmet) = (Some((parts, sum)), Some(part));
                            continue 'search;
                        }
                    }
                }
                frame.reached.insert(sum);
            }
            value = frame.reached.mex();
            self.values.extend(frames.pop().map(|frame| (frame.position, Some(value))));
        }
        for unfinished in frames {
            self.values.remove(&unfinished.position);
        }
        Err(Error::Cycle)
    }

    fn values_of(&mut self, positions: &[P]) -> Result<Vec<u64>, Error> {
        positions.iter().map(|position| self.grundy(position)).collect()
    }

    /// Whether the player to move wins the sum of `positions`.
    pub fn first_wins(&mut self, positions: &[P]) -> Result<bool, Error> {
        Ok(sum::first_wins(self.values_of(positions)?))
    }

    /// A winning move in the sum of `positions`: the index of one, and what the move leaves of it.
    pub fn winning_move(&mut self, positions: &[P]) -> Result<Option<(usize, Vec<P>)>, Error> {
        let Some((index, value)) = sum::winning_move(&self.values_of(positions)?) else {
            return Ok(None);
        };
        Ok(self.move_to(&positions[index], value)?.map(|left| (index, left)))
    }

    /// What a move from `position` to that Grundy value leaves, if there is such a move.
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
