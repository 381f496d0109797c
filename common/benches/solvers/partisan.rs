//! `Partisan` against the simplicity rule by hand, on the columns of ABC229 H.

use crate::race::{race, ARRAY, HASH};
use common::games::rules::{Dyadic, Moves, Partisan, Player};
use std::collections::HashMap;

const HEIGHT: usize = 10;
const ONE: i64 = 1 << 40;

/// A column is its white cells, and above those bits its black ones.
fn each_move(column: usize, mut visit: impl FnMut(Player, usize)) {
    let taken = column | column >> HEIGHT;
    for (owner, shift) in [(Player::Left, 0), (Player::Right, HEIGHT)] {
        for cell in 0..HEIGHT {
            let piece = 1 << (shift + cell);
            if column & piece != 0 {
                visit(!owner, column ^ piece);
                if cell > 0 && taken >> (cell - 1) & 1 == 0 {
                    visit(owner, column ^ piece ^ piece >> 1);
                }
            }
        }
    }
}

fn simplest(column: usize, mut value: impl FnMut(usize) -> i64) -> i64 {
    let (mut low, mut high) = (-1000 * ONE, 1000 * ONE);
    each_move(column, |player, next| match player {
        Player::Left => low = low.max(value(next)),
        Player::Right => high = high.min(value(next)),
    });
    if low < 0 && 0 < high {
        return 0;
    }
    let (sign, low, high) = if low >= 0 { (1, low, high) } else { (-1, -high, -low) };
    let mut above = (0..=40).rev().map(|bit| ((low >> bit) + 1) << bit);
    sign * above.find(|&number| number < high).expect("a number")
}

fn total(values: impl Iterator<Item = i64>) -> Dyadic {
    Dyadic::new(values.sum::<i64>().into(), ONE as u128)
}

fn by_hash(columns: &[usize]) -> Dyadic {
    fn value(column: usize, memo: &mut HashMap<usize, i64>) -> i64 {
        if let Some(&known) = memo.get(&column) {
            return known;
        }
        let number = simplest(column, |next| value(next, memo));
        *memo.entry(column).or_insert(number)
    }
    let mut memo = HashMap::new();
    total(columns.iter().map(|&column| value(column, &mut memo)))
}

/// A column's number in base 3, by a table for each colour's bits.
fn numbering() -> impl Fn(usize) -> usize {
    let mut ternary = vec![0; 1 << HEIGHT];
    (1..1 << HEIGHT).for_each(|bits| ternary[bits] = 3 * ternary[bits / 2] + bits % 2);
    move |column| ternary[column % (1 << HEIGHT)] + 2 * ternary[column >> HEIGHT]
}

const COLUMNS: usize = 3usize.pow(HEIGHT as u32);

fn by_array(columns: &[usize]) -> Dyadic {
    fn value(column: usize, number: &impl Fn(usize) -> usize, memo: &mut [i64]) -> i64 {
        let place = number(column);
        if memo[place] == i64::MIN {
            memo[place] = simplest(column, |next| value(next, number, memo));
        }
        memo[place]
    }
    let (number, mut memo) = (numbering(), vec![i64::MIN; COLUMNS]);
    total(columns.iter().map(|&column| value(column, &number, &mut memo)))
}

fn rules(column: usize, moves: &mut Moves<usize>) {
    each_move(column, |player, next| moves.only(player, next));
}

pub fn races() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut cell = |column, cell| column | [0usize, 1, 1 << HEIGHT][rng.usize(..3)] << cell;
    let columns = Vec::from_iter((0..2000).map(|_| (0..HEIGHT).fold(0, &mut cell)));
    let game = "ABC229 H, 2,000 columns of 10";
    race(["`Partisan`", game, HASH], &columns[..], by_hash, |columns| {
        Partisan::new(rules).sum(columns).number
    });
    race(["`Partisan`", game, ARRAY], &columns[..], by_array, |columns| {
        Partisan::new(rules).numbered(COLUMNS, numbering()).sum(columns).number
    });
}
