//! Sums and graphs.

use crate::oracle::{seeded, Oracle};
use common::games::graph::{self, Outcome};
use common::games::{bash, sum};
use itertools::{iproduct, Itertools};

#[test]
fn a_sum_of_different_games_follows_the_rules() {
    let most = [2, 3, 5];
    let oracle = Oracle::new(|piles: &Vec<u64>| {
        let moves = crate::nim::rules(piles).into_iter().filter(|(m, _)| m.take <= most[m.pile]);
        moves.map(|(m, next)| ((m.pile, m.take), next)).collect()
    });
    for piles in iproduct!(0..8, 0..8, 0..8).map(|(a, b, c)| vec![a, b, c]) {
        let values = piles.iter().zip(most).map(|(&n, m)| bash::grundy(n, m)).collect_vec();
        assert_eq!(sum::first_wins(values.clone()), oracle.wins(&piles));
        let found = sum::winning_move(&values)
            .map(|(game, value)| (game, bash::move_to(piles[game], most[game], value).unwrap()));
        assert_eq!(
            found.map(|m| oracle.winning_moves(&piles).contains(&m)),
            oracle.wins(&piles).then_some(true)
        );
    }
}

#[test]
fn graphs_agree_with_looking_ever_further_ahead() {
    seeded(2_000, |rng| {
        let nodes = rng.usize(1..9);
        let edges =
            (0..rng.usize(..16)).map(|_| (rng.usize(..nodes), rng.usize(..nodes))).collect_vec();
        let next = |node| edges.iter().filter(move |edge| edge.0 == node).map(|edge| edge.1);
        let mut known = vec![Outcome::Draw; nodes];
        for depth in 0..=nodes {
            let decide = |node| match known[node] {
                Outcome::Draw if next(node).any(|to| matches!(known[to], Outcome::Loss(_))) => {
                    Outcome::Win(depth)
                }
                Outcome::Draw if next(node).all(|to| matches!(known[to], Outcome::Win(_))) => {
                    Outcome::Loss(depth)
                }
                settled => settled,
            };
            known = (0..nodes).map(decide).collect();
        }
        for (node, play) in graph::solve(nodes, &edges).unwrap().into_iter().enumerate() {
            assert_eq!(play.outcome, known[node], "{edges:?}");
            let reply = match play.outcome {
                Outcome::Win(moves) => Some(Outcome::Loss(moves - 1)),
                Outcome::Loss(moves) => moves.checked_sub(1).map(Outcome::Win),
                Outcome::Draw => Some(Outcome::Draw),
            };
            assert_eq!(play.to.filter(|to| next(node).contains(to)).map(|to| known[to]), reply);
        }
    });
    let chain = (0..=1_000_000).tuple_windows().collect_vec();
    assert_eq!(graph::solve(1_000_001, &chain).unwrap()[0].outcome, Outcome::Loss(1_000_000));
    assert_eq!(
        graph::solve(2, &[(0, 2)]).unwrap_err().to_string(),
        "there is no node 2 (they count from 0)"
    );
}
