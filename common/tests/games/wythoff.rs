use crate::oracle::{any_u64, seeded, Oracle};
use common::games::wythoff;
use itertools::{iproduct, Itertools};

type Pair = (u64, u64);

/// Takes from one pile, or from both by amounts that differ by at most `slack`.
pub fn rules(&(a, b): &Pair, slack: u64) -> Vec<(Pair, Pair)> {
    let legal = |&(x, y): &Pair| x + y > 0 && (x == 0 || y == 0 || x.abs_diff(y) <= slack);
    iproduct!(0..=a, 0..=b)
        .filter(legal)
        .map(|(x, y)| ((x, y), (a - x, b - y)))
        .collect()
}

/// The pile that loses beside `pile`, found with no golden ratio: written as a sum of Fibonacci
/// numbers, the larger pile of a losing pair is the smaller with every term moved up a place.
fn partner(pile: u64) -> u128 {
    let fibonacci = itertools::iterate((1u128, 1), |&(a, b)| (b, a + b))
        .map(|f| f.0)
        .take(95)
        .collect_vec();
    let (mut left, mut up, mut down, mut lowest) = (u128::from(pile), 0, 0, 1);
    for place in (1..94).rev() {
        if fibonacci[place] <= left {
            left -= fibonacci[place];
            (up, down, lowest) = (
                up + fibonacci[place + 1],
                down + fibonacci[place - 1],
                place,
            );
        }
    }
    if lowest % 2 == 1 {
        up
    } else {
        down
    }
}

#[test]
fn follows_the_rules() {
    let oracle = Oracle::new(|pair| rules(pair, 0));
    for (a, b) in iproduct!(0..45, 0..45) {
        assert_eq!(wythoff::first_wins(a, b), oracle.wins(&(a, b)), "{a} {b}");
        assert_eq!(
            wythoff::winning_moves(a, b).sorted().collect_vec(),
            oracle.winning_moves(&(a, b))
        );
        assert_eq!(wythoff::winning_move(a, b).is_some(), oracle.wins(&(a, b)));
        assert_eq!(partner(a) == b.into(), !oracle.wins(&(a, b)));
    }
}

#[test]
fn agrees_with_fibonacci_sums_anywhere_in_u64() {
    seeded(20_000, |rng| {
        let a = any_u64(rng);
        let near = u64::try_from(partner(a)).unwrap_or(u64::MAX);
        for b in [
            near.saturating_sub(1),
            near,
            near.saturating_add(1),
            any_u64(rng),
        ] {
            let wins = partner(a) != b.into();
            assert_eq!(
                (wythoff::first_wins(a, b), wythoff::first_wins(b, a)),
                (wins, wins),
                "{a} {b}"
            );
            let moves = wythoff::winning_moves(a, b).collect_vec();
            assert_eq!(!moves.is_empty(), wins, "{a} {b}");
            assert_eq!(moves.iter().any(|m| m.0 == 0), partner(a) < b.into());
            for (x, y) in moves {
                assert!(x == 0 || y == 0 || x == y);
                assert_eq!(partner(a - x), (b - y).into());
            }
        }
    });
}

#[test]
fn losing_pairs_run_to_the_end_of_u64() {
    seeded(20_000, |rng| {
        let k = any_u64(rng);
        match wythoff::losing_pair(k) {
            Some((a, b)) => assert_eq!((b - a, partner(a)), (k, b.into())),
            None => assert!(k > 7_046_029_254_386_353_130),
        }
    });
    assert_eq!(
        wythoff::losing_pair(7_046_029_254_386_353_130).unwrap().1,
        u64::MAX
    );
    assert_eq!(wythoff::losing_pair(7_046_029_254_386_353_131), None);
}
