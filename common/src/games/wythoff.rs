//! Wythoff's game: a move takes any number from one of two piles, or the same from both.
//!
//! **Theorem.** With φ the golden ratio, the losing positions are (⌊kφ⌋, ⌊kφ⌋ + k) for k ≥ 0, in
//! either order.
//!
//! **Proof.** As 1/φ + 1/φ² = 1, every positive integer is in exactly one of these pairs (Beatty),
//! and each difference k occurs once. A move keeps a pile or the difference, so none joins two
//! pairs. From any other a ≤ b: if a's partner is below b, cut b down to it; if not, a is ⌊jφ⌋
//! with j > b − a, and taking from both reaches pair number b − a.
//!
//! **Without φ.** φ is the positive root of x² − x − 1, so x ≤ kφ exactly when x² ≤ k(x + k). With
//! k = b − a, that must hold for x = a and fail for x = a + 1. It never holds for a + 1 alone, so the
//! first player wins when the two agree. Comparing them needs no branch, where `&&` would have one
//! that cannot be predicted.
//!
//! **Cost.** Four multiplications for the verdict, a few dozen for the moves; exact for any `u64`.

/// ⌊2^64 / φ⌋.
const INVERSE_PHI: u128 = 0x9E37_79B9_7F4A_7C15;

/// Whether the player to move wins.
///
/// ```
/// use common::games::wythoff;
/// assert!(wythoff::first_wins(8, 4));
/// assert!(!wythoff::first_wins(377, 610)); // 1.618 gets this wrong
/// assert!(!wythoff::first_wins(165_580_140, 267_914_295)); // and `f64` this
/// ```
#[inline]
pub fn first_wins(a: u64, b: u64) -> bool {
    let (a, b) = (u128::from(a.min(b)), u128::from(a.max(b)));
    let d = b - a;
    // A position loses exactly when a <= d * phi < a + 1, where phi is the golden ratio.
    // As phi * phi = phi + 1, d * phi reaches x when x * x <= d * (x + d).
    let reaches_a = a * a <= d * b;
    let reaches_next = a * (a + 2) < d * (b + 1); // (a + 1)^2 might not fit
    reaches_a == reaches_next
}

/// The losing pair whose piles differ by `k`, smaller pile first; `None` if it does not fit `u64`.
///
/// ```
/// use common::games::wythoff;
/// assert_eq!(wythoff::losing_pair(0), Some((0, 0)));
/// assert_eq!(wythoff::losing_pair(233), Some((377, 610)));
/// assert_eq!(wythoff::losing_pair(u64::MAX), None);
/// ```
pub fn losing_pair(k: u64) -> Option<(u64, u64)> {
    near_quotient(k)
        .filter_map(|q| Some((k.checked_add(q)?, k.checked_add(q)?.checked_add(k)?)))
        .find(|&(a, b)| !first_wins(a, b))
}

/// Every winning move, as the takes from `a` and from `b`: at most three, that from both first.
///
/// ```
/// use common::games::wythoff;
/// assert!(wythoff::winning_moves(5, 8).eq([(1, 1), (0, 5)]));
/// assert_eq!(wythoff::winning_move(8, 4), Some((1, 0)));
/// assert_eq!(wythoff::winning_move(4, 7), None);
/// ```
pub fn winning_moves(a: u64, b: u64) -> impl Iterator<Item = (u64, u64)> {
    let take = |pile: u64, left: Option<u64>| pile.checked_sub(left?).filter(|&take| take > 0);
    let both = take(a.min(b), losing_pair(a.abs_diff(b)).map(|pair| pair.0));
    let moves = [
        both.map(|take| (take, take)),
        take(a, partner(b)).map(|take| (take, 0)),
        take(b, partner(a)).map(|take| (0, take)),
    ];
    moves.into_iter().flatten()
}

/// The first of [`winning_moves`].
pub fn winning_move(a: u64, b: u64) -> Option<(u64, u64)> {
    winning_moves(a, b).next()
}

/// The one pile that loses beside `pile`, if it fits: ⌊pile/φ⌋, or pile + ⌈pile/φ⌉.
fn partner(pile: u64) -> Option<u64> {
    near_quotient(pile)
        .flat_map(|q| [Some(q), pile.checked_add(q)])
        .flatten()
        .find(|&other| !first_wins(pile, other))
}

/// Three integers among which are ⌊x/φ⌋ and ⌈x/φ⌉: the product is short by less than 1.
fn near_quotient(x: u64) -> impl Iterator<Item = u64> {
    let low = ((u128::from(x) * INVERSE_PHI) >> 64) as u64;
    low..low + 3
}
