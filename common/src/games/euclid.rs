//! Euclid's game: a move subtracts a multiple of the smaller number from the larger.
//! Whoever makes a 0 wins, so a position with a 0 is lost.
//!
//! **Theorem** (Cole, Davie). With 0 < a ≤ b, the first player wins exactly when a = b or b/a > φ.
//!
//! **Proof.** If 1 < b/a < φ, the only move leaves the ratio a/(b − a) > φ. If b/a > φ, with
//! r = b mod a, exactly one of (r, a) and (a, a + r) has its ratio below φ, and it is in reach.
//!
//! **Cost.** b/a > φ is b(b − a) > a²: two multiplications, for any `u64`.

/// Whether the player to move wins.
///
/// ```
/// use common::games::euclid;
/// assert!(euclid::first_wins(25, 7));
/// assert!(!euclid::first_wins(24, 15));
/// ```
pub fn first_wins(a: u64, b: u64) -> bool {
    let (a, b) = (u128::from(a.min(b)), u128::from(a.max(b)));
    a > 0 && (a == b || b * (b - a) > a * a)
}

/// The amount to subtract from the larger number to win; there is at most one.
///
/// ```
/// assert_eq!(common::games::euclid::winning_move(25, 7), Some(14));
/// ```
pub fn winning_move(a: u64, b: u64) -> Option<u64> {
    let (a, b) = (a.min(b), a.max(b));
    let most = b - b.checked_rem(a)?;
    [most, most - a].into_iter().find(|&take| take > 0 && !first_wins(a, b - take))
}

/// Every amount that wins: that of [`winning_move`], or none.
///
/// ```
/// assert!(common::games::euclid::winning_moves(25, 7).eq([14]));
/// ```
pub fn winning_moves(a: u64, b: u64) -> impl Iterator<Item = u64> {
    winning_move(a, b).into_iter()
}
