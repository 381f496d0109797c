//! A Grundy value is the least number that no move reaches; a split reaches its parts' xor.

use super::moves::{Moves, Step, AGAIN, ONE_SIDED, OWN_RESULT};
use super::search::search;
use std::{collections::HashMap, hash::Hash};

/// The Grundy value of `start`.
///
/// # Panics
/// If play can go on for ever, a player moves again, a move is only one player's, or the game ends
/// otherwise than in a loss.
#[track_caller]
pub fn grundy<P: Clone + Eq + Hash>(start: P, mut rules: impl FnMut(P, &mut Moves<P>)) -> u64 {
    search(start, &mut rules, &mut HashMap::new(), |_, _| false, least_unreached)
        .expect("no Grundy value") as u64
}

/// The Grundy value of a position with these steps.
pub fn least_unreached(steps: &[(Step, usize)]) -> Result<usize, &'static str> {
    let (mut reached, mut sum) = (vec![false; steps.len()], 0);
    for &(step, value) in steps {
        sum ^= value;
        match step {
            Step::Move(_) | Step::Split => {
                if sum < steps.len() {
                    reached[sum] = true;
                }
                sum = 0;
            }
            Step::Part | Step::Verdict(-1) => {}
            Step::Left | Step::Right => return Err(ONE_SIDED),
            Step::Again(_) => return Err(AGAIN),
            _ => return Err(OWN_RESULT),
        }
    }
    Ok(reached.iter().take_while(|&&reached| reached).count())
}
