//! Tokens on a graph without cycles; a move pushes one token along an edge.
//! Input: `N M K`, M edges `from to`, and the K nodes that hold a token. Output: `win` or `lose`.

use common::{games::rules::Grundy, io, read};
use std::collections::HashMap;

fn main() {
    io::run(|input, out| {
        read!(input, n: u64, m: u64, k: u64);
        let mut node = || match input.integer() {
            node if (1..=n).contains(&node) => node,
            node => input.reject(format!("expected a node from 1 to {n}, found {node}")),
        };
        let mut edges: HashMap<u64, Vec<u64>> = HashMap::new();
        for _ in 0..m {
            edges.entry(node()).or_default().push(node());
        }
        let tokens: Vec<u64> = (0..k).map(|_| node()).collect();
        let mut game = Grundy::new(|from: u64, moves| {
            moves.extend(edges.get(&from).into_iter().flatten().copied());
        });
        out.line(if game.sum(tokens) != 0 { "win" } else { "lose" });
    });
}
