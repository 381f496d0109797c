//! Every-SG: a turn is a move in every game that is not over, and a player with none loses.
//!
//! **Theorem.** Give a position 0 *steps* if it has no move. Otherwise give it one more than the
//! greatest even count that a move reaches, or if there is none, than the least count: its winner
//! delays, and its loser hurries. The player to move wins exactly when the greatest count is odd.
//!
//! **Proof.** If the greatest is odd, lower each count by one, which makes it even. If it is an even
//! m, any move takes that game to an odd count of at least m − 1. A game can reach an even count only
//! from a greater odd one, so none above m − 2, and the greatest is odd again.
//!
//! **Cost.** As [the other solvers](super::rules): linear in the moves in reach.

use super::rules::tuned::{or_panic, Numbering, Search, Tally, SPLIT};
use super::rules::{moves_of, Hashed, Moves, Numbered, Step};
use super::Error;
use std::{borrow::Borrow, hash::Hash};

/// The greatest odd count that a move gives, and the least even one; 0 for none.
#[derive(Default)]
struct Steps {
    winning: u32,
    losing: u32,
}

const UNFIT: &str = "Every-SG needs plain moves, and no ending but `lose`";

impl Tally for Steps {
    type Value = u32;
    type Note = ();
    type Context = ();
    const UNMET: u32 = u32::MAX;
    const OPEN: u32 = u32::MAX - 1;

    fn note(step: Step) -> Result<(), &'static str> {
        match step {
            Step::Move(_) => Ok(()),
            Step::Part | Step::Split => Err(SPLIT),
            _ => Err(UNFIT),
        }
    }

    fn count_move(&mut self, (): (), next: u32) {
        if next % 2 == 0 {
            self.winning = self.winning.max(next + 1);
        } else if self.losing == 0 || next < self.losing {
            self.losing = next + 1;
        }
    }

    fn conclude(self, (): &mut ()) -> Result<u32, Error> {
        Ok(if self.winning > 0 { self.winning } else { self.losing })
    }

    fn of_ending(ending: Step, (): &mut ()) -> Result<u32, Error> {
        (ending == Step::Verdict(-1)).then_some(0).ok_or(Error::Unsupported(UNFIT))
    }
}

/// Counts the steps of positions under [rules of your own](super::rules).
///
/// ```
/// let mut game = common::games::every_sg::EverySg::new(|n: u32, moves| {
///     moves.extend(n.saturating_sub(2)..n);
/// });
/// assert_eq!([game.steps(3), game.steps(4)], [2, 3]);
/// assert!(game.first_wins([3, 4]));
/// assert_eq!(game.best_move(4), Some(3));
/// ```
///
/// # Panics
/// If play can go on for ever, or the rules have more than plain moves and `lose`.
pub struct EverySg<P, F, N = Hashed> {
    rules: F,
    search: Search<P, Steps, N>,
}

impl<P: Clone + Eq + Hash, F: FnMut(P, &mut Moves<P>)> EverySg<P, F> {
    /// A solver for games that each have these rules.
    pub fn new(rules: F) -> Self {
        Self { rules, search: Search::new(Hashed, ()) }
    }

    /// Keeps the counts in an array: `number` gives each position its own number below `count`.
    pub fn numbered<N: Fn(P) -> I, I: TryInto<usize>>(
        self,
        count: impl TryInto<usize>,
        number: N,
    ) -> EverySg<P, F, Numbered<N>> {
        EverySg { rules: self.rules, search: Search::new(Numbered::new(count, number), ()) }
    }
}

impl<P: Clone + Eq + Hash, F: FnMut(P, &mut Moves<P>), N: Numbering<P>> EverySg<P, F, N> {
    /// How many moves this game lasts under best play.
    #[track_caller]
    pub fn steps(&mut self, position: impl Borrow<P>) -> u64 {
        or_panic(self.search.value_of(position.borrow(), &mut self.rules)).into()
    }

    /// Whether the player to move wins these games side by side.
    pub fn first_wins(&mut self, positions: impl IntoIterator<Item = impl Borrow<P>>) -> bool {
        positions.into_iter().fold(0, |most, position| self.steps(position).max(most)) % 2 == 1
    }

    /// Where to move in this game, whatever the others are; `None` if it is over.
    pub fn best_move(&mut self, position: impl Borrow<P>) -> Option<P> {
        let position: &P = position.borrow();
        let steps = self.steps(position);
        let moves = moves_of(position.clone(), &mut self.rules);
        moves.into_iter().flat_map(|(_, next)| next).find(|next| self.steps(next) + 1 == steps)
    }
}
