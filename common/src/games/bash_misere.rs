//! The misère Bash game: a move takes 1 to m stones from n, and the player with no move wins.
//!
//! **Theorem.** For n, m ≥ 1 the first player loses exactly when n mod (m + 1) = 1.
//!
//! **Proof.** Nobody takes the last stone while there is another move, so this is the Bash game
//! on the other n − 1.
//!
//! **Cost.** One division, for any `u64`.

use super::bash;

/// Whether the player to move wins.
///
/// ```
/// use common::games::bash_misere;
/// assert!(!bash_misere::first_wins(5, 3));
/// assert!(bash_misere::first_wins(0, 3));
/// ```
pub fn first_wins(n: u64, m: u64) -> bool {
    n == 0 || m == 0 || bash::first_wins(n - 1, m)
}

/// The take that wins. A player who wins by having no move has none.
///
/// ```
/// assert_eq!(common::games::bash_misere::winning_move(8, 3), Some(3));
/// ```
pub fn winning_move(n: u64, m: u64) -> Option<u64> {
    bash::winning_move(n.checked_sub(1)?, m)
}

/// Every take that wins: that of [`winning_move`], or none.
///
/// ```
/// assert!(common::games::bash_misere::winning_moves(8, 3).eq([3]));
/// ```
pub fn winning_moves(n: u64, m: u64) -> impl Iterator<Item = u64> {
    winning_move(n, m).into_iter()
}
