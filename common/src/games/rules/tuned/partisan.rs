//! Games in which the players have different moves.

use super::memo::{Hashed, Numbered, Numbering};
use super::{options::Options, search::Search, tally::or_panic};
use crate::games::rules::{moves_of, Moves, Player, Step, Value};
use crate::games::Error;
use std::{borrow::Borrow, hash::Hash};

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
pub struct Partisan<P, F, N = Hashed> {
    rules: F,
    search: Search<P, Options, N>,
}

impl<P: Clone + Eq + Hash, F: FnMut(P, &mut Moves<P>)> Partisan<P, F> {
    /// A solver for these rules, by which a player with no move loses.
    pub fn new(rules: F) -> Self {
        Self { rules, search: Search::new(Hashed, ()) }
    }

    /// Keeps the values in an array: `number` gives each position its own number below `count`.
    pub fn numbered<N: Fn(P) -> I, I: TryInto<usize>>(
        self,
        count: impl TryInto<usize>,
        number: N,
    ) -> Partisan<P, F, Numbered<N>> {
        Partisan { rules: self.rules, search: Search::new(Numbered::new(count, number), ()) }
    }
}

impl<P: Clone + Eq + Hash, F: FnMut(P, &mut Moves<P>), N: Numbering<P>> Partisan<P, F, N> {
    /// The value; or an error if a position in reach is no number plus a nimber, or needs a
    /// denominator above 2^64, or if play can go on for ever, a player moves again, or the game ends
    /// otherwise than in a loss.
    pub fn try_value(&mut self, position: impl Borrow<P>) -> Result<Value, Error> {
        self.search.value_of(position.borrow(), &mut self.rules).map(|value| value.unpacked())
    }

    /// The value, which knows its [`winner`](Value::winner).
    #[track_caller]
    pub fn value(&mut self, position: impl Borrow<P>) -> Value {
        or_panic(self.try_value(position))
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
            for (step, parts) in moves_of(position.clone(), &mut self.rules) {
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
