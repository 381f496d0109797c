//! k-Wythoff: a move takes from one of two piles, or from both by amounts at most k apart.
//! With k = 0 this is Wythoff's game.
//!
//! **Theorem** (Fraenkel). With t = k + 1, losing pair number n is (⌊nα⌋, ⌊nα⌋ + tn), where α is
//! the positive root of α² + (t − 2)α = t.
//!
//! **Proof.** As for Wythoff's game: 1/α + 1/(α + t) = 1, so the pairs hold every positive integer
//! once, and their differences are t apart, just too far for one move to join two.
//!
//! **Without α.** n + r ≤ nα exactly when r(r + tn) ≤ n², which is tested in `u128`.
//!
//! **Cost.** A few multiplications for the verdict, binary searches for the moves; any `u64`.

/// Whether ⌊nα⌋ ≥ x, for n and x up to 2^64.
fn reaches(n: u128, x: u128, k: u64) -> bool {
    let r = x.saturating_sub(n);
    let product = || (u128::from(k) + 1).checked_mul(n)?.checked_add(r)?.checked_mul(r);
    r == 0 || product().is_some_and(|product| product <= n * n)
}

/// The least number up to `most` that passes `test`, or else `most`.
fn least(most: u64, test: impl Fn(u128) -> bool) -> u64 {
    let (mut low, mut high) = (0, most);
    while low < high {
        let middle = low + (high - low) / 2;
        (low, high) = if test(middle.into()) { (low, middle) } else { (middle + 1, high) };
    }
    low
}

/// Whether the player to move wins.
///
/// ```
/// use common::games::wythoff_k;
/// assert!(!wythoff_k::first_wins(2, 6, 1));
/// assert!(wythoff_k::first_wins(1, 2, 1));
/// ```
pub fn first_wins(a: u64, b: u64, k: u64) -> bool {
    let (low, difference, t) = (u128::from(a.min(b)), u128::from(a.abs_diff(b)), u128::from(k) + 1);
    difference % t != 0 || !reaches(difference / t, low, k) || reaches(difference / t, low + 1, k)
}

/// Losing pair number `n`, smaller pile first; `None` if it does not fit `u64`.
///
/// ```
/// assert_eq!(common::games::wythoff_k::losing_pair(3, 1), Some((4, 10)));
/// ```
pub fn losing_pair(n: u64, k: u64) -> Option<(u64, u64)> {
    let low = least(u64::MAX, |x| !reaches(n.into(), x + 1, k));
    Some((low, low.checked_add(n)?.checked_add(n.checked_mul(k)?)?))
}

/// Every winning move, as the takes from `a` and from `b`, in ascending order: at most four.
///
/// ```
/// assert!(common::games::wythoff_k::winning_moves(4, 7, 1).eq([(2, 1), (3, 4)]));
/// assert_eq!(common::games::wythoff_k::winning_move(1, 2, 1), Some((1, 2)));
/// ```
pub fn winning_moves(a: u64, b: u64, k: u64) -> impl Iterator<Item = (u64, u64)> {
    let t = u128::from(k) + 1;
    // A move from both piles lands on a difference next to this one; a move from one, on the pair
    // that holds the other pile.
    let near = (u128::from(a.abs_diff(b)) / t) as u64;
    let mut numbers = vec![near, near.saturating_add(1)];
    for pile in [a, b] {
        numbers.push(least(pile, |n| reaches(n, pile.into(), k)));
        numbers.push(least(pile, |n| reaches(n, u128::from(pile).saturating_sub(t * n), k)));
    }
    let pairs =
        numbers.into_iter().filter_map(|n| losing_pair(n, k)).flat_map(|(x, y)| [(x, y), (y, x)]);
    let takes = pairs.filter_map(|(x, y)| Some((a.checked_sub(x)?, b.checked_sub(y)?)));
    let legal = |&(x, y): &(u64, u64)| x.max(y) > 0 && (x.min(y) == 0 || x.abs_diff(y) <= k);
    takes.filter(legal).collect::<std::collections::BTreeSet<_>>().into_iter()
}

/// The first of [`winning_moves`].
pub fn winning_move(a: u64, b: u64, k: u64) -> Option<(u64, u64)> {
    winning_moves(a, b, k).next()
}
