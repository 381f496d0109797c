//! Green Hackenbush: a move deletes an edge, and all that it cuts off from the root falls away.
//!
//! **Theorem** (the fusion principle). Merging the nodes of a cycle, which makes loops of its edges,
//! keeps the Grundy value. A loop is worth 1, and the bridges that remain are a
//! [tree](super::hackenbush).
//!
//! **Proof** (Berlekamp, Conway, Guy; in outline). Take a smallest graph that a merging changes, and
//! play it beside the merged one. If three paths with no common edge joined the two nodes, copying
//! each move would leave a smaller such pair, of equal values. With the colon principle that leaves
//! one cycle through the root, with stalks on it. A cut of the cycle changes the parity of the
//! value, so it cannot equal the merged one's; and every smaller value is reached, by a stalk or,
//! for an odd cycle, by a cut that is found by halving the stalks over and over.
//!
//! **Cost.** Linear for the value and O(m log m) for the moves, with no recursion.

use super::adjacency::{no_such_node, Adjacency};
use super::Error;

/// A node of the depth-first tree. Nodes are numbered in the order that they are found.
#[derive(Clone, Copy, Debug)]
struct Node {
    parent: usize,
    /// The edge from the parent.
    edge: usize,
    /// How many back edges pass over that edge: none if it is a bridge.
    covers: isize,
    /// The value of its subtree and the back edges from there, with cycles merged.
    value: usize,
}

/// A rooted graph with its values worked out.
///
/// ```
/// // A triangle on a stalk.
/// let graph = common::games::hackenbush_graph::Graph::new(4, &[(0, 1), (1, 2), (2, 3), (3, 1)], 0)?;
/// assert_eq!(graph.grundy(), 2);
/// assert_eq!((graph.winning_move(), graph.move_to(1)), (Some(0), Some(2)));
/// # Ok::<(), common::games::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graph {
    tree: Vec<Node>,
    /// The upper node, the lower node and the index of each edge that is not in the tree.
    back_edges: Vec<(usize, usize, usize)>,
}

impl Graph {
    /// The graph on nodes 0 to `nodes - 1`. Edges may repeat or be loops, and those that the root
    /// does not reach have fallen already. Give all nodes on the ground the root's number.
    pub fn new(nodes: usize, edges: &[(usize, usize)], root: usize) -> Result<Self, Error> {
        let graph = Adjacency::undirected(nodes, edges)?;
        if root >= nodes {
            return Err(no_such_node(root));
        }
        let (mut numbers, mut tree, mut back_edges) = (vec![None; nodes], Vec::new(), Vec::new());
        let mut stack = vec![(root, 0, usize::MAX)];
        while let Some((at, parent, edge)) = stack.pop() {
            if numbers[at].is_none() {
                numbers[at] = Some(tree.len());
                let arcs = graph.arcs_at(at).iter().filter(|arc| numbers[arc.0].is_none());
                stack.extend(arcs.map(|&(next, edge)| (next, tree.len(), edge)));
                tree.push(Node { parent, edge, covers: 0, value: 0 });
            }
        }
        for (edge, &(a, b)) in edges.iter().enumerate() {
            let (Some(a), Some(b)) = (numbers[a], numbers[b]) else { continue };
            let (top, bottom) = (a.min(b), a.max(b));
            if tree[bottom].edge != edge {
                back_edges.push((top, bottom, edge));
                tree[bottom].value ^= 1;
                tree[bottom].covers += 1;
                tree[top].covers -= 1;
            }
        }
        for at in (1..tree.len()).rev() {
            let Node { parent, covers, value, .. } = tree[at];
            tree[parent].covers += covers;
            tree[parent].value ^= if covers == 0 { value + 1 } else { value ^ 1 };
        }
        Ok(Self { tree, back_edges })
    }

    /// The Grundy value.
    pub fn grundy(&self) -> u64 {
        self.tree[0].value as u64
    }

    /// Whether the player to move wins.
    pub fn first_wins(&self) -> bool {
        self.grundy() != 0
    }

    /// Every edge, by its index, whose deletion wins; in no set order.
    pub fn winning_moves(&self) -> impl Iterator<Item = usize> {
        self.cuts_to(0)
    }

    /// The first of [`winning_moves`](Self::winning_moves).
    pub fn winning_move(&self) -> Option<usize> {
        self.move_to(0)
    }

    /// An edge whose deletion leaves that Grundy value, if there is one.
    pub fn move_to(&self, value: u64) -> Option<usize> {
        self.cuts_to(value).next()
    }

    fn cuts_to(&self, value: u64) -> impl Iterator<Item = usize> {
        // Going down: the xor by which each node's value must change for the root to get `value`.
        let mut changes = vec![usize::try_from(value ^ self.grundy()).ok(); self.tree.len()];
        let mut cuts = Vec::new();
        for (at, node) in self.tree.iter().enumerate().skip(1) {
            changes[at] = changes[node.parent];
            if node.covers == 0 {
                let branch = changes[at].map(|change| change ^ (node.value + 1));
                cuts.extend((branch == Some(0)).then_some(node.edge));
                changes[at] = branch.and_then(|branch| Some(branch.checked_sub(1)? ^ node.value));
            }
        }
        // A cut leaves the other edges of its ring as bridges, in two arms.
        let mut arms = Arms::new(self.tree.len() + self.back_edges.len());
        self.for_each_ring(|at, ring| {
            let parts = ring.windows(2).map(|pair| pair[0].1 ^ pair[1].1 ^ 1);
            let (upper, lower) = (arms.values(parts.clone()), arms.values(parts.rev()));
            let whole = ring[0].1 ^ ring[ring.len() - 1].1 ^ 1;
            for ((&(edge, _), upper), lower) in ring.iter().zip(upper).zip(lower.iter().rev()) {
                cuts.extend((changes[at] == Some(whole ^ upper ^ lower)).then_some(edge));
            }
        });
        cuts.into_iter()
    }

    /// A ring is a largest set of edges that lie on the same cycles. `visit` gets a node of those
    /// cycles, and the ring's edges from the bottom up, each with the value below it.
    ///
    /// Of the back edges over a tree edge, take the one whose top is lowest. Two tree edges are in
    /// one ring just if they agree in that edge and in the number of their covers.
    fn for_each_ring(&self, mut visit: impl FnMut(usize, &[(usize, usize)])) {
        let mut back_edges = self.back_edges.clone();
        back_edges.sort_unstable();
        // A disjoint-set forest that leads up past the edges that have their ring.
        let mut above: Vec<usize> = (0..self.tree.len()).collect();
        for (top, bottom, edge) in back_edges.into_iter().rev() {
            let (mut at, mut ring, mut covers) = (bottom, vec![(edge, 0)], 1);
            while at > top {
                if above[at] == at {
                    let node = self.tree[at];
                    if node.covers != covers {
                        visit(top, &std::mem::take(&mut ring));
                    }
                    ring.push((node.edge, node.value));
                    (above[at], covers) = (node.parent, node.covers);
                } else {
                    above[at] = above[above[at]];
                }
                at = above[at];
            }
            visit(top, &ring);
        }
    }
}

/// Numbers that are xored and incremented all at once: a complete binary trie, low bit first. A
/// number is known by its leaf.
struct Arms {
    /// For each node, 1 if its children have changed places.
    swapped: Vec<usize>,
    mask: usize,
}

impl Arms {
    fn new(bound: usize) -> Self {
        Self { swapped: vec![0; bound.next_power_of_two()], mask: 0 }
    }

    /// For each suffix of `parts`, the value of those parts in a row, hanging by the last of them.
    fn values(&mut self, parts: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut leaves = Vec::new();
        for part in parts {
            leaves.push(self.leaf(0));
            self.mask ^= part;
            // A carry runs along the path of the number whose bits are all 1.
            let ones = self.leaf(usize::MAX);
            (1..=ones.ilog2()).for_each(|up| self.swapped[ones >> up] ^= 1);
        }
        leaves.into_iter().map(|leaf| self.number(leaf)).chain([0]).collect()
    }

    fn leaf(&self, number: usize) -> usize {
        let path = number ^ self.mask;
        let child = |node: usize, bit| 2 * node + ((path >> bit & 1) ^ self.swapped[node]);
        (0..self.swapped.len().ilog2()).fold(1, child)
    }

    fn number(&self, leaf: usize) -> usize {
        let bits = (0..leaf.ilog2()).map(|up| (leaf >> up & 1) ^ self.swapped[leaf >> (up + 1)]);
        bits.fold(0, |number, bit| 2 * number + bit) ^ self.mask
    }
}
