//! A sum of games: they lie side by side, and a move is a move in one of them.
//!
//! **Theorem** (Sprague, Grundy). The sum plays as Nim with each game's Grundy value for a pile.
//!
//! **Proof.** From value g a game can reach every smaller value and not g, just as a pile can. A
//! move to a larger value is undone by the reply that brings it back.
//!
//! **Cost.** One pass over the values.

use super::nim;

/// Whether the player to move wins the sum of games with these Grundy values.
///
/// ```
/// use common::games::{bash, sum};
/// assert!(sum::first_wins([bash::grundy(7, 3), bash::grundy(7, 4)]));
/// ```
pub fn first_wins(values: impl IntoIterator<Item = u64>) -> bool {
    nim::first_wins(values)
}

/// The first game in which a move wins, and the value to move to there with its `move_to`.
///
/// ```
/// use common::games::{bash, sum};
/// let (game, value) = sum::winning_move(&[bash::grundy(7, 3), bash::grundy(7, 4)]).unwrap();
/// assert_eq!((game, bash::move_to(7, 3, value)), (0, Some(1)));
/// ```
pub fn winning_move(values: &[u64]) -> Option<(usize, u64)> {
    move_to(values, 0)
}

/// The same for a move that brings the whole sum to the Grundy value `value`.
///
/// ```
/// assert_eq!(common::games::sum::move_to(&[3, 6, 9], 7), Some((2, 2)));
/// ```
pub fn move_to(values: &[u64], value: u64) -> Option<(usize, u64)> {
    nim::move_to(values, value).map(|nim::Move { pile, take }| (pile, values[pile] - take))
}
