//! Staircase Nim: a move carries any number of stones from one stair to the one below.
//! Stair 0 is the ground, from which nothing moves.
//!
//! **Theorem.** The Grundy value is the xor of the odd stairs.
//!
//! **Proof.** Every move changes exactly one odd stair, and so the xor; and carrying stones off
//! the odd stairs gives all of Nim's moves, and so every smaller value.
//!
//! **Cost.** One pass over the stairs, for any `u64`.

use super::nim::Move;

/// The Grundy value. The first number is the ground's.
///
/// ```
/// assert_eq!(common::games::nim_staircase::grundy([9, 2, 9, 3]), 1);
/// ```
pub fn grundy(stairs: impl IntoIterator<Item = u64>) -> u64 {
    let add = |(sum, odd), stones| (if odd { sum ^ stones } else { sum }, !odd);
    stairs.into_iter().fold((0, false), add).0
}

/// Whether the player to move wins.
///
/// ```
/// assert!(!common::games::nim_staircase::first_wins([1, 2, 7, 2]));
/// ```
pub fn first_wins(stairs: impl IntoIterator<Item = u64>) -> bool {
    grundy(stairs) != 0
}

/// Every winning move, lowest stair first: `take` stones go from stair `pile` to the one below.
///
/// ```
/// use common::games::{nim::Move, nim_staircase};
/// let moves = [Move { pile: 2, take: 1 }, Move { pile: 3, take: 1 }];
/// assert!(nim_staircase::winning_moves(&[0, 2, 7, 3]).eq(moves));
/// assert_eq!(nim_staircase::winning_move(&[0, 4]), Some(Move { pile: 1, take: 4 }));
/// ```
pub fn winning_moves(stairs: &[u64]) -> impl Iterator<Item = Move> + '_ {
    moves_to(stairs, 0)
}

fn moves_to(stairs: &[u64], value: u64) -> impl Iterator<Item = Move> + '_ {
    let sum = grundy(stairs.iter().copied()) ^ value;
    (1..stairs.len()).step_by(2).filter_map(move |odd| {
        let wanted = stairs[odd] ^ sum;
        let (pile, take) = (odd + usize::from(wanted > stairs[odd]), wanted.abs_diff(stairs[odd]));
        (1..=*stairs.get(pile)?).contains(&take).then_some(Move { pile, take })
    })
}

/// The winning move on the lowest stair that has one.
pub fn winning_move(stairs: &[u64]) -> Option<Move> {
    winning_moves(stairs).next()
}

/// A move to that Grundy value, on the lowest stair that has one.
///
/// ```
/// use common::games::{nim::Move, nim_staircase};
/// assert_eq!(nim_staircase::move_to(&[0, 4], 1), Some(Move { pile: 1, take: 3 }));
/// ```
pub fn move_to(stairs: &[u64], value: u64) -> Option<Move> {
    moves_to(stairs, value).next()
}
