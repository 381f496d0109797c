//! Every solver on games that are deep and wide, with the moves in a fresh order at every asking.

use crate::oracle::seeded;
use common::games::every_sg::EverySg;
use common::games::rules::{self, Dyadic, Moves, Outcome, Player, Score, Value, Winner};
use fastrand::Rng;
use itertools::Itertools;

/// The first positions are a floor that makes the game wide, and the others a chain above it.
const FLOOR: usize = 1400;
const START: usize = FLOOR + 1100;

/// Each position's moves, which lead to smaller ones. On the chain there are over 1,000, and at most
/// two of them win.
fn deep_and_wide(rng: &mut Rng) -> Vec<Vec<usize>> {
    let (mut game, mut wins) = (Vec::new(), Vec::<bool>::new());
    for n in 0..=START {
        let mut moves = (0..n.min(FLOOR)).filter(|&next| wins[next]).collect_vec();
        if n < FLOOR {
            moves = moves.split_off(moves.len().saturating_sub(3));
            moves.extend((n % 8 > 0).then(|| 8 * rng.usize(..=n / 8)));
        } else {
            moves.push(n - 1);
            moves.extend((rng.u8(..4) == 0).then(|| rng.usize(..n)));
            assert!(moves.len() > 1000);
        }
        wins.push(moves.iter().any(|&next| !wins[next]));
        game.push(moves);
    }
    game
}

/// Rules that `say` each move of `game`, as from where to where, in a new order each time.
fn shuffled<'a>(
    game: &'a [Vec<usize>],
    rng: &mut Rng,
    say: impl Fn(usize, usize, &mut Moves<usize>) + 'a,
) -> impl FnMut(usize, &mut Moves<usize>) + 'a {
    let (mut rng, heeds_enough) = (rng.fork(), rng.bool());
    move |n, moves| {
        let mut order = game[n].clone();
        rng.shuffle(&mut order);
        for next in order {
            say(n, next, moves);
            if heeds_enough && moves.enough() {
                return;
            }
        }
    }
}

fn push(_: usize, next: usize, moves: &mut Moves<usize>) {
    moves.push(next);
}

/// The plain loop: each position's value from those before it.
fn table<V>(value: impl Fn(usize, &[V]) -> V) -> Vec<V> {
    let mut values = Vec::new();
    for n in 0..=START {
        values.push(value(n, &values));
    }
    values
}

fn mex(values: impl Iterator<Item = u64>) -> u64 {
    values.sorted().fold(0, |mex, value| mex + u64::from(value == mex))
}

#[test]
fn winners() {
    seeded(2, |rng| {
        let game = deep_and_wide(rng);
        let [normal, misere] = [false, true].map(|stuck_wins| {
            table(|n, wins: &[bool]| {
                game[n].is_empty() && stuck_wins || game[n].iter().any(|&next| !wins[next])
            })
        });
        assert_eq!(rules::first_wins(START, shuffled(&game, rng, push)), normal[START]);
        let mut hashed = Winner::new(shuffled(&game, rng, push));
        let mut array = Winner::new(shuffled(&game, rng, push)).numbered(START + 1, |n| n).misere();
        for n in (0..=START).rev() {
            assert_eq!((hashed.first_wins(n), array.first_wins(n)), (normal[n], misere[n]));
        }
        for n in START - 20..=START {
            assert_eq!(hashed.winning_move(n).map(|next| normal[next]), normal[n].then_some(false));
        }
    });
}

#[test]
fn winners_where_play_can_loop() {
    seeded(1, |rng| {
        // A pass makes a draw of a loss, and keeps a win.
        let (plain, passes) = (deep_and_wide(rng), |n: usize| n >= FLOOR && n % 7 == 0);
        let mut game = plain.clone();
        (0..=START).filter(|&n| passes(n)).for_each(|n| game[n].push(n));
        let signs = table(|n, signs: &[i8]| {
            let best = plain[n].iter().map(|&next| -signs[next]).max().unwrap_or(-1);
            best.max(if passes(n) { 0 } else { -1 })
        });
        assert!((-1..=1).all(|sign| signs[FLOOR..].contains(&sign)));
        let mut solver = Winner::new(shuffled(&game, rng, push));
        for n in (0..=START).rev() {
            let outcome = [Outcome::Loss, Outcome::Draw, Outcome::Win][(signs[n] + 1) as usize];
            assert_eq!(solver.outcome(n), outcome);
        }
    });
}

#[test]
fn scores() {
    seeded(1, |rng| {
        let game = deep_and_wide(rng);
        let gain = |n: usize, next: usize| ((n * 31 + next * 17) % 1009) as i64 - 300;
        let say = |n, next, moves: &mut Moves<usize>| moves.gain(next, gain(n, next));
        let leads = table(|n, leads: &[i64]| {
            game[n].iter().map(|&next| gain(n, next) - leads[next]).max().unwrap_or(0)
        });
        // What the player to move is sure of, and what the other is.
        let totals = table(|n, totals: &[(i64, i64)]| {
            let mover = game[n].iter().map(|&next| gain(n, next) + totals[next].1).max();
            let other = game[n].iter().map(|&next| totals[next].0).min();
            mover.zip(other).unwrap_or((0, 0))
        });
        assert_eq!(rules::total(START, shuffled(&game, rng, say)), totals[START].0);
        let mut solver = Score::new(shuffled(&game, rng, say));
        assert!((0..=START).rev().all(|n| solver.score(n) == leads[n]));
    });
}

#[test]
fn grundy_values_with_splits() {
    seeded(1, |rng| {
        let game = deep_and_wide(rng);
        let values = table(|n, values: &[u64]| {
            mex(game[n].iter().map(|&next| values[next] ^ values[(n - next) / 2]))
        });
        let say = |n, next, moves: &mut Moves<usize>| moves.split([next, (n - next) / 2]);
        let mut solver = rules::Grundy::new(shuffled(&game, rng, say));
        assert!((0..=START).rev().all(|n| solver.grundy(n) == values[n]));
        assert_eq!(rules::first_wins(START, shuffled(&game, rng, say)), values[START] > 0);
    });
}

#[test]
fn partisan_values() {
    seeded(1, |rng| {
        let game = deep_and_wide(rng);
        // If only Left moves, a position is worth its longest play. If both do, it is a Nim pile.
        let longest = table(|n, longest: &[i64]| {
            game[n].iter().map(|&next| longest[next] + 1).max().unwrap_or(0)
        });
        let nimbers = table(|n, nimbers: &[u64]| mex(game[n].iter().map(|&next| nimbers[next])));
        assert!(longest[START] > 1000);
        let left = |_, next, moves: &mut Moves<usize>| moves.only(Player::Left, next);
        let number = Value { number: Dyadic::from(longest[START]), nimber: 0 };
        assert_eq!(rules::partisan(START, shuffled(&game, rng, left)), number);
        let mut solver = rules::Partisan::new(shuffled(&game, rng, push));
        assert!((0..=START).rev().all(|n| u64::from(solver.value(n).nimber) == nimbers[n]));
    });
}

#[test]
fn steps_of_every_sg() {
    seeded(1, |rng| {
        let game = deep_and_wide(rng);
        let steps = table(|n, steps: &[u64]| {
            let after = game[n].iter().map(|&next| steps[next] + 1);
            after.clone().filter(|count| count % 2 == 1).max().or(after.min()).unwrap_or(0)
        });
        let mut solver = EverySg::new(shuffled(&game, rng, push));
        assert!((0..=START).rev().all(|n| solver.steps(n) == steps[n]));
    });
}
