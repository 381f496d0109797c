//! `Winner` against memos and loops that stop at the first winning move.

use crate::race::{race, ARRAY, HASH, LOOP};
use common::games::rules::{Moves, Winner};
use std::collections::HashMap;

type Cards = [(u32, u32)];

/// Whether cards `i` and `j` are both there and match.
fn pair(cards: &Cards, left: usize, i: usize, j: usize) -> bool {
    left >> i & left >> j & 1 == 1 && (cards[i].0 == cards[j].0 || cards[i].1 == cards[j].1)
}

fn cards_by_array(cards: &Cards) -> bool {
    fn wins(cards: &Cards, left: usize, memo: &mut [Option<bool>]) -> bool {
        if let Some(known) = memo[left] {
            return known;
        }
        let found = (0..cards.len()).any(|i| {
            (0..i).any(|j| pair(cards, left, i, j) && !wins(cards, left ^ 1 << i ^ 1 << j, memo))
        });
        *memo[left].insert(found)
    }
    wins(cards, (1 << cards.len()) - 1, &mut vec![None; 1 << cards.len()])
}

fn cards_by_hash(cards: &Cards) -> bool {
    fn wins(cards: &Cards, left: usize, memo: &mut HashMap<usize, bool>) -> bool {
        if let Some(&known) = memo.get(&left) {
            return known;
        }
        let found = (0..cards.len()).any(|i| {
            (0..i).any(|j| pair(cards, left, i, j) && !wins(cards, left ^ 1 << i ^ 1 << j, memo))
        });
        *memo.entry(left).or_insert(found)
    }
    wins(cards, (1 << cards.len()) - 1, &mut HashMap::new())
}

/// With `STOP`, the rules return once the solver has enough.
fn card_rules<const STOP: bool>(cards: &Cards) -> impl Fn(usize, &mut Moves<usize>) + '_ {
    |left, moves| {
        for i in 0..cards.len() {
            if STOP && moves.enough() {
                return;
            }
            for j in 0..i {
                if pair(cards, left, i, j) {
                    moves.push(left ^ 1 << i ^ 1 << j);
                }
            }
        }
    }
}

fn cards_numbered<const STOP: bool>(cards: &Cards) -> bool {
    let all = (1 << cards.len()) - 1;
    Winner::new(card_rules::<STOP>(cards)).numbered(all + 1, |left| left).first_wins(all)
}

fn each(deals: &[Vec<(u32, u32)>], wins: impl Fn(&Cards) -> bool) -> Vec<bool> {
    deals.iter().map(|cards| wins(cards)).collect()
}

/// Chomp: what is left of the rows after a bite at this cell.
fn bite(rows: &[u8], row: usize, column: u8) -> Vec<u8> {
    rows.iter().enumerate().map(|(at, &len)| if at < row { len } else { len.min(column) }).collect()
}

fn chomp_by_hash(start: &[u8]) -> bool {
    fn wins(rows: Vec<u8>, memo: &mut HashMap<Vec<u8>, bool>) -> bool {
        if let Some(&known) = memo.get(&rows) {
            return known;
        }
        let found = (0..rows.len()).any(|row| {
            (u8::from(row == 0)..rows[row]).any(|column| !wins(bite(&rows, row, column), memo))
        });
        *memo.entry(rows).or_insert(found)
    }
    wins(start.to_vec(), &mut HashMap::new())
}

fn chomp(rows: Vec<u8>, moves: &mut Moves<Vec<u8>>) {
    for row in 0..rows.len() {
        for column in u8::from(row == 0)..rows[row] {
            moves.push(bite(&rows, row, column));
        }
    }
}

const HEAPS: usize = 200_000;

fn subtraction_by_loop(takes: &[usize]) -> usize {
    let mut wins = vec![false; HEAPS];
    for n in 0..HEAPS {
        wins[n] = takes.iter().any(|&take| take <= n && !wins[n - take]);
    }
    wins.iter().filter(|&&wins| wins).count()
}

fn subtraction_by_hash(takes: &[usize]) -> bool {
    fn wins(takes: &[usize], n: usize, memo: &mut HashMap<usize, bool>) -> bool {
        if let Some(&known) = memo.get(&n) {
            return known;
        }
        let found = takes.iter().any(|&take| take <= n && !wins(takes, n - take, memo));
        *memo.entry(n).or_insert(found)
    }
    wins(takes, HEAPS, &mut HashMap::new())
}

fn take_rules(takes: &[usize]) -> impl Fn(usize, &mut Moves<usize>) + '_ {
    |n, moves| moves.extend(takes.iter().filter_map(|&take| n.checked_sub(take)))
}

fn subtraction(takes: &[usize]) -> usize {
    let mut game = Winner::new(take_rules(takes)).numbered(HEAPS, |n| n);
    (0..HEAPS).filter(|&n| game.first_wins(n)).count()
}

pub fn races() {
    let mut rng = fastrand::Rng::with_seed(1);
    // Few values make many pairs, and many make few.
    let deals =
        Vec::from_iter((0..40).map(|deal| {
            Vec::from_iter((0..18).map(|_| (rng.u32(..=deal / 4), rng.u32(..=deal / 4))))
        }));
    let game = "ABC354 E, 40 deals of 18 cards";
    let by_hash = |deals: &_| each(deals, cards_by_hash);
    race(["`Winner`", game, HASH], &deals[..], by_hash, |deals| {
        each(deals, |cards| Winner::new(card_rules::<false>(cards)).first_wins((1 << 18) - 1))
    });
    let by_array = |deals: &_| each(deals, cards_by_array);
    race(["`Winner`", game, ARRAY], &deals[..], by_array, |deals| {
        each(deals, cards_numbered::<false>)
    });
    let game = "The same, with `enough`";
    race(["`Winner`", game, ARRAY], &deals[..], by_array, |deals| {
        each(deals, cards_numbered::<true>)
    });
    let (game, bar) = ("Chomp on 8 × 10, as a `Vec`", &[10; 8][..]);
    race(["`Winner`", game, HASH], bar, chomp_by_hash, |bar| {
        Winner::new(chomp).first_wins(bar.to_vec())
    });
    let takes = Vec::from_iter((0..100).map(|_| rng.usize(1..1000)));
    let game = "100 takes by `extend`, 2 × 10^5 stones";
    race(["`Winner`", game, HASH], &takes[..], subtraction_by_hash, |takes| {
        Winner::new(take_rules(takes)).first_wins(HEAPS)
    });
    race(["`Winner`", game, LOOP], &takes[..], subtraction_by_loop, subtraction);
}
