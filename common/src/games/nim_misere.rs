//! Misère Nim: a move takes any number of stones from one pile, and the player with no move wins.
//!
//! **Theorem** (Bouton). While some pile is above 1, the verdict is Nim's. Once none is, it is the
//! opposite.
//!
//! **Proof.** With only ones, the parity decides. With one larger pile, the xor is not 0, and
//! cutting that pile to 0 or 1 chooses the parity. With more, no move leaves only ones, so the
//! Nim winner is the first to face a single large pile.
//!
//! **Cost.** One pass over the piles, for any `u64`.

use super::nim::{self, Move};

/// Whether the player to move wins.
///
/// ```
/// use common::games::nim_misere;
/// assert!(nim_misere::first_wins([1, 1]));
/// assert!(!nim_misere::first_wins([2, 2]));
/// ```
pub fn first_wins(piles: impl IntoIterator<Item = u64>) -> bool {
    let (sum, bits) = piles.into_iter().fold((0, 0), |(sum, bits), pile| (sum ^ pile, bits | pile));
    (sum != 0) == (bits > 1)
}

/// Every winning move, lowest pile first.
///
/// ```
/// use common::games::{nim::Move, nim_misere};
/// assert!(nim_misere::winning_moves(&[1, 5]).eq([Move { pile: 1, take: 5 }]));
/// ```
pub fn winning_moves(piles: &[u64]) -> impl Iterator<Item = Move> + '_ {
    let sum = nim::grundy(piles.iter().copied());
    let large = piles.iter().filter(|&&size| size > 1).count();
    piles.iter().enumerate().filter_map(move |(pile, &size)| {
        let others_small = large == usize::from(size > 1);
        let take = size.saturating_sub(size ^ sum ^ u64::from(others_small));
        (take > 0).then_some(Move { pile, take })
    })
}

/// The winning move on the lowest pile. A player who wins by having no move has none.
///
/// ```
/// assert_eq!(common::games::nim_misere::winning_move(&[1]), None);
/// ```
pub fn winning_move(piles: &[u64]) -> Option<Move> {
    winning_moves(piles).next()
}
