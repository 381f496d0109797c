//! Win, lose or draw where play can return to a position: the game is written out as a graph.

use super::prospect::Prospect;
use super::{memo::Numbering, search::Search, tally::Tally};
use crate::games::rules::{list, Moves, Outcome};
use crate::games::{graph, hash::FastMap, Error};
use std::hash::Hash;

/// Puts every position in reach of `start` into the memo.
pub fn settle<P: Clone + Eq + Hash>(
    search: &mut Search<P, Prospect, impl Numbering<P>>,
    start: &P,
    rules: &mut impl FnMut(P, &mut Moves<P>),
) -> Result<(), Error> {
    // Nodes 0, 1 and 2 are a loss, a draw and a win, and stand for all that is known to be one.
    let (mut edges, mut count) = (vec![(1, 1), (2, 0)], 4);
    let (mut nodes, mut unasked) = (FastMap::default(), vec![(start.clone(), 3)]);
    nodes.insert(start.clone(), 3);
    while let Some((position, node)) = unasked.pop() {
        let steps = list(rules, position, usize::MAX);
        if steps.is_empty() {
            edges.push((node, search.context.stuck().for_mover(false) as usize));
        }
        for (step, next) in steps {
            if step.is_ending() {
                edges.push((node, Outcome::at(step).for_mover(false) as usize));
                continue;
            }
            let again = Prospect::note(step).map_err(Error::Unsupported)?;
            let next = next.expect("only a split leads nowhere");
            let to = match search.memo.get(&next, Prospect::UNMET) {
                Prospect::UNMET => *nodes.entry(next).or_insert_with_key(|next| {
                    unasked.push((next.clone(), count));
                    count += 1;
                    count - 1
                }),
                known => Outcome::of(known) as usize,
            };
            if again {
                // The opponent's only move from a node between is to hand the turn back.
                edges.extend([(node, count), (count, to)]);
                count += 1;
            } else {
                edges.push((node, to));
            }
        }
    }
    let (plays, before) = (graph::solve(count, &edges)?, search.context.time);
    for (position, node) in nodes {
        let (outcome, length) = match plays[node].outcome {
            graph::Outcome::Win(length) => (Outcome::Win, length),
            graph::Outcome::Loss(length) => (Outcome::Loss, length),
            graph::Outcome::Draw => (Outcome::Draw, 0),
        };
        search.context.time = before + length;
        search.memo.set(position, search.context.stamp(outcome));
    }
    search.context.time = before + count;
    Ok(())
}
