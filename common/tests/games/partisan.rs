//! The partisan solver against play itself: two games are equal if their difference is lost.

use crate::oracle::seeded;
use common::games::rules::Player::{self, Left, Right};
use common::games::rules::{self, Dyadic, Moves, Partisan, Value};
use itertools::{iproduct, Itertools};
use std::collections::HashMap;

/// Each position's moves for Left and for Right; a move is the positions that it leaves.
#[derive(Default)]
struct Games {
    moves: Vec<[Vec<Vec<usize>>; 2]>,
    wins: HashMap<(Vec<usize>, Player), bool>,
}

impl Games {
    fn add(&mut self, left: Vec<Vec<usize>>, right: Vec<Vec<usize>>) -> usize {
        self.moves.push([left, right]);
        self.moves.len() - 1
    }

    fn wins(&mut self, mut sum: Vec<usize>, player: Player) -> bool {
        sum.retain(|&game| self.moves[game].iter().any(|moves| !moves.is_empty()));
        sum.sort_unstable();
        if let Some(&wins) = self.wins.get(&(sum.clone(), player)) {
            return wins;
        }
        let wins = (0..sum.len()).any(|at| {
            let moves = self.moves[sum[at]][player as usize].clone();
            moves
                .iter()
                .any(|left| !self.wins([&sum[..at], &sum[at + 1..], left].concat(), !player))
        });
        self.wins.insert((sum, player), wins);
        wins
    }

    /// Minus the value, as games: a Nim pile, and powers of 1/2 for the number.
    fn opposite(&mut self, value: Value) -> Vec<usize> {
        let mut piles = Vec::new();
        for _ in 0..=value.nimber {
            piles.push(vec![self.add(piles.clone(), piles.clone())]);
        }
        let (numerator, denominator) = value.number.fraction();
        let (mut sum, mut other) = (piles.pop().unwrap(), vec![]);
        for halvings in 0..=denominator.ilog2() {
            let (left, right) =
                if numerator < 0 { (vec![vec![]], other) } else { (other, vec![vec![]]) };
            let power = self.add(left, right);
            let count = numerator.abs() >> (denominator.ilog2() - halvings);
            sum.extend((0..if halvings == 0 { count } else { count % 2 }).map(|_| power));
            other = vec![vec![power]];
        }
        sum
    }

    fn equals(&mut self, game: usize, value: Value) -> bool {
        let difference = [vec![game], self.opposite(value)].concat();
        !self.wins(difference.clone(), Left) && !self.wins(difference, Right)
    }
}

#[test]
fn values_moves_and_refusals_agree_with_play() {
    let (mut fractions, mut mixed, mut refused) = (0, 0, 0);
    seeded(150, |rng| {
        let (mut games, mut values) = (Games::default(), Vec::new());
        // A position that is refused is not built on, so a refusal is always about the newest.
        let mut good = vec![games.add(vec![], vec![])];
        for _ in 0..8 {
            let mut moves = || {
                let count = rng.usize(..3);
                let mut parts =
                    || (0..1 + rng.u8(..6) / 5).map(|_| good[rng.usize(..good.len())]).collect();
                (0..count).map(|_| parts()).collect_vec()
            };
            let (left, right) = (moves(), moves());
            let game = games.add(left.clone(), if rng.u8(..3) == 0 { left } else { right });
            let table = games.moves.clone();
            let mut solver = Partisan::new(|game: usize, moves| {
                for player in [Left, Right] {
                    for parts in &table[game][player as usize] {
                        match parts[..] {
                            [next] => moves.only(player, next),
                            _ => moves.only_split(player, parts.clone()),
                        }
                    }
                }
            });
            let Ok(value) = solver.try_value(game) else {
                // If it were a number plus a nimber, its number would be one that a move reaches.
                for (parts, nimber) in iproduct!(table[game].concat(), 0..4) {
                    assert!(!games.equals(game, Value { nimber, ..solver.sum(&parts) }));
                }
                refused += 1;
                continue;
            };
            assert!(games.equals(game, value), "{value} in {table:?}");
            let sum = [game, good[rng.usize(..good.len())]];
            for player in [Left, Right] {
                let wins = games.wins(sum.to_vec(), player);
                assert_eq!(solver.sum(sum).first_wins(player), wins);
                let all =
                    (0..2).flat_map(|at| iproduct!([at], table[sum[at]][player as usize].clone()));
                let (all, best) = (all.collect_vec(), solver.best_move(player, &sum));
                assert_eq!(best.as_ref().map(|m| all.contains(m)), all.first().map(|_| true));
                let after =
                    |(at, parts): &(usize, Vec<usize>)| [&[sum[1 - at]], &parts[..]].concat();
                let Some(best) = best.as_ref().map(after) else { continue };
                assert_eq!(!games.wins(best.clone(), !player), wins);
                for other in all.iter().map(after) {
                    let lead = solver.sum(other) + -solver.sum(&best);
                    assert!(lead.winner(player) != player || lead.winner(!player) != player);
                }
            }
            good.push(game);
            values.push(value);
        }
        fractions += values.iter().filter(|value| value.number.fraction().1 > 1).count();
        mixed += values.iter().filter(|v| v.number != Dyadic::ZERO && v.nimber > 0).count();
    });
    assert!(fractions > 10 && mixed > 10 && refused > 10, "{fractions} {mixed} {refused}");
}

/// A Hackenbush stalk of one blue edge under `n - 1` red ones.
fn stalk(n: u32, moves: &mut Moves<u32>) {
    (0..n).for_each(|left| moves.only(if left == 0 { Left } else { Right }, left));
}

#[test]
fn numbers_are_exact_to_the_stated_limit() {
    assert_eq!(rules::partisan(65, stalk).number, Dyadic::new(1, 1 << 64));
    assert_eq!(
        Partisan::new(stalk).numbered(67, |n| n as usize).try_value(66).unwrap_err().to_string(),
        "a position's number has a denominator above 2^64"
    );
    let doubling = rules::partisan(61, |n, moves| match n {
        0 => {}
        _ => moves.only_split(Right, [n - 1, n - 1]),
    });
    assert_eq!(doubling.number, Dyadic::from(1 - (1 << 61)));
    assert_eq!(rules::partisan(200, |n, moves| moves.extend(0..n)).to_string(), "*200");
}

#[test]
fn a_position_that_is_neither_says_why() {
    // Domineering on a board of 2 by 2, whose value is the switch ±1.
    let mut game = Partisan::new(|free: u8, moves| {
        for (player, domino) in [(Left, 0b0101), (Left, 0b1010), (Right, 0b0011), (Right, 0b1100)] {
            if free & domino == domino {
                moves.only(player, free ^ domino);
            }
        }
    });
    assert_eq!(
        game.try_value(0b1111).unwrap_err().to_string(),
        "a position is no number plus a nimber: both players gain by moving"
    );
    assert_eq!(game.value(0b0111).to_string(), "*1");
}
