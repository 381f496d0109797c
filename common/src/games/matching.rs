//! A maximum matching of a bipartite graph, by Hopcroft and Karp's method.

use super::{adjacency::Adjacency, Error};

/// The nodes of one side. An edge from a node to itself is passed over.
fn one_side(nodes: usize, graph: &Adjacency) -> Result<Vec<usize>, Error> {
    let mut sides = vec![None; nodes];
    for first in 0..nodes {
        let mut reached = Vec::from_iter(sides[first].is_none().then_some(first));
        while let Some(node) = reached.pop() {
            let side = *sides[node].get_or_insert(true);
            for &(next, _) in graph.arcs_at(node).iter().filter(|arc| arc.0 != node) {
                match sides[next].replace(!side) {
                    None => reached.push(next),
                    Some(other) if other == side => {
                        let cause = format!("edge {node} {next} is on a cycle of odd length");
                        return Err(Error::new(format!("the graph is not bipartite: {cause}")));
                    }
                    Some(_) => {}
                }
            }
        }
    }
    Ok((0..nodes).filter(|&node| sides[node] == Some(true)).collect())
}

/// Each node's partner.
pub(super) fn maximum(nodes: usize, graph: &Adjacency) -> Result<Vec<Option<usize>>, Error> {
    let (mut free, mut partners) = (one_side(nodes, graph)?, vec![None; nodes]);
    loop {
        // Layers of alternating paths from the free nodes of one side. A path that keeps to them
        // shortens no other, so the shortest grows in each round.
        let (mut layers, mut queue, mut done) = (vec![usize::MAX; nodes], free.clone(), 0);
        free.iter().for_each(|&node| layers[node] = 0);
        while let Some(&node) = queue.get(done) {
            done += 1;
            for &(next, _) in graph.arcs_at(node).iter().filter(|arc| arc.0 != node) {
                let reached = partners[next].unwrap_or(next);
                if layers[reached] == usize::MAX {
                    layers[reached] = layers[node] + 1;
                    queue.extend(partners[next]);
                }
            }
        }
        let (before, mut tried) = (free.len(), vec![0; nodes]);
        free.retain(|&start| !augment(start, graph, &layers, &mut tried, &mut partners));
        if free.len() == before {
            return Ok(partners);
        }
    }
}

/// Looks for a path down the layers to a free node of the other side, and matches along it. In one
/// round each arc is tried once.
fn augment(
    start: usize,
    graph: &Adjacency,
    layers: &[usize],
    tried: &mut [usize],
    partners: &mut [Option<usize>],
) -> bool {
    let mut path = vec![start];
    while let Some(&node) = path.last() {
        let Some(&(next, _)) = graph.arcs_at(node).get(tried[node]) else {
            path.pop();
            continue;
        };
        tried[node] += 1;
        match partners[next] {
            partner if next == node || layers[partner.unwrap_or(next)] != layers[node] + 1 => {}
            Some(partner) => path.push(partner),
            None => {
                for node in path {
                    let next = graph.arcs_at(node)[tried[node] - 1].0;
                    (partners[node], partners[next]) = (Some(next), Some(node));
                }
                return true;
            }
        }
    }
    false
}
