//! Mock Turtles: a move turns one, two or three coins, the rightmost from heads to tails.
//! It is a [coin-turning game](super::coins).
//!
//! **Theorem.** Coin n, from 0, has the value 2n or 2n + 1, whichever has an odd number of 1 bits.
//!
//! **Proof.** By induction the coins to the left have all smaller numbers with an odd count. A
//! smaller number with an even count is 0, or the xor of its top bit and the rest, which both have
//! odd counts. And an xor of two has an even count, so the next odd one is out of reach.
//!
//! **Cost.** A sort of the heads. Every function panics for a coin of 2^63 or more.

use super::coins::{self, Rule};

/// The rule, for [`coins_product`](super::coins_product).
#[derive(Clone, Copy, Debug)]
pub struct MockTurtles;

impl Rule for MockTurtles {
    fn coin(&self, n: u64) -> u64 {
        coin(n)
    }

    fn turn_to(&self, n: u64, value: u64) -> Option<Vec<u64>> {
        (value < coin(n)).then(|| match value.checked_ilog2() {
            None => vec![n],
            Some(_) if value.count_ones() % 2 == 1 => vec![value / 2, n],
            Some(top) => vec![(value - (1 << top)) / 2, (1 << top) / 2, n],
        })
    }
}

/// The Grundy value of a lone head at `n`.
///
/// ```
/// assert!((0..6).map(common::games::mock_turtles::coin).eq([1, 2, 4, 7, 8, 11]));
/// ```
pub fn coin(n: u64) -> u64 {
    assert!(n < 1 << 63, "coin {n} must be below 2^63");
    2 * n + u64::from(n.count_ones() % 2 == 0)
}

/// The Grundy value of a row with these heads.
pub fn grundy(heads: impl IntoIterator<Item = u64>) -> u64 {
    coins::grundy(&MockTurtles, heads)
}

/// Whether the player to move wins.
///
/// ```
/// assert!(!common::games::mock_turtles::first_wins([0, 1, 2, 3]));
/// ```
pub fn first_wins(heads: impl IntoIterator<Item = u64>) -> bool {
    grundy(heads) != 0
}

/// The coins that a winning move turns, ascending.
///
/// ```
/// assert_eq!(common::games::mock_turtles::winning_move([0, 1, 2, 4]), Some(vec![3, 4]));
/// ```
pub fn winning_move(heads: impl IntoIterator<Item = u64>) -> Option<Vec<u64>> {
    move_to(heads, 0)
}

/// The coins of a move to that Grundy value; there is one whenever it is below the row's own.
pub fn move_to(heads: impl IntoIterator<Item = u64>, value: u64) -> Option<Vec<u64>> {
    coins::move_to(&MockTurtles, heads, value)
}
