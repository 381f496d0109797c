//! Anti-SG: a move is a move in one of several games, and the player with no move wins.
//! No move splits a game.
//!
//! **Condition.** Either play stops as soon as every game has the Grundy value 0, or every position
//! of value 0 that has a move has one to value 1. **Without it the theorem is false**: ask
//! [`applies`], or use [`Winner::misere`](super::rules::Winner::misere) on the whole sum.
//!
//! **Theorem** (SJ, after Jia Zhihao). The verdict is that of [misère Nim](super::nim_misere) with
//! the ordinary Grundy values for piles.
//!
//! **Proof.** Misère Nim's winning moves lower a value, so the games have them too; with all values
//! 0 the condition gives the win. Its losing positions stay so when values may also rise: two values
//! above 1 with xor 0 keep one of those and lose that xor, and an odd number of ones becomes an even
//! number or gains a single larger value.
//!
//! **Cost.** One pass over the values. [`applies`] visits every position in reach.

use super::rules::{least_unreached, moves_of, search, Hashed, Moves, Slot};
use super::{nim::Move, nim_misere};
use std::hash::Hash;

/// Whether the player to move wins games with these Grundy values, under the condition above.
///
/// ```
/// use common::games::{anti_sg, bash};
/// assert!(anti_sg::first_wins([bash::grundy(5, 3), bash::grundy(9, 3)]));
/// ```
pub fn first_wins(values: impl IntoIterator<Item = u64>) -> bool {
    nim_misere::first_wins(values)
}

/// The first game in which lowering the value wins, and the value to move to there with its
/// `move_to`. With all values 0 that is `None`: if play goes on, move any game to the value 1.
///
/// ```
/// assert_eq!(common::games::anti_sg::winning_move(&[1, 1, 5]), Some((2, 1)));
/// ```
pub fn winning_move(values: &[u64]) -> Option<(usize, u64)> {
    nim_misere::winning_move(values).map(|Move { pile, take }| (pile, values[pile] - take))
}

/// Whether, in reach of `starts`, no move splits and every position of value 0 that has a move has
/// one to value 1. Panics as [`grundy`](super::rules::grundy()) does.
///
/// ```
/// use common::games::anti_sg;
/// assert!(anti_sg::applies([20u32], |n, moves| moves.extend(n.saturating_sub(3)..n)));
/// // From 3 the only move is to 2, which has the value 2.
/// assert!(!anti_sg::applies([3], |n, moves| moves.extend(if n < 3 { 0..n } else { 2..3 })));
/// ```
pub fn applies<P: Clone + Eq + Hash>(
    starts: impl IntoIterator<Item = P>,
    mut rules: impl Fn(P, &mut Moves<P>),
) -> bool {
    let mut memo = Hashed::default();
    for start in starts {
        search(&start, &mut rules, &mut memo, |_, _| false, least_unreached)
            .expect("no Grundy value");
    }
    let has_value =
        |position: &P, value| matches!(memo[position], Slot::Known(own) if own == value);
    memo.keys().all(|position| {
        let moves = moves_of(&mut rules, position.clone());
        let reaches_one = moves.iter().flat_map(|(_, parts)| parts).any(|next| has_value(next, 1));
        let splits = moves.iter().any(|(_, parts)| parts.len() > 1);
        !splits && (!has_value(position, 0) || moves.is_empty() || reaches_one)
    })
}
