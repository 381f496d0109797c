//! A token follows the edges of a directed graph: a dead end loses, and endless play is a draw.
//! The winner hurries and the loser delays.
//!
//! **Method** (retrograde analysis). Nodes are settled outwards from the dead ends, nearest first.
//! A node wins as soon as one successor is known to lose, and loses once all are known to win.
//! From a node that is never settled, each player can always move to another such node and has
//! nothing better: a draw.
//!
//! **Cost.** Linear in nodes and edges. For several tokens on a graph without cycles, use
//! [`Grundy`](super::rules::Grundy).

use super::{adjacency::no_such_node, Error};

/// How the game ends for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A win after this many moves of both players.
    Win(usize),
    /// A loss after this many moves of both players.
    Loss(usize),
    /// Play never ends.
    Draw,
}

/// Best play from one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    /// How it ends.
    pub outcome: Outcome,
    /// The node to move to; `None` at a dead end.
    pub to: Option<usize>,
}

/// Best play from each of the nodes 0 to `nodes - 1`. Edges may repeat or be loops.
///
/// ```
/// use common::games::graph::{self, Outcome, Play};
/// let plays = graph::solve(4, &[(0, 1), (1, 0), (1, 2), (2, 3)])?;
/// assert_eq!(plays[2], Play { outcome: Outcome::Win(1), to: Some(3) });
/// assert_eq!(plays[1], Play { outcome: Outcome::Draw, to: Some(0) });
/// # Ok::<(), common::games::Error>(())
/// ```
pub fn solve(nodes: usize, edges: &[(usize, usize)]) -> Result<Vec<Play>, Error> {
    // For each node, its moves that may still be good, and the last edge into it; for each edge,
    // the one before it into the same node.
    let (mut hopes, mut last, mut earlier) = (vec![0usize; nodes], vec![None; nodes], Vec::new());
    for (edge, &(from, to)) in edges.iter().enumerate() {
        if from.max(to) >= nodes {
            return Err(no_such_node(from.max(to)));
        }
        hopes[from] += 1;
        earlier.push(last[to].replace(edge));
    }
    let mut plays = vec![Play { outcome: Outcome::Draw, to: None }; nodes];
    let mut settled: Vec<usize> = (0..nodes).filter(|&node| hopes[node] == 0).collect();
    settled.iter().for_each(|&node| plays[node].outcome = Outcome::Loss(0));
    let mut done = 0;
    while let Some(&node) = settled.get(done) {
        done += 1;
        for edge in std::iter::successors(last[node], |&edge| earlier[edge]) {
            let from = edges[edge].0;
            hopes[from] -= 1;
            let outcome = match (plays[from].outcome, plays[node].outcome) {
                (Outcome::Draw, Outcome::Loss(moves)) => Outcome::Win(moves + 1),
                (Outcome::Draw, Outcome::Win(moves)) if hopes[from] == 0 => {
                    Outcome::Loss(moves + 1)
                }
                _ => continue,
            };
            plays[from] = Play { outcome, to: Some(node) };
            settled.push(from);
        }
    }
    for &(from, to) in edges {
        if plays[from].outcome == Outcome::Draw && plays[to].outcome == Outcome::Draw {
            plays[from].to = Some(to);
        }
    }
    Ok(plays)
}
