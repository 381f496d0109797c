//! Where play can loop, work back from the ends: a position that is never settled is a draw.

use super::listing::all_steps;
use super::moves::{Moves, Step};
use std::{collections::HashMap, hash::Hash};

/// The verdict on `start`, given those in `memo`; `None` if a move splits or is only one player's.
pub fn retrograde<P: Clone + Eq + Hash>(
    start: P,
    rules: &mut impl FnMut(P, &mut Moves<P>),
    memo: HashMap<P, Option<i8>>,
) -> Option<i8> {
    // For each position, how many of its moves are not yet known to lose, and the moves into it.
    let (mut hopes, mut sources) = (HashMap::new(), HashMap::<P, Vec<_>>::new());
    // `found` holds a position and a verdict for each move whose verdict is known.
    let (mut unasked, mut found) = (vec![start.clone()], Vec::new());
    while let Some(position) = unasked.pop() {
        if hopes.contains_key(&position) {
            continue;
        }
        let mut steps = match memo.get(&position) {
            Some(&Some(verdict)) => vec![(Step::Verdict(verdict), None)],
            _ => all_steps(rules, position.clone()),
        };
        if steps.is_empty() {
            steps.push((Step::Verdict(-1), None));
        }
        for (step, next) in &steps {
            let source = (position.clone(), step.verdict(1)?);
            match next {
                Some(next) => sources.entry(next.clone()).or_default().push(source),
                None => found.push(source),
            }
        }
        hopes.insert(position, steps.len());
        unasked.extend(steps.into_iter().filter_map(|(_, next)| next));
    }
    while let Some((position, verdict)) = found.pop() {
        let hope = hopes.get_mut(&position)?;
        *hope -= usize::from(verdict < 0);
        if verdict > 0 || *hope == 0 {
            if position == start {
                return Some(verdict);
            }
            for (source, sign) in sources.remove(&position).unwrap_or_default() {
                found.push((source, sign * verdict));
            }
        }
    }
    Some(0)
}
