//! Fibonacci Nim, Euclid's game and Hackenbush.

use crate::oracle::{any_u64, seeded, Oracle};
use common::games::{euclid, fibonacci_nim, hackenbush::Tree};
use itertools::{iproduct, Itertools};

#[test]
fn fibonacci_nim_follows_the_rules() {
    let oracle = Oracle::new(|&(n, limit): &(u64, u64)| {
        (1..=n.min(limit)).map(|take| (take, (n - take, 2 * take))).collect()
    });
    for (n, limit) in iproduct!(0..100, 0..100) {
        assert_eq!(fibonacci_nim::first_wins(n, limit), oracle.wins(&(n, limit)), "{n} {limit}");
        assert_eq!(
            fibonacci_nim::winning_moves(n, limit).collect_vec(),
            oracle.winning_moves(&(n, limit))
        );
    }
}

#[test]
fn fibonacci_nim_works_anywhere_in_u64() {
    let fibonacci =
        std::iter::successors(Some((1u64, 2u64)), |&(a, b)| Some((b, a.checked_add(b)?)))
            .map(|f| f.1)
            .collect_vec();
    assert!(fibonacci.iter().all(|&n| !fibonacci_nim::first_wins(n, n - 1)));
    seeded(10_000, |rng| {
        let n = any_u64(rng).max(2);
        assert_eq!(fibonacci_nim::first_wins(n, n - 1), !fibonacci.contains(&n));
        assert!(fibonacci_nim::winning_moves(n, n)
            .all(|take| !fibonacci_nim::first_wins(n - take, take.saturating_mul(2))));
    });
}

#[test]
fn euclid_follows_the_rules() {
    let oracle = Oracle::new(|&(a, b): &(u64, u64)| {
        let (a, b) = (a.min(b), a.max(b));
        (1..=b.checked_div(a).unwrap_or(0)).map(|times| (times * a, (a, b - times * a))).collect()
    });
    for (a, b) in iproduct!(0..100, 0..100) {
        assert_eq!(euclid::first_wins(a, b), oracle.wins(&(a, b)), "{a} {b}");
        assert_eq!(Vec::from_iter(euclid::winning_move(a, b)), oracle.winning_moves(&(a, b)));
        assert!(euclid::winning_moves(a, b).eq(oracle.winning_moves(&(a, b))));
    }
}

#[test]
fn euclid_agrees_with_playing_it_out_anywhere_in_u64() {
    // Only the last two multiples are worth trying: any other leaves both to the opponent.
    fn wins(a: u64, b: u64) -> bool {
        a > 0 && (b / a > 1 || !wins(b - a, a))
    }
    seeded(50_000, |rng| {
        let a = any_u64(rng);
        let golden = common::games::wythoff::losing_pair(a).map_or(a, |pair| pair.0);
        for b in [any_u64(rng), golden, golden.saturating_add(1)] {
            let expected = wins(a.min(b), a.max(b));
            assert_eq!(
                (euclid::first_wins(a, b), euclid::winning_move(a, b).is_some()),
                (expected, expected)
            );
        }
    });
}

#[test]
fn hackenbush_follows_the_rules_on_every_small_tree() {
    // Node i + 1 hangs by edge i from an earlier node. A position is the nodes that still stand.
    for parents in
        (0..=6).flat_map(|edges| (1..=edges).map(|node| 0..node).multi_cartesian_product())
    {
        let oracle = Oracle::new(|&standing: &u32| {
            let cut = |edge: usize| {
                let falls = |left: u32, (edge, &parent): (usize, &usize)| {
                    left & !((!left >> parent & 1) << (edge + 1))
                };
                parents.iter().enumerate().fold(standing & !(2 << edge), falls)
            };
            (0..parents.len())
                .filter(|edge| standing & 2 << edge != 0)
                .map(|edge| (edge, cut(edge)))
                .collect()
        });
        let (all, last) = ((2 << parents.len()) - 1, parents.len());
        let edges = parents
            .iter()
            .zip(1..)
            .map(|(&parent, node)| (last - node, last - parent))
            .collect_vec();
        let tree = Tree::new(&edges, last).unwrap();
        assert_eq!(
            (tree.grundy(), tree.first_wins()),
            (oracle.grundy(&all), oracle.wins(&all)),
            "{parents:?}"
        );
        assert_eq!(tree.winning_moves().collect_vec(), oracle.winning_moves(&all));
        assert!((0..8)
            .all(|value| tree.move_to(value) == oracle.moves_to(&all, value).first().copied()));
    }
}

#[test]
fn hackenbush_takes_a_tall_tree_and_refuses_what_is_none() {
    let stalk = Tree::new(&(0..=1_000_000).tuple_windows().collect_vec(), 0).unwrap();
    assert_eq!((stalk.grundy(), stalk.winning_move()), (1_000_000, Some(0)));
    assert_eq!(
        Tree::new(&[(0, 2)], 0).unwrap_err().to_string(),
        "there is no node 2 (they count from 0)"
    );
    for edges in [&[(1, 1)][..], &[(1, 2), (2, 1)], &[(0, 1), (2, 3), (1, 0)]] {
        assert_eq!(Tree::new(edges, 0).unwrap_err().to_string(), "the edges do not make a tree");
    }
}
