//! The Bash game with a least take: a move takes l to r stones from a pile of n.
//! Here 1 ≤ l ≤ r. A player loses also when fewer than l stones are left.
//!
//! **Theorem.** With x = n mod (l + r), the Grundy value is ⌊x / l⌋.
//!
//! **Proof.** Modulo l + r a move lands at least l away from x on either side, so never in x's own
//! run of l remainders, while each earlier run has a remainder between x − r and x − l.
//!
//! **Cost.** Two divisions, for any `u64`. Every function panics unless 1 ≤ l ≤ r.

use std::ops::RangeInclusive;

fn remainder(n: u64, l: u64, r: u64) -> u64 {
    assert!(1 <= l && l <= r, "the takes {l} to {r} must have 1 <= l <= r");
    l.checked_add(r).map_or(n, |period| n % period)
}

/// The Grundy value of a pile of `n` with takes of `l` to `r`.
///
/// ```
/// assert_eq!(common::games::bash_range::grundy(13, 2, 5), 3);
/// ```
pub fn grundy(n: u64, l: u64, r: u64) -> u64 {
    remainder(n, l, r) / l
}

/// Whether the player to move wins.
///
/// ```
/// assert!(!common::games::bash_range::first_wins(8, 2, 5));
/// ```
pub fn first_wins(n: u64, l: u64, r: u64) -> bool {
    grundy(n, l, r) != 0
}

/// Every take that wins.
///
/// ```
/// assert!(common::games::bash_range::winning_moves(11, 2, 5).eq([3, 4]));
/// assert_eq!(common::games::bash_range::winning_move(11, 2, 5), Some(3));
/// ```
pub fn winning_moves(n: u64, l: u64, r: u64) -> RangeInclusive<u64> {
    let x = remainder(n, l, r);
    l.max(x.saturating_sub(l - 1))..=r.min(x)
}

/// The smallest take that wins.
pub fn winning_move(n: u64, l: u64, r: u64) -> Option<u64> {
    move_to(n, l, r, 0)
}

/// A take that lowers the Grundy value to `value`; `None` unless that is below the pile's own.
///
/// ```
/// assert_eq!(common::games::bash_range::move_to(13, 2, 5, 1), Some(3));
/// ```
pub fn move_to(n: u64, l: u64, r: u64, value: u64) -> Option<u64> {
    let x = remainder(n, l, r);
    (value < x / l).then(|| l.max(x - value * l - (l - 1)))
}
