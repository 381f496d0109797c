//! A token follows weighted edges: one player wants a dead end at least cost, the other does not.
//! The first is the *minimiser*. The *maximiser* wants endless play, or else the greatest total.
//!
//! **Method** (Dijkstra's, backwards from the dead ends). A position is a node and whose turn it is.
//! It is settled once all its successors are. When no position is that far, the minimiser's with the
//! least total over a settled successor is settled.
//!
//! **Proof.** No weight is negative, so no position that is settled later can offer that one less.
//! Each move of the minimiser goes to a position that was settled earlier, and so does any of the
//! maximiser's, so play ends. From a position that is never settled, the maximiser has a move to
//! another, and the minimiser has nothing else.
//!
//! **Cost.** O(V + E log E). Panics if a total reaches `u64::MAX`.

use super::{adjacency::Adjacency, Error};
use std::{cmp::Reverse, collections::BinaryHeap};

/// Best play from one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    /// The total weight; `None` if play never ends.
    pub total: Option<u64>,
    /// The index of the edge to follow; `None` at a dead end.
    pub edge: Option<usize>,
}

/// Best play from one node, for either player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plays {
    /// If the minimiser is to move.
    pub minimiser: Play,
    /// If the maximiser is to move.
    pub maximiser: Play,
}

/// The best move so far from a position.
#[derive(Clone, Copy)]
struct State {
    total: u64,
    edge: usize,
    /// How many successors it waits for; 0 once it is settled.
    unsettled: usize,
}

const NO_EDGE: usize = usize::MAX;

/// Best play from each of the nodes 0 to `nodes - 1`. An edge is `(from, to, weight)`; edges may
/// repeat or be loops.
///
/// ```
/// use common::games::graph_weighted::{self, Play};
/// let plays = graph_weighted::solve(3, &[(0, 1, 5), (1, 0, 1), (0, 2, 70)])?;
/// assert_eq!(plays[0].minimiser, Play { total: Some(70), edge: Some(2) });
/// assert_eq!(plays[0].maximiser, Play { total: None, edge: Some(0) });
/// # Ok::<(), common::games::Error>(())
/// ```
pub fn solve(nodes: usize, edges: &[(usize, usize, u64)]) -> Result<Vec<Plays>, Error> {
    let backwards = edges.iter().enumerate().map(|(edge, &(from, to, _))| (to, from, edge));
    let into = Adjacency::of_arcs(nodes, backwards)?;
    // For each node, the minimiser's turn and the maximiser's.
    let mut states = vec![[State { total: 0, edge: NO_EDGE, unsettled: 0 }; 2]; nodes];
    edges.iter().for_each(|edge| states[edge.0].iter_mut().for_each(|state| state.unsettled += 1));
    let dead_ends = (0..nodes).filter(|&node| states[node][0].unsettled == 0);
    let mut ready: Vec<_> = dead_ends.flat_map(|node| [(node, 0), (node, 1)]).collect();
    let mut offers = BinaryHeap::new();
    loop {
        while let Some((node, turn)) = ready.pop() {
            let after = states[node][turn].total;
            assert!(after < u64::MAX, "a total weight must be below 2^64 - 1");
            for &(from, edge) in into.arcs_at(node) {
                let (state, maximises) = (&mut states[from][1 - turn], turn == 0);
                if state.unsettled == 0 {
                    continue;
                }
                let total = after.saturating_add(edges[edge].2);
                if state.edge == NO_EDGE || (total > state.total) == maximises {
                    (state.total, state.edge) = (total, edge);
                }
                state.unsettled -= 1;
                if state.unsettled == 0 {
                    ready.push((from, 1 - turn));
                } else if !maximises && state.edge == edge {
                    offers.push(Reverse((total, from)));
                }
            }
        }
        let Some(Reverse((_, node))) = offers.pop() else { break };
        if std::mem::take(&mut states[node][0].unsettled) > 0 {
            ready.push((node, 0));
        }
    }
    for (edge, &(from, to, _)) in edges.iter().enumerate() {
        for turn in 0..2 {
            if states[from][turn].unsettled > 0 && states[to][1 - turn].unsettled > 0 {
                states[from][turn].edge = edge;
            }
        }
    }
    let play = |State { total, edge, unsettled }| Play {
        total: (unsettled == 0).then_some(total),
        edge: (edge != NO_EDGE).then_some(edge),
    };
    let plays = |[low, high]: [State; 2]| Plays { minimiser: play(low), maximiser: play(high) };
    Ok(states.into_iter().map(plays).collect())
}
