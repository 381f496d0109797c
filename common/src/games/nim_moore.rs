//! Moore's Nim: a move takes any positive numbers from 1 to k piles at once.
//!
//! **Theorem** (Moore). The first player loses exactly when, for every bit, the number of piles
//! that have it is a multiple of k + 1.
//!
//! **Proof.** At the top bit that a move changes, 1 to k piles lose it, so the count stops being a
//! multiple. From any other position, go down the bits: a pile that has been cut at a higher bit
//! may take any lower ones, and if those piles cannot fill up a count, few enough more are cut.
//!
//! **Cost.** 64 steps a pile, for any `u64`.

use super::nim::Move;

/// Whether the player to move wins, with up to `k` piles a move.
///
/// ```
/// use common::games::nim_moore;
/// assert!(!nim_moore::first_wins([5, 5, 5], 2));
/// assert!(nim_moore::first_wins([5, 5], 2));
/// ```
pub fn first_wins(piles: impl IntoIterator<Item = u64>, k: usize) -> bool {
    let mut counts = [0; 64];
    for pile in piles {
        for (bit, count) in counts.iter_mut().enumerate() {
            *count += (pile >> bit & 1) as usize;
        }
    }
    counts.iter().any(|count| count % k.saturating_add(1) != 0)
}

/// A winning move, as its takes from up to `k` piles, lowest pile first.
///
/// ```
/// use common::games::{nim::Move, nim_moore};
/// let takes = [Move { pile: 0, take: 2 }, Move { pile: 2, take: 4 }];
/// assert_eq!(nim_moore::winning_move(&[3, 1, 5], 2).unwrap(), takes);
/// ```
pub fn winning_move(piles: &[u64], k: usize) -> Option<Vec<Move>> {
    let round = k.saturating_add(1);
    // What is left of each pile that has been cut, as far as its bits are decided.
    let mut left: Vec<Option<u64>> = vec![None; piles.len()];
    for bit in (0..64).rev().map(|bit| 1 << bit) {
        let holders =
            (0..piles.len()).filter(|&pile| left[pile].is_none() && piles[pile] & bit != 0);
        let holders: Vec<usize> = holders.collect();
        let excess = holders.len() % round;
        if excess > 0 && round - excess <= left.iter().flatten().count() {
            left.iter_mut().flatten().take(round - excess).for_each(|size| *size |= bit);
        } else {
            for &pile in &holders[..excess] {
                left[pile] = Some(piles[pile] & !(bit | (bit - 1)));
            }
        }
    }
    let takes =
        (0..piles.len()).filter_map(|pile| Some(Move { pile, take: piles[pile] - left[pile]? }));
    Some(takes.collect()).filter(|takes: &Vec<Move>| !takes.is_empty())
}
