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
//! **Cost.** Linear, with no recursion. A move to find may cost the square of the number of edges
//! in a part that has no bridge.

use super::{adjacency::Adjacency, Error};

/// A node as a depth-first search from the root finds it.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// When it was found, from 1; 0 if it never was.
    time: usize,
    /// The earliest time that an edge from its subtree goes back to.
    low: usize,
    /// Its parent and the edge from there.
    up: Option<(usize, usize)>,
    /// The value of its subtree, with cycles merged.
    value: u64,
}

/// Searches from `root` as if the edge `cut` were gone, with a stalk of `stalks[node]` on each node.
fn search(graph: &Adjacency, root: usize, stalks: &[u64], cut: Option<usize>) -> Vec<Node> {
    let mut nodes: Vec<_> = stalks.iter().map(|&value| Node { value, ..Node::default() }).collect();
    let (mut path, mut time) = (vec![(root, graph.arcs_at(root).iter())], 1);
    (nodes[root].time, nodes[root].low) = (1, 1);
    while let Some((at, arcs)) = path.last_mut() {
        let (at, node) = (*at, nodes[*at]);
        match arcs.next() {
            Some(&(_, edge)) if Some(edge) == cut || node.up.is_some_and(|up| up.1 == edge) => {}
            Some(&(next, edge)) if nodes[next].time == 0 => {
                time += 1;
                nodes[next] = Node { time, low: time, up: Some((at, edge)), ..nodes[next] };
                path.push((next, graph.arcs_at(next).iter()));
            }
            Some(&(next, _)) if nodes[next].time < node.time => {
                (nodes[at].low, nodes[at].value) = (node.low.min(nodes[next].time), node.value ^ 1);
            }
            Some(_) => {}
            None => {
                path.pop();
                let Some((parent, _)) = node.up else { break };
                nodes[parent].low = nodes[parent].low.min(node.low);
                nodes[parent].value ^=
                    if node.low == node.time { node.value + 1 } else { node.value ^ 1 };
            }
        }
    }
    nodes
}

/// A largest part of the graph that has no bridge, with its nodes numbered anew from its top.
#[derive(Default)]
struct Block {
    /// The value that its top must get.
    needed: Option<u64>,
    /// For each node, the value of what hangs from it by bridges and loops.
    stalks: Vec<u64>,
    edges: Vec<(usize, usize)>,
    /// Each of those edges' index in the whole graph.
    indices: Vec<usize>,
}

impl Block {
    fn cuts(self) -> impl Iterator<Item = usize> {
        let graph = Adjacency::undirected(self.stalks.len(), &self.edges).expect("its own nodes");
        let cuts = (0..self.edges.len()).filter(move |&edge| {
            self.needed.is_some_and(|needed| {
                search(&graph, 0, &self.stalks, Some(edge))[0].value == needed
            })
        });
        cuts.map(move |edge| self.indices[edge])
    }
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
    root: usize,
    edges: Vec<(usize, usize)>,
    /// For each node, the parity of its loops.
    loops: Vec<u64>,
    nodes: Vec<Node>,
}

impl Graph {
    /// The graph on nodes 0 to `nodes - 1`. Edges may repeat or be loops, and those that the root
    /// does not reach have fallen already. Give all nodes on the ground the root's number.
    pub fn new(nodes: usize, edges: &[(usize, usize)], root: usize) -> Result<Self, Error> {
        let (graph, mut loops) = (Adjacency::undirected(nodes, edges)?, vec![0; nodes]);
        if root >= nodes {
            return Err(Error::NoSuchNode(root));
        }
        edges.iter().for_each(|&(a, b)| loops[a] ^= u64::from(a == b));
        Ok(Self { root, edges: edges.to_vec(), nodes: search(&graph, root, &loops, None), loops })
    }

    /// The Grundy value.
    pub fn grundy(&self) -> u64 {
        self.nodes[self.root].value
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

    /// Going down, works out the value that each block would need for the root to get `value`.
    fn cuts_to(&self, value: u64) -> impl Iterator<Item = usize> {
        let mut order: Vec<usize> = (0..self.nodes.len()).collect();
        order.sort_unstable_by_key(|&at| self.nodes[at].time);
        // For each node, its block and its number there; for each block, its value now.
        let (mut places, mut values) = (vec![(0, 0); order.len()], vec![self.grundy()]);
        let (mut blocks, mut cuts) = (vec![Block::default()], Vec::new());
        blocks[0].needed = Some(value).filter(|&value| value != self.grundy());
        for at in order.into_iter().filter(|&at| self.nodes[at].time > 0) {
            let node = self.nodes[at];
            let (mut block, place) = node.up.map_or((0, 0), |(parent, _)| places[parent]);
            if let Some((_, bridge)) = node.up.filter(|_| node.low == node.time) {
                let branch =
                    blocks[block].needed.map(|value| value ^ values[block] ^ (node.value + 1));
                cuts.extend((branch == Some(0)).then_some(bridge));
                blocks[block].stalks[place] ^= node.value + 1;
                block = blocks.len();
                let needed = branch.and_then(|branch| branch.checked_sub(1));
                blocks.push(Block { needed, ..Block::default() });
                values.push(node.value);
            }
            places[at] = (block, blocks[block].stalks.len());
            blocks[block].stalks.push(self.loops[at]);
        }
        for (edge, &(a, b)) in self.edges.iter().enumerate() {
            let ((block, from), (other, to)) = (places[a], places[b]);
            // Nothing falls with an edge of a cycle, and a value has the parity of the edge count.
            let change = blocks[block].needed.map_or(0, |needed| needed ^ values[block]);
            if self.nodes[a].time == 0 || block != other || change % 2 == 0 {
                continue;
            } else if a == b {
                cuts.extend((change == 1).then_some(edge));
            } else {
                blocks[block].edges.push((from, to));
                blocks[block].indices.push(edge);
            }
        }
        cuts.into_iter().chain(blocks.into_iter().flat_map(Block::cuts))
    }
}
