//! The edges at each node of a graph, in one array.

use super::Error;

pub(super) fn no_such_node(node: usize) -> Error {
    Error::new(format!("there is no node {node} (they count from 0)"))
}

pub(super) struct Adjacency {
    starts: Vec<usize>,
    /// The node at an edge's other end, and the edge's index.
    arcs: Vec<(usize, usize)>,
}

impl Adjacency {
    /// Lists `(from, to, edge)` at `from`.
    pub fn of_arcs(
        nodes: usize,
        arcs: impl Iterator<Item = (usize, usize, usize)> + Clone,
    ) -> Result<Self, Error> {
        let mut starts = vec![0; nodes + 1];
        for (from, to, _) in arcs.clone() {
            if from.max(to) >= nodes {
                return Err(no_such_node(from.max(to)));
            }
            starts[from] += 1;
        }
        (0..nodes).for_each(|node| starts[node + 1] += starts[node]);
        let mut placed = vec![(0, 0); starts[nodes]];
        for (from, to, edge) in arcs {
            starts[from] -= 1;
            placed[starts[from]] = (to, edge);
        }
        Ok(Self { starts, arcs: placed })
    }

    /// Lists each edge at both of its ends.
    pub fn undirected(nodes: usize, edges: &[(usize, usize)]) -> Result<Self, Error> {
        let both = |(edge, &(a, b))| [(a, b, edge), (b, a, edge)];
        Self::of_arcs(nodes, edges.iter().enumerate().flat_map(both))
    }

    pub fn arcs_at(&self, node: usize) -> &[(usize, usize)] {
        &self.arcs[self.starts[node]..self.starts[node + 1]]
    }
}
