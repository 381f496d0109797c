//! Subtraction games: a move takes from one heap any amount in a fixed finite set.
//!
//! **Theorem.** The Grundy values are periodic from some heap on.
//!
//! **Proof.** A value depends only on the t before it, t being the largest take, and is at most
//! the size of the set. So some run of t values comes again, and from there all repeats. That can
//! take very long, which is why a table has a limit.
//!
//! **Cost.** For k takes, k steps a heap; k/64 where only the winner is wanted.

use super::heap::Table;
use super::heap_rules::{Rule, Rules};
use super::Error;

/// The values of the heaps up to `limit`, or until a period is proved.
///
/// ```
/// let table = common::games::subtraction::table(&[1, 3, 4], 1000)?;
/// assert_eq!(table.period().unwrap().len, 7);
/// assert_eq!(table.winning_move(1_000_000_000_000_000_000).unwrap().take, 1);
/// # Ok::<(), common::games::Error>(())
/// ```
pub fn table(takes: &[u64], limit: u64) -> Result<Table, Error> {
    let each = sorted(takes)?.into_iter().map(|take| Rule { take, leaves: [true, true, false] });
    Ok(Table::build(Rules { each: each.collect(), unequal: false }, limit))
}

/// Whether the player to move wins heap 0, 1, 2 and so on without end, at a bit of memory a heap.
///
/// ```
/// let winners = common::games::subtraction::first_wins_each(&[1, 2])?;
/// assert!(winners.take(5).eq([false, true, true, false, true]));
/// # Ok::<(), common::games::Error>(())
/// ```
pub fn first_wins_each(takes: &[u64]) -> Result<impl Iterator<Item = bool>, Error> {
    let takes = sorted(takes)?;
    let short =
        takes.iter().take_while(|&&take| take < 64).fold(0u64, |bits, take| bits | 1 << take);
    // A bit for each losing heap, 64 heaps a word.
    let mut losses: Vec<u64> = Vec::new();
    let words = std::iter::repeat_with(move || {
        // First the heaps that reach a loss in an earlier word, then those that do in this one.
        let word = |back: u64| {
            let at = losses.len().checked_sub(back as usize);
            at.and_then(|at| losses.get(at)).map_or(0, |&bits| u128::from(bits))
        };
        let near = takes.iter().take_while(|&&take| take / 64 <= losses.len() as u64);
        let mut wins = near.fold(0, |wins, take| {
            wins | ((word(take / 64) << 64 | word(take / 64 + 1)) >> (64 - take % 64)) as u64
        });
        for bit in 0..64 {
            wins |= (!wins >> bit & 1) * (short << bit);
        }
        losses.push(!wins);
        wins
    });
    Ok(words.flat_map(|wins| (0..64).map(move |bit| wins >> bit & 1 == 1)))
}

fn sorted(takes: &[u64]) -> Result<Vec<u64>, Error> {
    let mut takes = takes.to_vec();
    takes.sort_unstable();
    takes.dedup();
    if takes.first() == Some(&0) {
        Err(Error::new("a move must take at least one stone"))
    } else {
        Ok(takes)
    }
}
