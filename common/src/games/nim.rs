//! Nim: a move takes any number of stones from one pile, and the last stone wins.
//!
//! **Theorem** (Bouton). The Grundy value is the xor of the piles, so the first player loses
//! exactly when it is 0.
//!
//! **Proof.** A move changes one pile, and so the xor. To change the xor from x to any y < x, look
//! at the top bit of x ⊕ y: x has it, so some pile p has it, and p ⊕ x ⊕ y < p is a legal move.
//! That pile need not be the largest.
//!
//! **Cost.** One pass over the piles, for any `u64`.

/// Taking stones from one pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The pile's index, from 0.
    pub pile: usize,
    /// How many stones leave it.
    pub take: u64,
}

/// The Grundy value: the xor of the piles.
///
/// ```
/// assert_eq!(common::games::nim::grundy([3, 6, 9]), 12);
/// ```
pub fn grundy(piles: impl IntoIterator<Item = u64>) -> u64 {
    piles.into_iter().fold(0, |sum, pile| sum ^ pile)
}

/// Whether the player to move wins.
///
/// ```
/// use common::games::nim;
/// assert!(nim::first_wins([1, 0]));
/// assert!(!nim::first_wins([1, 1]));
/// assert!(!nim::first_wins([]));
/// ```
pub fn first_wins(piles: impl IntoIterator<Item = u64>) -> bool {
    grundy(piles) != 0
}

/// Every winning move, lowest pile first.
///
/// ```
/// use common::games::nim::{self, Move};
/// assert!(nim::winning_moves(&[2, 2, 1]).eq([Move { pile: 2, take: 1 }]));
/// assert_eq!(nim::winning_move(&[3, 6, 9]), Some(Move { pile: 2, take: 4 }));
/// ```
pub fn winning_moves(piles: &[u64]) -> impl Iterator<Item = Move> + '_ {
    moves_to(piles, 0)
}

fn moves_to(piles: &[u64], value: u64) -> impl Iterator<Item = Move> + '_ {
    let sum = grundy(piles.iter().copied()) ^ value;
    piles.iter().enumerate().filter_map(move |(pile, &size)| {
        let take = size.saturating_sub(size ^ sum);
        (take > 0).then_some(Move { pile, take })
    })
}

/// The winning move on the lowest pile that has one.
pub fn winning_move(piles: &[u64]) -> Option<Move> {
    winning_moves(piles).next()
}

/// A move to that Grundy value, on the lowest pile that has one. There is one whenever `value` is
/// below the piles' own.
///
/// ```
/// use common::games::nim::{self, Move};
/// assert_eq!(nim::move_to(&[3, 6, 9], 7), Some(Move { pile: 2, take: 7 }));
/// ```
pub fn move_to(piles: &[u64], value: u64) -> Option<Move> {
    moves_to(piles, value).next()
}
