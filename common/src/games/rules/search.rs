//! A depth-first search with a memo, on a stack of its own so that depth is no limit.

use super::moves::{list, Moves, Step};
use std::{collections::HashMap, hash::Hash};

/// The value of `start`; `None` if play can loop, or if `value_of` gives up.
///
/// `value_of` gives a position's value from its steps, each with the value that it leads to. A step
/// that `decides` is the last one needed.
pub fn search<P: Clone + Eq + Hash, V: Copy + Default>(
    start: P,
    rules: &mut impl FnMut(P, &mut Moves<P>),
    memo: &mut HashMap<P, V>,
    decides: impl Fn(&(Step, V)) -> bool,
    value_of: impl Fn(&[(Step, V)]) -> Option<V>,
) -> Option<V> {
    // The steps so far of all positions on the path. Those along it wait for their values.
    let mut valued = Vec::new();
    // A position, where its steps start in `valued`, its listed steps, and the room that they had.
    let mut path = vec![(start, 0, Vec::new(), 0)];
    'path: loop {
        let (position, first, mut steps, mut room) = path.pop()?;
        while !valued[first..].last().is_some_and(&decides) {
            let done = valued.len() - first;
            if done == room {
                // Only a few at first, since the moves may be endless, or the game deep and wide.
                room = 16 * done + if path.len() < 256 { 256 } else { 4 };
                steps = list(rules, position.clone(), room);
            }
            let Some((step, next)) = steps.get_mut(done) else { break };
            let known = next.as_ref().map_or(Some(V::default()), |next| memo.get(next).copied());
            valued.push((*step, known.unwrap_or_default()));
            if known.is_none() {
                let next = next.take()?;
                path.push((position, first, steps, room));
                // A search that loops repeats its path for ever, so Floyd's test finds it.
                if next == path[path.len() / 2].0 {
                    return None;
                }
                path.push((next, valued.len(), Vec::new(), 0));
                continue 'path;
            }
        }
        let value = value_of(&valued[first..])?;
        valued.truncate(first);
        memo.insert(position, value);
        let Some(step_here) = valued.last_mut() else { return Some(value) };
        step_here.1 = value;
    }
}
