use crate::oracle::{any_u64, seeded, Oracle};
use common::games::wythoff_big::{self, Natural, MAX_DIGITS};
use common::games::{wythoff, wythoff_grundy, wythoff_k};
use itertools::{iproduct, Itertools};

type Pair = (u64, u64);

/// Takes from one pile, or from both by amounts that differ by at most `slack`.
pub fn rules(&(a, b): &Pair, slack: u64) -> Vec<(Pair, Pair)> {
    let legal = |&(x, y): &Pair| x + y > 0 && (x == 0 || y == 0 || x.abs_diff(y) <= slack);
    iproduct!(0..=a, 0..=b).filter(legal).map(|(x, y)| ((x, y), (a - x, b - y))).collect()
}

/// The pile that loses beside `pile`, found with no golden ratio: written as a sum of Fibonacci
/// numbers, the larger pile of a losing pair is the smaller with every term moved up a place.
fn partner(pile: u64) -> u128 {
    let fibonacci =
        itertools::iterate((1u128, 1), |&(a, b)| (b, a + b)).map(|f| f.0).take(95).collect_vec();
    let (mut left, mut up, mut down, mut lowest) = (u128::from(pile), 0, 0, 1);
    for place in (1..94).rev() {
        if fibonacci[place] <= left {
            left -= fibonacci[place];
            (up, down, lowest) = (up + fibonacci[place + 1], down + fibonacci[place - 1], place);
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
        for b in [near.saturating_sub(1), near, near.saturating_add(1), any_u64(rng)] {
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
    assert_eq!(wythoff::losing_pair(7_046_029_254_386_353_130).unwrap().1, u64::MAX);
    assert_eq!(wythoff::losing_pair(7_046_029_254_386_353_131), None);
}

#[test]
fn k_wythoff_follows_the_rules() {
    for k in [0, 1, 2, 5, u64::MAX] {
        let oracle = Oracle::new(|pair| rules(pair, k));
        for (a, b) in iproduct!(0..26, 0..26) {
            assert_eq!(wythoff_k::first_wins(a, b, k), oracle.wins(&(a, b)), "{a} {b} {k}");
            assert_eq!(
                wythoff_k::winning_moves(a, b, k).collect_vec(),
                oracle.winning_moves(&(a, b))
            );
        }
    }
}

#[test]
fn k_wythoff_works_anywhere_in_u64() {
    seeded(3_000, |rng| {
        let (a, b, k) = (any_u64(rng), any_u64(rng), any_u64(rng));
        assert_eq!(wythoff_k::losing_pair(a, 0), wythoff::losing_pair(a));
        assert!(wythoff_k::winning_moves(a, b, 0).eq(wythoff::winning_moves(a, b).sorted()));
        let left =
            wythoff_k::winning_move(a, b, k).map(|(x, y)| wythoff_k::first_wins(a - x, b - y, k));
        assert_eq!(left, wythoff_k::first_wins(a, b, k).then_some(false), "{a} {b} {k}");
        // For k = 1 the smaller pile is ⌊n√2⌋.
        if let Some((low, high)) = wythoff_k::losing_pair(a, 1) {
            let [low, n] = [low, a].map(u128::from);
            assert!(
                low * low <= 2 * n * n
                    && 2 * n * n < (low + 1) * (low + 1)
                    && u128::from(high) == low + 2 * n
            );
        }
    });
}

#[test]
fn the_grundy_table_follows_the_rules() {
    let (oracle, table) = (Oracle::new(|pair| rules(pair, 0)), wythoff_grundy::Table::new(20, 70));
    for (a, b) in iproduct!(0..=20, 0..=70) {
        let pair = (a as u64, b as u64);
        assert_eq!(table.grundy(a, b), oracle.grundy(&pair), "{a} {b}");
        let value = table.grundy(a, b) / 2;
        let found = table
            .move_to(a, b, value)
            .map(|(x, y)| oracle.moves_to(&pair, value).contains(&(x as u64, y as u64)));
        assert_eq!(found, oracle.wins(&pair).then_some(true));
    }
}

#[test]
fn a_thin_grundy_table_follows_the_rules_either_way_round() {
    let oracle = Oracle::new(|pair| rules(pair, 0));
    for (short, long) in [(0, 200), (1, 200), (5, 200), (33, 140)] {
        let (wide, tall) =
            (wythoff_grundy::Table::new(short, long), wythoff_grundy::Table::new(long, short));
        for (a, b) in iproduct!(0..=short, 0..=long) {
            let value = oracle.grundy(&(a as u64, b as u64));
            assert_eq!((wide.grundy(a, b), tall.grundy(b, a)), (value, value), "{a} {b}");
        }
    }
    // Beside a pile of 1 the values go 1, 2, 0, 4, 5, 3, …
    assert_eq!(wythoff_grundy::Table::new(1, 100_000).grundy(1, 100_000), 100_001);
}

#[test]
fn big_piles_agree_with_small_ones() {
    let check = |a: u64, b: u64| {
        assert_eq!(
            wythoff_big::first_wins(&a.into(), &b.into()),
            wythoff::first_wins(a, b),
            "{a} {b}"
        );
        let small = wythoff::winning_moves(a, b).map(|(x, y)| (x.into(), y.into()));
        assert!(wythoff_big::winning_moves(&a.into(), &b.into()).eq(small), "{a} {b}");
    };
    iproduct!(0..25, 0..25).for_each(|(a, b)| check(a, b));
    seeded(1_000, |rng| {
        let (a, b) = wythoff::losing_pair(any_u64(rng) / 3).unwrap();
        check(a, b);
        check(b, a + 1);
        check(any_u64(rng), any_u64(rng));
    });
}

/// Adds decimal digits, lowest first.
fn add(a: &[u8], b: &[u8]) -> Vec<u8> {
    let mut carry = 0;
    let sums = (0..=a.len().max(b.len())).map(|at| {
        let sum = a.get(at).unwrap_or(&0) + b.get(at).unwrap_or(&0) + carry;
        carry = sum / 10;
        sum % 10
    });
    let mut sum = sums.collect_vec();
    sum.truncate(sum.len() - usize::from(sum.last() == Some(&0)));
    sum
}

/// Neighbouring Fibonacci numbers are the closest calls there are: every other pair loses.
#[test]
fn big_fibonacci_piles_alternate() {
    let natural = |digits: &[u8]| digits.iter().rev().join("").parse::<Natural>().unwrap();
    let (mut k, mut a) = (vec![1], vec![1]);
    for step in 0..4_000 {
        let b = add(&k, &a);
        if step < 500 || step % 333 == 0 {
            let (big_a, big_b) = (natural(&a), natural(&b));
            assert_eq!(wythoff_big::first_wins(&big_a, &big_b), step % 2 == 1, "{step}");
            let (low, high) = wythoff_big::losing_pair(&natural(&k));
            assert_eq!((low, high) == (big_a.clone(), big_b.clone()), step % 2 == 0);
            assert_eq!(
                wythoff_big::winning_move(&big_a, &big_b),
                (step % 2 == 1).then(|| (1.into(), 1.into()))
            );
        }
        (k, a) = (a, b);
    }
}

#[test]
fn big_piles_reach_their_limit_and_no_further() {
    let k: Natural = "3".repeat(MAX_DIGITS).parse().unwrap();
    let (a, b) = wythoff_big::losing_pair(&k);
    assert!(b.to_string().starts_with("87267799624996") && b.to_string().len() == MAX_DIGITS);
    assert!(!wythoff_big::first_wins(&a, &b) && wythoff_big::first_wins(&k, &b));

    assert_eq!(
        "1".repeat(MAX_DIGITS + 1).parse::<Natural>().unwrap_err().to_string(),
        "a pile may have at most 100000 digits"
    );
    assert_eq!("+0001000000007".parse::<Natural>().unwrap().to_string(), "1000000007");
    for bad in ["", "+", "-1", "1.0", "１"] {
        assert_eq!(
            bad.parse::<Natural>().unwrap_err().to_string(),
            "a pile must be written in decimal digits"
        );
    }
}
