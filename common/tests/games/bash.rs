use crate::oracle::{any_u64, seeded, Oracle};
use common::games::bash;

pub fn takes(n: u64, least: u64, most: u64) -> Vec<(u64, u64)> {
    (least..=most.min(n)).map(|take| (take, n - take)).collect()
}

#[test]
fn follows_the_rules() {
    for m in 0..12 {
        let oracle = Oracle::new(|&n| takes(n, 1, m));
        for n in 0..80 {
            assert_eq!(bash::grundy(n, m), oracle.grundy(&n), "{n} {m}");
            assert_eq!(bash::first_wins(n, m), oracle.wins(&n));
            assert_eq!(
                Vec::from_iter(bash::winning_move(n, m)),
                oracle.winning_moves(&n)
            );
            for value in 0..oracle.grundy(&n) {
                assert_eq!(
                    Vec::from_iter(bash::move_to(n, m, value)),
                    oracle.moves_to(&n, value)
                );
            }
        }
    }
}

#[test]
fn a_round_of_m_plus_one_changes_nothing_anywhere_in_u64() {
    seeded(100_000, |rng| {
        let (n, m) = (any_u64(rng), any_u64(rng));
        let expected = if n <= m {
            n
        } else {
            bash::grundy(n - m - 1, m)
        };
        assert_eq!(bash::grundy(n, m), expected, "{n} {m}");
        if let Some(take) = bash::winning_move(n, m) {
            assert!((1..=m).contains(&take) && !bash::first_wins(n - take, m));
        }
    });
}
