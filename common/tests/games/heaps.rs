//! Subtraction games, octal games and Grundy's game.

use crate::oracle::{seeded, Oracle};
use common::games::heap::{Move, Period, Table};
use common::games::{grundys_game, octal, subtraction};
use itertools::{iproduct, Itertools};

/// The moves of the octal game with these digits, the one before the point first.
fn octal_moves(digits: &[u8], n: u64) -> Vec<Move> {
    let mut moves = Vec::new();
    for (take, digit) in (0..=n).zip(digits) {
        let rest = n - take;
        let heaps = |part: u64| u8::from(part > 0) + u8::from(rest > 0);
        let parts = (0..=rest / 2).filter(|&part| digit >> heaps(part) & 1 == 1);
        moves.extend(parts.map(|part| Move { take, left: (part, rest - part) }));
    }
    moves
}

fn unequal_splits(n: u64) -> Vec<Move> {
    (1..n.div_ceil(2)).map(|part| Move { take: 0, left: (part, n - part) }).collect()
}

/// Plays out whole positions, without the theorem on sums.
fn assert_follows_the_rules(table: &Table, moves: impl Fn(u64) -> Vec<Move>) {
    let oracle = Oracle::new(|heaps: &Vec<u64>| {
        let each =
            (0..heaps.len()).flat_map(|at| moves(heaps[at]).into_iter().map(move |m| (at, m)));
        let play =
            |at: usize, m: Move| [&heaps[..at], &heaps[at + 1..], &[m.left.0, m.left.1]].concat();
        each.map(|(at, m)| (m, play(at, m).into_iter().filter(|&heap| heap > 0).sorted().collect()))
            .collect()
    });
    for n in 0..13 {
        assert_eq!(table.grundy(n), oracle.grundy(&vec![n]), "heap {n}");
        let legal = table.winning_move(n).map(|m| oracle.winning_moves(&vec![n]).contains(&m));
        assert_eq!(legal, table.first_wins(n).then_some(true));
    }
}

/// Tries every move of every heap.
fn assert_agrees_up_to(table: &Table, limit: u64, moves: impl Fn(u64) -> Vec<Move>) {
    let mut values: Vec<usize> = Vec::new();
    for n in 0..=limit {
        let moves = moves(n);
        let mut seen = vec![false; 2 * n as usize + 2];
        moves
            .iter()
            .for_each(|m| seen[values[m.left.0 as usize] ^ values[m.left.1 as usize]] = true);
        values.push(seen.iter().position(|seen| !seen).unwrap());
        assert_eq!(table.grundy(n), values[n as usize] as u64, "heap {n}");
        let value = table.grundy(n) / 2;
        let reached = table
            .move_to(n, value)
            .filter(|m| moves.contains(m))
            .map(|m| table.grundy(m.left.0) ^ table.grundy(m.left.1));
        assert_eq!(reached, table.first_wins(n).then_some(value));
    }
}

fn game(digits: &[u8], limit: u64) -> Table {
    octal::table(&format!("{}.{}", digits[0], digits[1..].iter().join("")), limit).unwrap()
}

#[test]
fn every_two_digit_octal_game_follows_the_rules() {
    for digits in iproduct!([0, 4], 0..8, 0..8).map(<[u8; 3]>::from) {
        assert_follows_the_rules(&game(&digits, 12), |n| octal_moves(&digits, n));
    }
}

#[test]
fn a_period_from_the_shortest_table_that_claims_one_holds() {
    for digits in iproduct!([0, 4], 0..8, 0..8, 0..8).map(<[u8; 4]>::from) {
        if let Some(table) =
            (0..40).map(|limit| game(&digits, limit)).find(|table| table.period().is_some())
        {
            assert_agrees_up_to(&table, 100, |n| octal_moves(&digits, n));
        }
    }
}

#[test]
fn the_sparse_method_agrees_with_trying_every_split() {
    for digits in [
        &[0, 1, 6][..],
        &[0, 5, 6],
        &[0, 1, 2, 7],
        &[0, 6],
        &[0, 0, 0, 7],
        &[0, 1, 6, 5],
        &[0, 7, 7],
        &[4, 0, 4, 5],
    ] {
        assert_agrees_up_to(&game(digits, 1500), 1500, |n| octal_moves(digits, n));
    }
    assert_agrees_up_to(&grundys_game::table(3000), 3000, unequal_splits);
}

#[test]
fn periods_reach_the_end_of_u64() {
    let table = octal::table("0.16", 1 << 20).unwrap();
    assert_eq!(table.period(), Some(Period { start: 105_351, len: 149_459 }));
    for n in [10u64.pow(18), u64::MAX] {
        let Move { take, left: (a, b) } = table.winning_move(n).unwrap();
        assert!(take == 2 && a + b == n - 2 && table.grundy(a) == table.grundy(b));
    }
}

#[test]
#[should_panic(expected = "no period is proved")]
fn an_unproved_heap_is_not_guessed() {
    octal::table(".4", 2).unwrap().grundy(3);
}

#[test]
fn bad_rules_are_refused() {
    for code in ["", ".", "77", "1.7", "0.8", "0.7.7", " 0.7", "-0.7"] {
        assert_eq!(
            octal::table(code, 9).unwrap_err().to_string(),
            "an octal code is 0 or 4, a point, and digits from 0 to 7",
            "{code:?}"
        );
    }
    assert_eq!(
        subtraction::table(&[2, 0], 9).unwrap_err().to_string(),
        "a move must take at least one stone"
    );
}

#[test]
fn grundys_game_follows_the_rules() {
    assert_follows_the_rules(&grundys_game::table(12), unequal_splits);
}

#[test]
fn no_heap_of_grundys_game_from_1223_to_a_million_loses() {
    let table = grundys_game::table(1_000_000);
    assert_eq!(
        (0..=1_000_000).rfind(|&n| !table.first_wins(n)),
        Some(grundys_game::LAST_KNOWN_LOSS)
    );
}

#[test]
fn subtraction_games_follow_the_rules() {
    seeded(200, |rng| {
        let most = [6, 20, 200][rng.usize(..3)];
        let mut takes = (0..rng.u8(..6)).map(|_| rng.u64(1..=most)).collect_vec();
        takes.extend([u64::MAX, 64, 128].get(rng.usize(..20)));
        let moves = |n: u64| {
            takes
                .iter()
                .filter(|&&take| take <= n)
                .map(|&take| Move { take, left: (0, n - take) })
                .collect()
        };
        let table = subtraction::table(&takes, 600).unwrap();
        assert_follows_the_rules(&table, moves);
        assert_agrees_up_to(&table, if table.period().is_some() { 1500 } else { 600 }, moves);
        assert!(subtraction::first_wins_each(&takes)
            .unwrap()
            .take(601)
            .eq((0..=600).map(|n| table.first_wins(n))));
    });
    assert_eq!(
        subtraction::table(&[2, 4, 7], 99).unwrap().period(),
        Some(Period { start: 8, len: 3 })
    );
}
