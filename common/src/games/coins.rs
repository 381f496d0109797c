//! Coin-turning games: a move turns a set of coins, the rightmost from heads to tails.
//! The coins lie in a row, numbered from 0, and a [`Rule`] says which sets may turn.
//!
//! **Theorem.** The Grundy value is the xor, over the heads, of the value of that head alone.
//!
//! **Proof.** Put a token on each head, and let a move replace one by tokens on the other coins that
//! it turns. That is a sum of games. It differs only where two tokens share a coin, and those
//! cancel in the xor just as two turns do.
//!
//! **Cost.** A sort of the heads. A [`Table`] is linear in the moves of its coins.
//!
//! [`mock_turtles`](super::mock_turtles) and [`ruler`](super::ruler) have closed forms, and
//! [`coins_product`](super::coins_product) plays two rules on a grid.

use super::rules::{least_unreached, moves_of, steps_of, Moves};
use super::{nim, sum};

/// Which sets of coins a move may turn.
pub trait Rule {
    /// The Grundy value of a lone head at `n`.
    fn coin(&self, n: u64) -> u64;

    /// The coins, ascending and with `n` last, of a move that lowers a lone head at `n` to `value`.
    /// There is one whenever `value` is below the coin's own.
    fn turn_to(&self, n: u64, value: u64) -> Option<Vec<u64>>;
}

/// A rule of your own, with the values of its first coins.
///
/// ```
/// use common::games::coins::{self, Table};
/// // Turn two coins that are at most three apart.
/// let twins = Table::new(100, |n, moves| moves.extend(n.saturating_sub(3)..n));
/// assert_eq!(coins::grundy(&twins, [5, 6]), 3);
/// assert_eq!(coins::winning_move(&twins, [5, 6]), Some(vec![5, 6]));
/// ```
pub struct Table<F> {
    rule: F,
    values: Vec<u32>,
}

impl<F: Fn(u64, &mut Moves<u64>)> Table<F> {
    /// Values the coins below `count`. `rule` is handed the rightmost coin of a move and says which
    /// *other* coins turn with it: `push(i)` for one, `split([i, j])` for several, `split([])` for
    /// none. Panics if one of those is not to its left, and later for a head beyond the table.
    pub fn new(count: u64, rule: F) -> Self {
        let mut values = Vec::new();
        for n in 0..count {
            let value = |other| {
                assert!(other < n, "coin {other} turns with coin {n}, so it must be to its left");
                values[other as usize]
            };
            let steps = steps_of(&mut &rule, n).into_iter();
            let steps: Vec<_> = steps.map(|(step, other)| (step, other.map_or(0, value))).collect();
            values.push(least_unreached(&steps).expect("no Grundy value"));
        }
        Self { rule, values }
    }
}

impl<F: Fn(u64, &mut Moves<u64>)> Rule for Table<F> {
    fn coin(&self, n: u64) -> u64 {
        let count = self.values.len() as u64;
        assert!(n < count, "coin {n} is beyond the table of {count} (they count from 0)");
        self.values[n as usize].into()
    }

    fn turn_to(&self, n: u64, value: u64) -> Option<Vec<u64>> {
        let mut turns = moves_of(&mut &self.rule, n).into_iter().map(|(_, others)| others);
        let leaves = |others: &Vec<u64>| nim::grundy(others.iter().map(|&other| self.coin(other)));
        let mut coins = turns.find(|others| leaves(others) == value)?;
        coins.push(n);
        coins.sort_unstable();
        Some(coins)
    }
}

/// The heads in ascending order, each once.
pub(super) fn distinct<T: Ord>(heads: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut heads = Vec::from_iter(heads);
    heads.sort_unstable();
    heads.dedup();
    heads
}

/// The head whose value a move must lower for the xor to fall to `value`, and to what.
pub(super) fn head_to_lower<T: Ord + Copy>(
    heads: impl IntoIterator<Item = T>,
    coin: impl Fn(T) -> u64,
    value: u64,
) -> Option<(T, u64)> {
    let heads = distinct(heads);
    let values: Vec<u64> = heads.iter().map(|&head| coin(head)).collect();
    sum::move_to(&values, value).map(|(index, value)| (heads[index], value))
}

/// The Grundy value. A head that is listed twice is one head, here and in all coin games.
pub fn grundy(rule: &impl Rule, heads: impl IntoIterator<Item = u64>) -> u64 {
    nim::grundy(distinct(heads).into_iter().map(|head| rule.coin(head)))
}

/// Whether the player to move wins.
pub fn first_wins(rule: &impl Rule, heads: impl IntoIterator<Item = u64>) -> bool {
    grundy(rule, heads) != 0
}

/// The coins that a winning move turns, ascending.
pub fn winning_move(rule: &impl Rule, heads: impl IntoIterator<Item = u64>) -> Option<Vec<u64>> {
    move_to(rule, heads, 0)
}

/// The coins of a move to that Grundy value; there is one whenever it is below the row's own.
pub fn move_to(
    rule: &impl Rule,
    heads: impl IntoIterator<Item = u64>,
    value: u64,
) -> Option<Vec<u64>> {
    let (head, value) = head_to_lower(heads, |head| rule.coin(head), value)?;
    rule.turn_to(head, value)
}
