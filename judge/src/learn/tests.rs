//! Holds what `explain` and `play` say to the rules alone. Moves are read from the printed words.

use super::explanation::explanation;
use super::{dialogue, winnable, Language, Name, Position};
use itertools::{iproduct, Itertools};
use std::collections::HashMap;

/// Each legal move: what the user types, how the tool says it, and what it leaves.
fn moves(name: Name, at: &[u64]) -> Vec<(String, String, Position)> {
    if let Name::Bash = name {
        let one = |take| {
            (
                format!("{take}"),
                format!("take {take}, leaving {}", at[0] - take),
                vec![at[0] - take, at[1]],
            )
        };
        return (1..=at[0].min(at[1])).map(one).collect();
    }
    let alone = (0..at.len()).map(|pile| {
        (
            (pile + 1).to_string(),
            format!("the {} pile", ["first", "second", "third"][pile]),
            vec![pile],
        )
    });
    let both =
        matches!(name, Name::Wythoff).then(|| ("both".into(), "both piles".into(), vec![0, 1]));
    let mut all = Vec::new();
    for (typed, said, piles) in alone.chain(both) {
        for take in 1..=piles.iter().map(|&pile| at[pile]).min().unwrap() {
            let left = (0..at.len())
                .map(|pile| at[pile] - take * u64::from(piles.contains(&pile)))
                .collect_vec();
            let said = format!("take {take} from {said}, leaving {}", left.iter().join(" "));
            all.push((format!("{take} from {typed}"), said, left));
        }
    }
    all
}

fn wins(name: Name, at: &Position, known: &mut HashMap<Position, bool>) -> bool {
    known.get(at).copied().unwrap_or_else(|| {
        let verdict = moves(name, at).iter().any(|(_, _, left)| !wins(name, left, known));
        known.insert(at.clone(), verdict);
        verdict
    })
}

fn small_positions(largest: u64) -> [(Name, Vec<Position>); 3] {
    let pairs = |a: u64, b| iproduct!(0..=a, b).map(|(a, b)| vec![a, b]).collect_vec();
    let triples = (0..3).map(|_| 0..=largest / 2).multi_cartesian_product().collect();
    [
        (Name::Bash, pairs(largest + 5, 1..=4)),
        (Name::Nim, triples),
        (Name::Wythoff, pairs(largest, 0..=largest)),
    ]
}

#[test]
fn the_verdict_and_the_moves_are_those_of_the_rules() {
    for (name, positions) in small_positions(16) {
        let known = &mut HashMap::new();
        for at in positions {
            let text = explanation(name.game(), &at, Language::En);
            let winning =
                moves(name, &at).into_iter().filter(|(_, _, left)| !wins(name, left, known));
            let winning = winning.map(|(_, said, _)| format!("  {said}")).sorted().collect_vec();
            assert_eq!(
                text.lines().filter(|line| line.starts_with("  take")).sorted().collect_vec(),
                winning
            );
            let verdict =
                if winning.is_empty() { "The second player wins" } else { "The first player wins" };
            assert!(text.contains(verdict) && !text.contains("wrong winner"), "{text}");
            assert_eq!(
                explanation(name.game(), &at, Language::Zh).contains("先手必胜"),
                !winning.is_empty()
            );
        }
    }
}

#[test]
fn bash_lists_the_reply_to_each_take() {
    let text = explanation(Name::Bash.game(), &[10, 3], Language::En);
    assert!(
        text.contains("  after 1, reply 3\n  after 2, reply 2\n  after 3, reply 1\n"),
        "{text}"
    );
}

#[test]
fn a_rounded_ratio_is_named_where_it_gives_the_wrong_winner() {
    let wrong = |at: [u64; 2]| {
        let text = explanation(Name::Wythoff.game(), &at, Language::En);
        ["With 1.618", "With f64"].map(|words| text.contains(words))
    };
    assert_eq!(
        [[377, 610], [609, 376], [165_580_140, 267_914_295]].map(wrong),
        [[true, false], [true, false], [true, true]]
    );
}

#[test]
fn any_position_fits_a_screen() {
    let ends = [0, 1, 11, 24, 1 << 40, u64::MAX / 3, u64::MAX - 1, u64::MAX];
    let pairs = iproduct!(ends, ends).map(|(a, b)| vec![a, b]);
    let nim =
        iproduct!(ends, [1, 8, 9, 10, 5001]).map(|(pile, count)| (Name::Nim, vec![pile; count]));
    let all = iproduct!([Name::Bash, Name::Wythoff], pairs).chain(nim).collect_vec();
    for ((name, at), language) in iproduct!(all, [Language::En, Language::Zh]) {
        let text = explanation(name.game(), &at, language);
        let width = |line: &str| {
            line.chars().map(|char| if char > '\u{2e80}' { 2 } else { 1 }).sum::<usize>()
        };
        let rows: usize = text.lines().map(|line| width(line).div_ceil(80)).sum();
        assert!(rows <= 24, "{text}");
    }
}

fn transcript(name: Name, start: &Position, typed: &[String]) -> Vec<String> {
    let mut said = Vec::new();
    dialogue::play(
        name.game(),
        start.clone(),
        Language::En,
        &mut typed.iter().cloned(),
        &mut |line| said.push(line),
    );
    said
}

/// Tries every way to go on from `at`, which `typed` has led to.
fn every_game(
    name: Name,
    start: &Position,
    at: &Position,
    typed: &mut Vec<String>,
    known: &mut HashMap<Position, bool>,
) {
    for (line, _, left) in moves(name, at) {
        typed.push(line);
        let said = transcript(name, start, typed);
        let replies = moves(name, &left);
        if replies.is_empty() {
            assert!(said.last().unwrap().ends_with("You win."), "{said:?}");
        } else {
            let words = said.iter().rfind(|line| line.starts_with("I ")).unwrap();
            let (_, _, reply) =
                replies.iter().find(|(_, own, _)| *words == format!("I {own}.")).unwrap();
            assert_eq!(wins(name, reply, known), !wins(name, &left, known), "{said:?}");
            assert_eq!(said.last().unwrap().ends_with("You lose."), moves(name, reply).is_empty());
            every_game(name, start, reply, typed, known);
        }
        typed.pop();
    }
}

#[test]
fn the_tool_wins_every_won_position_against_every_sequence_of_replies() {
    for (name, positions) in small_positions(7) {
        let known = &mut HashMap::new();
        positions.iter().for_each(|start| every_game(name, start, start, &mut Vec::new(), known));
    }
}

#[test]
fn a_forbidden_move_is_explained_and_the_losing_one_is_shown() {
    let typed = [
        "0",
        "-1",
        "x",
        "",
        "2",
        "5 1",
        "1 9",
        "9 both",
        "hint",
        "Take 1 from pile 2",
        "1 1",
        "1 2",
    ];
    let said = transcript(Name::Wythoff, &vec![2, 4], &typed.map(String::from)).join("\n");
    for words in [
        "at least one stone",
        "That is no move",
        "Say from which pile",
        "the first pile has 2",
        "the numbers 1 to 2",
        "The first player wins",
        "lost the game: take 1 from the second pile, leaving 2 3.\nThis would have won: take 3 from",
        "You lose",
    ] {
        assert!(said.contains(words), "{words} in\n{said}");
    }
}

#[test]
fn a_drawn_position_can_be_won() {
    for (name, seed) in iproduct!([Name::Bash, Name::Nim, Name::Wythoff], 0..20) {
        let at = winnable(name.game(), &mut fastrand::Rng::with_seed(seed));
        assert!(wins(name, &at, &mut HashMap::new()), "{at:?}");
    }
}
