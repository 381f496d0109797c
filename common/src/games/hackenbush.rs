//! Green Hackenbush on a tree: a move cuts an edge, and all that hung from it falls off.
//!
//! **Theorem** (the colon principle). A node's Grundy value is the xor, over its children, of the
//! child's value plus 1.
//!
//! **Proof.** The branches are a sum of games. A branch on a stalk has every option that it has
//! alone, each 1 larger by induction, and the option 0 of cutting the stalk.
//!
//! **Cost.** Linear, with no recursion.

use super::{adjacency::no_such_node, Error};

/// A tree with its values worked out.
///
/// ```
/// use common::games::{hackenbush::Tree, Error};
/// assert_eq!(Tree::new(&[(0, 1), (1, 2), (1, 3)], 0)?.grundy(), 1);
/// assert!(!Tree::new(&[(0, 1), (0, 2)], 0)?.first_wins());
/// assert!(Tree::new(&[(0, 1), (0, 2), (2, 3)], 0)?.winning_moves().eq([2]));
/// let stalk = Tree::new(&[(0, 1), (1, 2)], 0)?;
/// assert_eq!((stalk.winning_move(), stalk.move_to(1)), (Some(0), Some(1)));
/// assert!(Tree::new(&[(0, 1), (1, 0)], 0).is_err());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    root: usize,
    /// For each node but the root, parents first: the node, its parent, and the edge between them.
    order: Vec<(usize, usize, usize)>,
    values: Vec<u64>,
}

impl Tree {
    /// The tree with these edges, each in either direction, on nodes 0 to `edges.len()`.
    pub fn new(edges: &[(usize, usize)], root: usize) -> Result<Self, Error> {
        let count = edges.len() + 1;
        let mut nodes = edges.iter().flat_map(|&(a, b)| [a, b]).chain([root]);
        if let Some(node) = nodes.find(|&node| node >= count) {
            return Err(no_such_node(node));
        }
        // Leaves are peeled off. The xor of a node's edges is its one edge once it is a leaf.
        let (mut degree, mut own_edges) = (vec![0usize; count], vec![0; count]);
        for (edge, &(a, b)) in edges.iter().enumerate() {
            for node in [a, b] {
                (degree[node], own_edges[node]) = (degree[node] + 1, own_edges[node] ^ edge);
            }
        }
        let (mut order, mut values) = (Vec::new(), vec![0; count]);
        for mut node in 0..count {
            while node != root && degree[node] == 1 {
                let edge = own_edges[node];
                let parent = edges[edge].0 ^ edges[edge].1 ^ node;
                (degree[node], degree[parent]) = (0, degree[parent] - 1);
                own_edges[parent] ^= edge;
                values[parent] ^= values[node] + 1;
                order.push((node, parent, edge));
                node = parent;
            }
        }
        order.reverse();
        (order.len() == edges.len())
            .then_some(Self { root, order, values })
            .ok_or_else(|| Error::new("the edges do not make a tree"))
    }

    /// The Grundy value.
    pub fn grundy(&self) -> u64 {
        self.values[self.root]
    }

    /// Whether the player to move wins.
    pub fn first_wins(&self) -> bool {
        self.grundy() != 0
    }

    /// Every edge, by its index, whose cutting wins, in ascending order.
    pub fn winning_moves(&self) -> impl Iterator<Item = usize> {
        self.cuts_to(0).into_iter()
    }

    /// The first of [`winning_moves`](Self::winning_moves).
    pub fn winning_move(&self) -> Option<usize> {
        self.move_to(0)
    }

    /// An edge whose cutting leaves that Grundy value, if there is one.
    pub fn move_to(&self, value: u64) -> Option<usize> {
        self.cuts_to(value).first().copied()
    }

    /// Going down, works out the value that each node would need for the root to get `value`.
    fn cuts_to(&self, value: u64) -> Vec<usize> {
        let (mut needed, mut cuts) = (vec![None; self.values.len()], Vec::new());
        needed[self.root] = Some(value);
        for &(node, parent, edge) in &self.order {
            let branch =
                needed[parent].map(|value| value ^ self.values[parent] ^ (self.values[node] + 1));
            cuts.extend((branch == Some(0)).then_some(edge));
            needed[node] = branch.and_then(|branch| branch.checked_sub(1));
        }
        cuts.sort_unstable();
        cuts
    }
}
