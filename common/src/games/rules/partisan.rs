//! Games in which the players have different moves.

use super::memo::{Hashed, Memo, Numbered};
use super::moves::{moves_of, Moves, Player, Step};
use super::{
    search::{give_up, search, Solved},
    simplicity::simplest_between,
    value::Value,
};
use crate::games::Error;
use std::{borrow::Borrow, hash::Hash, marker::PhantomData};

/// Exact values of partisan games in which every position in reach is a number plus a nimber.
/// [`Moves::left`] and [`Moves::right`] are one player's moves, and [`Moves::push`] is both's.
///
/// ```
/// use common::games::rules::{Partisan, Player};
/// // A Hackenbush stalk, from the ground up: Left cuts blue, Right red, and either green.
/// let mut stalks = Partisan::new(|stalk: &str, moves| {
///     for (at, colour) in stalk.char_indices() {
///         match colour {
///             'B' => moves.left(&stalk[..at]),
///             'R' => moves.right(&stalk[..at]),
///             _ => moves.push(&stalk[..at]),
///         }
///     }
/// });
/// assert_eq!(stalks.value("BRB").to_string(), "3/4");
/// assert_eq!(stalks.sum(["BR", "BR", "R", "G"]).winner(Player::Right), Player::Right);
/// assert_eq!(stalks.best_move(Player::Left, &["B", "BRB"]), Some((1, vec!["BR"])));
/// ```
///
/// # Panics
/// Where [`try_value`](Self::try_value) gives an error, the other methods panic with it.
pub struct Partisan<P, F, M = Hashed<P, Value>> {
    rules: F,
    memo: M,
    position: PhantomData<P>,
}

impl<P: Clone + Eq + Hash, F: FnMut(P, &mut Moves<P>)> Partisan<P, F> {
    /// A solver for these rules, by which a player with no move loses.
    pub fn new(rules: F) -> Self {
        Self { rules, memo: Hashed::default(), position: PhantomData }
    }

    /// Keeps the values in an array: `number` gives each position its own number below `count`.
    pub fn numbered<N: Fn(P) -> I, I: TryInto<usize>>(
        self,
        count: impl TryInto<usize>,
        number: N,
    ) -> Partisan<P, F, Numbered<N, Value>> {
        Partisan { rules: self.rules, memo: Numbered::new(count, number), position: PhantomData }
    }
}

impl<P: Clone, F: FnMut(P, &mut Moves<P>), M: Memo<P, Value>> Partisan<P, F, M> {
    fn solve(&mut self, position: &P) -> Solved<Value> {
        search(position, &mut self.rules, &mut self.memo, |_, _| false, simplest_between)
    }

    /// The value; or an error if a position in reach is no number plus a nimber, or needs a
    /// denominator above 2^64, or if play can go on for ever, a move gains points, a player moves
    /// again, or the game ends otherwise than in a loss.
    pub fn try_value(&mut self, position: impl Borrow<P>) -> Result<Value, Error> {
        self.solve(position.borrow()).map_err(|reason| give_up(&mut self.memo, reason))
    }

    /// The value, which knows its [`winner`](Value::winner).
    #[track_caller]
    pub fn value(&mut self, position: impl Borrow<P>) -> Value {
        self.solve(position.borrow()).expect("no value")
    }

    /// The value of several positions side by side.
    pub fn sum(&mut self, positions: impl IntoIterator<Item = impl Borrow<P>>) -> Value {
        positions.into_iter().map(|position| self.value(position)).sum()
    }

    /// A best move of `player` among positions side by side: the index of one, and what the move
    /// leaves of it. No move leaves a better value, and it wins if any does. `None` with no move.
    pub fn best_move(&mut self, player: Player, positions: &[P]) -> Option<(usize, Vec<P>)> {
        let (whole, mut moves) = (self.sum(positions), Vec::new());
        for (index, position) in positions.iter().enumerate() {
            let others = whole + -self.value(position);
            for (step, parts) in moves_of(&mut self.rules, position.clone()) {
                if step != Step::of_player(!player) {
                    let after = others + self.sum(&parts);
                    let loss = if player == Player::Left { -after.number } else { after.number };
                    moves.push(((loss, after.nimber), (index, parts)));
                }
            }
        }
        moves.into_iter().min_by_key(|&(cost, _)| cost).map(|(_, best)| best)
    }
}
