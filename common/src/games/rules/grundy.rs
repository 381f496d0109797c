//! A Grundy value is the least number that no move reaches; a split reaches its parts' xor.

use super::moves::{Moves, Step};
use super::search::search;
use std::{collections::HashMap, hash::Hash};

/// The Grundy value of `start`.
///
/// # Panics
/// If play can go on for ever, a player moves again, a move is only one player's, or the game ends
/// otherwise than in a loss.
#[track_caller]
pub fn grundy<P: Clone + Eq + Hash>(start: P, mut rules: impl FnMut(P, &mut Moves<P>)) -> u64 {
    let value = search(start, &mut rules, &mut HashMap::new(), |_| false, least_unreached);
    value.expect("the moves form a cycle") as u64
}

/// The Grundy value of a position with these steps.
pub fn least_unreached(steps: &[(Step, usize)]) -> Option<usize> {
    let (mut reached, mut sum) = (vec![false; steps.len() + 1], 0);
    for &(step, value) in steps {
        sum ^= value;
        match step {
            Step::Move(_) | Step::Split => {
                reached[sum.min(steps.len())] = true;
                sum = 0;
            }
            Step::Part | Step::Verdict(-1) => {}
            Step::Left | Step::Right => panic!("a move that only one player has needs `Partisan`"),
            _ => panic!("a game with `again`, `win`, `draw` or `end` has no value in a sum"),
        }
    }
    reached.iter().position(|&reached| !reached)
}
