//! A depth-first search with a memo, on a stack of its own so that depth is no limit.

use super::moves::{ask, Moves, Step};
use std::collections::hash_map::{Entry, HashMap};
use std::{hash::Hash, mem::take};

/// The value of `start`, or why it has none.
///
/// `value_of` gives a position's value from its steps, each with the value that it leads to. A step
/// that `decides` is the last one needed. In `memo`, a position on the search's path has `None`.
pub fn search<P: Clone + Eq + Hash, V: Copy + Default>(
    start: P,
    rules: &mut impl FnMut(P, &mut Moves<P>),
    memo: &mut HashMap<P, Option<V>>,
    decides: impl Fn(Step, V) -> bool,
    value_of: impl Fn(&[(Step, V)]) -> Result<V, &'static str>,
) -> Result<V, &'static str> {
    // The steps of all positions on the path: those with a value, and those that wait for one.
    let (mut valued, mut waiting) = (Vec::new(), Vec::new());
    // A position, the step to it, where its steps start on each stack, and whether it has more.
    let mut path = vec![(start, Step::Part, 0, 0, true)];
    while let Some(&mut (ref position, step, first, base, ref mut more)) = path.last_mut() {
        let mut skip = valued.len() - first;
        let mut done = skip > 0 && valued.last().is_some_and(|&(step, value)| decides(step, value));
        if !done && waiting.len() == base && take(more) {
            // In a game both deep and wide, only a few steps wait, and the rules are asked again.
            let room = (base + 8 * skip + 2).max(1 << 16);
            ask(rules, position.clone(), &mut |step, next| {
                if step.is_ending() {
                    valued.truncate(first);
                    valued.push((step, V::default()));
                    done = true;
                } else if skip > 0 {
                    skip -= 1;
                } else if !done && !*more {
                    let known = next.as_ref().map_or(Some(V::default()), |next| *memo.get(next)?);
                    done = known.is_some_and(|value| decides(step, value));
                    match known {
                        Some(value) if done || waiting.len() == base => valued.push((step, value)),
                        _ => waiting.push((step, next)),
                    }
                    *more = waiting.len() >= room;
                }
                done || *more
            });
            waiting[base..].reverse();
        }
        if done || waiting.len() == base {
            let value = value_of(&valued[first..])?;
            memo.extend(path.pop().map(|open| (open.0, Some(value))));
            waiting.truncate(base);
            valued.truncate(first);
            valued.push((step, value));
        } else if let Some((step, next)) = waiting.pop() {
            match next.map(|next| memo.entry(next)) {
                None => valued.push((step, V::default())),
                Some(Entry::Occupied(met)) => {
                    valued.push((step, met.get().ok_or("the moves form a cycle")?))
                }
                Some(Entry::Vacant(unmet)) => {
                    path.push((unmet.key().clone(), step, valued.len(), waiting.len(), true));
                    unmet.insert(None);
                }
            }
        }
    }
    Ok(valued[0].1)
}
