//! Geography, Hackenbush on graphs, and weighted graphs.

use crate::oracle::{seeded, Oracle};
use common::games::{geography, graph_weighted, hackenbush_graph};
use itertools::{iproduct, Itertools};

fn neighbours(edges: &[(usize, usize)], node: usize) -> impl Iterator<Item = usize> + '_ {
    edges.iter().filter(move |&&(a, b)| a == node || b == node).map(move |&(a, b)| a ^ b ^ node)
}

/// Whether the player with the strategy, about to move, beats every reply.
fn beats_all(edges: &[(usize, usize)], strategy: &[Option<usize>], node: usize, been: u32) -> bool {
    let legal = |&to: &usize| been >> to & 1 == 0 && neighbours(edges, node).contains(&to);
    strategy[node].filter(legal).is_some_and(|to| loses_all(edges, strategy, to, been | 1 << to))
}

fn loses_all(edges: &[(usize, usize)], strategy: &[Option<usize>], node: usize, been: u32) -> bool {
    neighbours(edges, node)
        .all(|to| been >> to & 1 == 1 || beats_all(edges, strategy, to, been | 1 << to))
}

fn check_geography(nodes: usize, edges: &[(usize, usize)]) {
    let oracle = Oracle::new(|&(node, been): &(usize, u32)| {
        let free = neighbours(edges, node).filter(|to| been >> to & 1 == 0);
        free.map(|to| (to, (to, been | 1 << to))).collect()
    });
    let graph = geography::Graph::new(nodes, edges).unwrap();
    for start in 0..nodes {
        let (winning, wins) = (oracle.winning_moves(&(start, 1 << start)), graph.first_wins(start));
        assert_eq!(wins, !winning.is_empty(), "{start} in {edges:?}");
        assert_eq!(graph.winning_move(start).map(|to| winning.contains(&to)), wins.then_some(true));
        let holds = if wins { beats_all } else { loses_all };
        assert!(holds(edges, &graph.strategy(start), start, 1 << start));
    }
}

#[test]
fn geography_follows_the_rules() {
    for edges in iproduct!([0, 2, 4], [1, 3, 5, 6]).powerset() {
        check_geography(7, &edges);
    }
    seeded(300, |rng| {
        let sides = (0..12).map(|_| rng.bool()).collect_vec();
        let edges = (0..rng.usize(..36)).map(|_| (rng.usize(..12), rng.usize(..12)));
        check_geography(12, &edges.filter(|&(a, b)| a == b || sides[a] != sides[b]).collect_vec());
    });
}

#[test]
fn geography_takes_long_paths_and_refuses_odd_cycles() {
    let path = (0..200_001).tuple_windows().collect_vec();
    let graph = geography::Graph::new(200_001, &path).unwrap();
    assert!((0..200_001).all(|start| graph.first_wins(start) == (start % 2 == 1)));
    let triangle = geography::Graph::new(4, &[(1, 2), (2, 3), (3, 1)]);
    let message = triangle.unwrap_err().to_string();
    assert!(
        message.ends_with("is on a cycle of odd length") && !message.contains('0'),
        "{message}"
    );
    assert_eq!(
        geography::Graph::new(2, &[(0, 2)]).unwrap_err().to_string(),
        "there is no node 2 (they count from 0)"
    );
}

fn check_hackenbush(nodes: usize, edges: &[(usize, usize)], root: usize) {
    let standing = |kept: u32| {
        let grow = |(reached, standing): (u32, u32), (edge, &(a, b)): (usize, &(usize, usize))| {
            let touches = kept >> edge & (reached >> a | reached >> b) & 1;
            (reached | touches << a | touches << b, standing | touches << edge)
        };
        edges.iter().enumerate().cycle().take(nodes * edges.len()).fold((1 << root, 0), grow).1
    };
    let oracle = Oracle::new(|&kept: &u32| {
        let cuts = (0..edges.len()).filter(|edge| kept >> edge & 1 == 1);
        cuts.map(|edge| (edge, standing(kept ^ 1 << edge))).collect()
    });
    let (graph, all) =
        (hackenbush_graph::Graph::new(nodes, edges, root).unwrap(), standing(u32::MAX));
    assert_eq!(graph.grundy(), oracle.grundy(&all), "{edges:?}");
    assert_eq!(
        graph.winning_moves().sorted().collect_vec(),
        oracle.winning_moves(&all),
        "{edges:?}"
    );
    for value in 0..10 {
        let cuts = oracle.moves_to(&all, value);
        assert_eq!(graph.move_to(value).map(|cut| cuts.contains(&cut)), cuts.first().map(|_| true));
    }
}

#[test]
fn hackenbush_follows_the_rules_on_any_graph() {
    for edges in (0..5).tuple_combinations().powerset() {
        check_hackenbush(5, &edges, 0);
    }
    seeded(1_500, |rng| {
        let nodes = rng.usize(1..9);
        let edges =
            (0..rng.usize(..10)).map(|_| (rng.usize(..nodes), rng.usize(..nodes))).collect_vec();
        check_hackenbush(nodes, &edges, rng.usize(..nodes));
    });
}

/// Too large for a game tree, so each edge is deleted in turn and the value worked out afresh.
#[test]
fn hackenbush_finds_every_cut_in_long_cycles() {
    seeded(150, |rng| {
        let nodes = rng.usize(2..120);
        let mut parent = |at: usize| if rng.u8(..4) == 0 { rng.usize(..at) } else { at - 1 };
        let mut edges = (1..nodes).map(|at| (parent(at), at)).collect_vec();
        edges.extend((0..rng.usize(1..8)).map(|_| (rng.usize(..nodes), rng.usize(..nodes))));
        let new = |edges: &[_]| hackenbush_graph::Graph::new(nodes, edges, 0).unwrap();
        let without = |cut: usize| new(&[&edges[..cut], &edges[cut + 1..]].concat()).grundy();
        let (graph, values) = (new(&edges), (0..edges.len()).map(without).collect_vec());
        let winning = values.iter().positions(|&value| value == 0).collect_vec();
        assert_eq!(graph.winning_moves().sorted().collect_vec(), winning, "{edges:?}");
        for value in 0..=edges.len() as u64 {
            let reached = graph.move_to(value).map(|cut| values[cut]);
            assert_eq!(reached, values.contains(&value).then_some(value), "{edges:?}");
        }
    });
}

#[test]
fn hackenbush_takes_a_tall_stalk_under_a_cycle() {
    let edges = (0..=200_002).tuple_windows().chain([(200_002, 200_000)]).collect_vec();
    let graph = hackenbush_graph::Graph::new(200_003, &edges, 0).unwrap();
    assert_eq!((graph.grundy(), graph.move_to(7)), (200_001, Some(7)));
    assert_eq!(graph.move_to(200_000), Some(200_001));
    assert_eq!(
        hackenbush_graph::Graph::new(2, &[], 2).unwrap_err().to_string(),
        "there is no node 2 (they count from 0)"
    );
}

/// Each player's total from each node, by looking ever further ahead; `u64::MAX` is endless.
fn totals(
    nodes: usize,
    edges: &[(usize, usize, u64)],
    allowed: impl Fn(usize, usize) -> bool,
) -> Vec<[u64; 2]> {
    (0..=2 * nodes).fold(vec![[u64::MAX; 2]; nodes], |known, _| {
        let options = |node, turn: usize| {
            let own = (0..edges.len()).filter(|&edge| edges[edge].0 == node && allowed(edge, turn));
            own.map(|edge| known[edges[edge].1][1 - turn].saturating_add(edges[edge].2))
                .collect_vec()
        };
        let both = |node| [options(node, 0).into_iter().min(), options(node, 1).into_iter().max()];
        (0..nodes).map(|node| both(node).map(|total| total.unwrap_or(0))).collect()
    })
}

#[test]
fn weighted_graphs_agree_with_looking_ahead_and_each_strategy_gets_its_total() {
    seeded(3_000, |rng| {
        let nodes = rng.usize(1..8);
        let edges =
            (0..rng.usize(..12)).map(|_| (rng.usize(..nodes), rng.usize(..nodes), rng.u64(..4)));
        let edges = edges.collect_vec();
        let plays = graph_weighted::solve(nodes, &edges).unwrap();
        let plays = plays.iter().map(|plays| [plays.minimiser, plays.maximiser]).collect_vec();
        let found = plays
            .iter()
            .map(|plays| plays.map(|play| play.total.unwrap_or(u64::MAX)))
            .collect_vec();
        // Nobody is bound to the moves found, and then each player in turn.
        for bound in [2, 0, 1] {
            let allowed = |edge: usize, turn: usize| {
                turn != bound || plays[edges[edge].0][turn].edge == Some(edge)
            };
            assert_eq!(found, totals(nodes, &edges, allowed), "{edges:?}");
        }
        for (node, turn) in iproduct!(0..nodes, 0..2) {
            let has_move = edges.iter().any(|edge| edge.0 == node);
            assert_eq!(plays[node][turn].edge.map(|edge| edges[edge].0), has_move.then_some(node));
        }
    });
    assert_eq!(
        graph_weighted::solve(2, &[(0, 2, 1)]).unwrap_err().to_string(),
        "there is no node 2 (they count from 0)"
    );
}
