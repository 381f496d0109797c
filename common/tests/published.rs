//! Other people's tables, from the folder that `REFERENCE_DATA` names.

use common::games::heap::Period;
use common::games::{grundys_game, nimber, octal, wythoff, wythoff_grundy};
use itertools::Itertools;
use std::{env, fs, path::Path};

fn read(path: &str) -> String {
    let folder = env::var("REFERENCE_DATA").expect("REFERENCE_DATA names the data's folder");
    fs::read_to_string(Path::new(&folder).join(path)).unwrap()
}

/// Asserts that `ours` starts with the sequence's published terms.
fn assert_sequence(number: &str, ours: impl Iterator<Item = u64>) {
    let text = read(&format!("oeis/{number}.txt"));
    let terms = text
        .split_whitespace()
        .skip(1)
        .step_by(2)
        .map(|term| term.parse::<u64>().unwrap())
        .collect_vec();
    assert!(terms.len() > 40);
    assert_eq!(ours.take(terms.len()).collect_vec(), terms, "{number}");
}

#[test]
fn oeis() {
    let pairs = || (1..).map_while(wythoff::losing_pair);
    assert_sequence("A000201", pairs().map(|pair| pair.0));
    assert_sequence("A001950", pairs().map(|pair| pair.1));
    for (number, code) in [("A002186", ".77"), ("A002187", ".137")] {
        let table = octal::table(code, 1000).unwrap();
        assert_sequence(number, (0..).map(|n| table.grundy(n)));
    }
    let table = grundys_game::table(2000);
    assert_sequence("A002188", (0..).map(|n| table.grundy(n)));
    assert_sequence("A036685", (0..).filter(|&n| !table.first_wins(n)));
    let antidiagonals = || (0..).flat_map(|sum| (0..=sum).map(move |a| (a, sum - a)));
    let table = wythoff_grundy::Table::new(20, 20);
    assert_sequence("A004481", antidiagonals().map(|(a, b)| table.grundy(a, b)));
    assert_sequence("A051775", antidiagonals().map(|(a, b)| nimber::product(a as u64, b as u64)));
}

#[test]
fn octal_periods() {
    let text = read("octal_periods/TrivialGames.md") + &read("octal_periods/SolvedGames.md");
    let rows = text.lines().filter_map(|line| line.split('|').map(str::trim).next_tuple());
    let games = rows.filter_map(|(code, start, len)| {
        Some((code, Period { start: start.parse().ok()?, len: len.parse().ok()? }))
    });
    // The two games beyond that need millions of heaps.
    let games = games.filter(|(_, period)| period.start < 1_000_000).collect_vec();
    assert!(games.len() > 80);
    for (code, period) in games {
        assert_eq!(octal::table(code, 1 << 20).unwrap().period(), Some(period), "{code}");
    }
}
