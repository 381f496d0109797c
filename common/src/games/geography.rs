//! Vertex geography: a token slides along an edge to a node where it has never been.
//! The graph is undirected and bipartite.
//!
//! **Theorem.** The player to move wins exactly when every maximum matching covers the start.
//!
//! **Proof.** If every one does, fix one and always move to the token's partner. Were the opponent
//! to reach a node with none, exchanging the edges of the path would free the start. If some maximum
//! matching leaves the start free, the second player does the same with that one: a second free
//! node would give a larger matching.
//!
//! **Cost.** One maximum matching, in O(E√V) steps by Hopcroft–Karp with no recursion. The nodes
//! that another one frees are those that an alternating path of even length joins to a free node.

use super::{adjacency::Adjacency, matching, Error};

/// A graph with every start decided.
///
/// ```
/// let path = common::games::geography::Graph::new(3, &[(0, 1), (1, 2)])?;
/// assert!(!path.first_wins(0) && path.first_wins(1));
/// assert!(matches!(path.winning_move(1), Some(0 | 2)));
/// assert_eq!(path.strategy(0), [None, Some(2), Some(1)]);
/// # Ok::<(), common::games::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graph {
    partners: Vec<Option<usize>>,
    /// For a losing start, the node two steps nearer to a free one; for a free node, itself.
    towards_free: Vec<Option<usize>>,
}

impl Graph {
    /// The graph on nodes 0 to `nodes - 1`, whose two sides need not be given. Edges may repeat or
    /// be loops. A cycle of odd length is an error.
    pub fn new(nodes: usize, edges: &[(usize, usize)]) -> Result<Self, Error> {
        let graph = Adjacency::undirected(nodes, edges)?;
        let partners = matching::maximum(nodes, &graph)?;
        let mut towards_free: Vec<_> =
            (0..nodes).map(|node| partners[node].is_none().then_some(node)).collect();
        let mut reached: Vec<usize> = towards_free.iter().flatten().copied().collect();
        while let Some(node) = reached.pop() {
            for &(next, _) in graph.arcs_at(node).iter().filter(|arc| arc.0 != node) {
                if let Some(next) = partners[next].filter(|&next| towards_free[next].is_none()) {
                    towards_free[next] = Some(node);
                    reached.push(next);
                }
            }
        }
        Ok(Self { partners, towards_free })
    }

    /// Whether the player who makes the first move from `start` wins.
    pub fn first_wins(&self, start: usize) -> bool {
        self.towards_free[start].is_none()
    }

    /// The node that a winning first move from `start` goes to.
    pub fn winning_move(&self, start: usize) -> Option<usize> {
        self.partners[start].filter(|_| self.first_wins(start))
    }

    /// The whole game for whichever player wins from `start`: for each node, where that player
    /// moves when the token is on it. Linear time.
    pub fn strategy(&self, start: usize) -> Vec<Option<usize>> {
        let (mut partners, mut node) = (self.partners.clone(), start);
        partners[start] = self.winning_move(start);
        while let (Some(partner), Some(next)) = (self.partners[node], self.towards_free[node]) {
            (partners[partner], partners[next], node) = (Some(next), Some(partner), next);
        }
        partners
    }
}
