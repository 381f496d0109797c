//! Fibonacci Nim: a move takes from one pile at most twice the last take.
//! In the usual game the first limit is n − 1.
//!
//! **Theorem** (Whinihan). Write n as a sum of Fibonacci numbers, no two adjacent (Zeckendorf).
//! The player to move wins exactly when the smallest term is within the limit. So the usual game
//! is lost exactly when n is a Fibonacci number.
//!
//! **Proof.** The next term is more than twice the smallest, so taking that leaves a loss. And a
//! take t that leaves a smallest term above 2t has terms that fit below it, so it is a sum of n's
//! own lowest terms.
//!
//! **Cost.** About 90 steps, for any `u64`, as the case k = 2 of [`k_times`].

use super::k_times;

/// Whether the player to move wins a pile of `n`, taking at most `limit` now.
///
/// ```
/// use common::games::fibonacci_nim;
/// assert!(!fibonacci_nim::first_wins(13, 12));
/// assert!(fibonacci_nim::first_wins(14, 1));
/// ```
pub fn first_wins(n: u64, limit: u64) -> bool {
    winning_move(n, limit).is_some()
}

/// Every take that wins, smallest first.
///
/// ```
/// assert!(common::games::fibonacci_nim::winning_moves(17, 17).eq([1, 4, 17]));
/// assert_eq!(common::games::fibonacci_nim::winning_move(7, 6), Some(2));
/// ```
pub fn winning_moves(n: u64, limit: u64) -> impl Iterator<Item = u64> {
    k_times::winning_moves(n, limit, 2)
}

/// The smallest take that wins.
pub fn winning_move(n: u64, limit: u64) -> Option<u64> {
    winning_moves(n, limit).next()
}
