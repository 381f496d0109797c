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

use super::rules::{search, steps_of, Hashed, Memo, Moves, Numbered, Solved, Step};
use std::{borrow::Borrow, hash::Hash, marker::PhantomData};

/// The count of a position, from those that its moves lead to.
fn count(moves: &[(Step, u32)]) -> Solved<u32> {
    if !moves.iter().all(|(step, _)| matches!(step, Step::Move | Step::Verdict(-1))) {
        return Err("Every-SG needs plain moves, and no ending but `lose`");
    }
    let counts =
        moves.iter().filter(|(step, _)| matches!(step, Step::Move)).map(|(_, next)| next + 1);
    // The winner of a game delays its end, and the loser hurries.
    let longest_win = counts.clone().filter(|count| count % 2 == 1).max();
    Ok(longest_win.or(counts.min()).unwrap_or(0))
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
pub struct EverySg<P, F, M = Hashed<P, u32>> {
    rules: F,
    memo: M,
    position: PhantomData<P>,
}

impl<P: Clone + Eq + Hash, F: FnMut(P, &mut Moves<P>)> EverySg<P, F> {
    /// A solver for games that each have these rules.
    pub fn new(rules: F) -> Self {
        Self { rules, memo: Hashed::default(), position: PhantomData }
    }

    /// Keeps the counts in an array: `number` gives each position its own number below `count`.
    pub fn numbered<N: Fn(P) -> I, I: TryInto<usize>>(
        self,
        count: impl TryInto<usize>,
        number: N,
    ) -> EverySg<P, F, Numbered<N, u32>> {
        EverySg { rules: self.rules, memo: Numbered::new(count, number), position: PhantomData }
    }
}

impl<P: Clone, F: FnMut(P, &mut Moves<P>), M: Memo<P, u32>> EverySg<P, F, M> {
    /// How many moves this game lasts under best play.
    #[track_caller]
    pub fn steps(&mut self, position: impl Borrow<P>) -> u64 {
        let steps = search(position.borrow(), &mut self.rules, &mut self.memo, |_, _| false, count);
        steps.expect("no count of steps").into()
    }

    /// Whether the player to move wins these games side by side.
    pub fn first_wins(&mut self, positions: impl IntoIterator<Item = impl Borrow<P>>) -> bool {
        positions.into_iter().fold(0, |most, position| self.steps(position).max(most)) % 2 == 1
    }

    /// Where to move in this game, whatever the others are; `None` if it is over.
    pub fn best_move(&mut self, position: impl Borrow<P>) -> Option<P> {
        let position: &P = position.borrow();
        let steps = self.steps(position);
        let moves = steps_of(&mut self.rules, position.clone());
        moves.into_iter().filter_map(|(_, next)| next).find(|next| self.steps(next) + 1 == steps)
    }
}
