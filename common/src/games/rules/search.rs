//! A depth-first search with a memo, on a stack of its own so that depth is no limit.
//!
//! No position keeps its list of moves, so their order cannot matter, and a game that is deep and
//! wide fits in memory. A position keeps only a batch of the moves whose values are unknown, and its
//! rules are asked again once those are solved. The batch doubles each time, so that happens about
//! log(moves) times.

use super::memo::{Memo, Slot};
use super::moves::{ask, Moves, Step};
use crate::games::Error;

/// The value of `start`. After an error the positions on the way to it stay open in the memo, where
/// a later search takes them for a cycle; see [`give_up`].
///
/// `value_of` gives a position's value from its steps, each with the value that it leads to. Once a
/// step `decides`, the others are not solved; they and the steps that lead nowhere have the default.
pub fn search<P: Clone, V: Copy + Default>(
    start: &P,
    rules: &mut impl FnMut(P, &mut Moves<P>),
    memo: &mut impl Memo<P, V>,
    decides: impl Fn(Step, V) -> bool,
    value_of: impl Fn(&[(Step, V)]) -> Solved<V>,
) -> Solved<V> {
    // A position, the step that leads to it, and its batch size, which is 0 until it is asked.
    let mut stack = vec![(start.clone(), Step::Move, 0)];
    let (mut steps, mut unknown) = (vec![], vec![]);
    loop {
        let (position, way, batch) = stack.pop().unwrap();
        let value = match memo.slot(&position) {
            Slot::Known(value) => value,
            Slot::Open if batch == 0 => return Err(CYCLE),
            _ => {
                // Look up the moves, and set aside a batch of the unknown: fewer in a deep game.
                let batch = 2 * batch + if stack.len() < 1 << 16 { 256 } else { 1 };
                let mut decided = false;
                steps.clear();
                let ending = ask(rules, position.clone(), &mut |step, next| {
                    if unknown.len() < batch {
                        let mut value = V::default();
                        if let Some(next) = next.filter(|_| !decided) {
                            match memo.slot(&next) {
                                Slot::Known(known) => value = known,
                                _ => unknown.push((next, step, 0)),
                            }
                        }
                        steps.push((step, value));
                        decided |= decides(step, value);
                    }
                    decided || unknown.len() == batch
                });
                if let Some(ending) = ending {
                    steps = vec![(ending, V::default())];
                } else if !decided && !unknown.is_empty() {
                    // Solve the batch in the order of its pushing, and then ask again.
                    memo.store(position.clone(), Slot::Open);
                    stack.push((position, way, batch));
                    stack.extend(unknown.drain(..).rev());
                    continue;
                }
                unknown.clear();
                let value = value_of(&steps)?;
                memo.store(position, Slot::Known(value));
                value
            }
        };
        if stack.is_empty() {
            return Ok(value);
        }
        // After a move that decides, the rest of its batch is not needed.
        while decides(way, value) && matches!(stack.last(), Some((_, _, 0))) {
            stack.pop();
        }
    }
}

/// A value, or the reason why the rules have none.
pub type Solved<V> = Result<V, &'static str>;

pub const CYCLE: &str = "the moves form a cycle";

/// The error for a failed search, after which `memo` is fit for the next.
pub fn give_up<P, V>(memo: &mut impl Memo<P, V>, reason: &str) -> Error {
    memo.reset();
    Error::new(reason)
}
