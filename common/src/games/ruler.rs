//! The Ruler game: a move turns a run of adjacent coins, the rightmost from heads to tails.
//! It is a [coin-turning game](super::coins).
//!
//! **Theorem.** Coin n, from 0, has the value of the greatest power of two that divides n + 1.
//!
//! **Proof.** Call that power p. Going left from coin n, the next p − 1 coins have the values of
//! coins 0, 1, 2, …, so the first t of them have the xor t ⊕ ⌊t/2⌋, the Gray code of t. For t < p
//! that is every number below p. A longer run has a greatest value above p, which it has only once.
//!
//! **Cost.** A sort of the heads. Every function panics for the coin `u64::MAX`.

use super::coins::{self, Rule};
use std::ops::RangeInclusive;

/// The rule, for [`coins_product`](super::coins_product).
#[derive(Clone, Copy, Debug)]
pub struct Ruler;

impl Rule for Ruler {
    fn coin(&self, n: u64) -> u64 {
        coin(n)
    }

    fn turn_to(&self, n: u64, value: u64) -> Option<Vec<u64>> {
        (value < coin(n)).then(|| run_to(n, value).collect())
    }
}

/// Undoes the Gray code.
fn run_to(n: u64, value: u64) -> RangeInclusive<u64> {
    n - (0..6).fold(value, |others, bit| others ^ others >> (1 << bit))..=n
}

/// The Grundy value of a lone head at `n`.
///
/// ```
/// assert!((0..8).map(common::games::ruler::coin).eq([1, 2, 1, 4, 1, 2, 1, 8]));
/// ```
pub fn coin(n: u64) -> u64 {
    assert!(n < u64::MAX, "coin {n} must be below 2^64 - 1");
    1 << n.trailing_ones()
}

/// The Grundy value of a row with these heads, numbered from 0.
pub fn grundy(heads: impl IntoIterator<Item = u64>) -> u64 {
    coins::grundy(&Ruler, heads)
}

/// Whether the player to move wins.
///
/// ```
/// assert!(!common::games::ruler::first_wins([1, 5]));
/// ```
pub fn first_wins(heads: impl IntoIterator<Item = u64>) -> bool {
    grundy(heads) != 0
}

/// The coins that a winning move turns.
///
/// ```
/// assert_eq!(common::games::ruler::winning_move([1, 7]), Some(4..=7));
/// ```
pub fn winning_move(heads: impl IntoIterator<Item = u64>) -> Option<RangeInclusive<u64>> {
    move_to(heads, 0)
}

/// The coins of a move to that Grundy value; there is one whenever it is below the row's own.
pub fn move_to(heads: impl IntoIterator<Item = u64>, value: u64) -> Option<RangeInclusive<u64>> {
    coins::head_to_lower(heads, coin, value).map(|(head, value)| run_to(head, value))
}
