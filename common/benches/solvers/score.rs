//! `Score` against minimax by hand.

use crate::race::{race, ARRAY, HASH, LOOP};
use common::games::rules::{Moves, Score};
use std::collections::HashMap;

const STONES: usize = 100_000;

fn stones_by_loop(takes: &[usize]) -> i64 {
    let mut lead = vec![0; STONES + 1];
    for n in 1..=STONES {
        let legal = takes.iter().filter(|&&take| take <= n);
        lead[n] = legal.map(|&take| take as i64 - lead[n - take]).max().unwrap_or(0);
    }
    lead[STONES]
}

fn stones(takes: &[usize]) -> i64 {
    let game = Score::new(|n: usize, moves| {
        for &take in takes {
            if take <= n {
                moves.gain(n - take, take);
            }
        }
    });
    let mut game = game.numbered(STONES + 1, |n| n);
    for n in 0..STONES {
        game.score(n);
    }
    game.score(STONES)
}

type Grid = [Vec<i8>];
type Cell = (usize, usize);

/// The better of the two steps, given the leads of later cells.
#[inline(always)]
fn better_step(grid: &Grid, (i, j): Cell, mut lead: impl FnMut(Cell) -> i64) -> i64 {
    let mut best = i64::MIN;
    if j + 1 < grid.len() {
        best = i64::from(grid[i][j + 1]) - lead((i, j + 1));
    }
    if i + 1 < grid.len() {
        best = best.max(i64::from(grid[i + 1][j]) - lead((i + 1, j)));
    }
    if best == i64::MIN {
        0
    } else {
        best
    }
}

fn grid_by_loop(grid: &Grid) -> i64 {
    let side = grid.len();
    let mut lead = vec![0; side * side];
    for i in (0..side).rev() {
        for j in (0..side).rev() {
            lead[i * side + j] = better_step(grid, (i, j), |(i, j)| lead[i * side + j]);
        }
    }
    lead[0]
}

fn grid_by_array(grid: &Grid) -> i64 {
    fn lead(grid: &Grid, (i, j): Cell, memo: &mut [i64]) -> i64 {
        let place = i * grid.len() + j;
        if memo[place] == i64::MIN {
            memo[place] = better_step(grid, (i, j), |next| lead(grid, next, memo));
        }
        memo[place]
    }
    lead(grid, (0, 0), &mut vec![i64::MIN; grid.len() * grid.len()])
}

fn grid_rules(grid: &Grid) -> impl Fn(Cell, &mut Moves<Cell>) + '_ {
    |(i, j), moves| {
        for (i, j) in [(i, j + 1), (i + 1, j)] {
            if i < grid.len() && j < grid.len() {
                moves.gain((i, j), grid[i][j]);
            }
        }
    }
}

fn grid_from_the_start(grid: &Grid) -> i64 {
    let side = grid.len();
    Score::new(grid_rules(grid)).numbered(side * side, |(i, j)| i * side + j).score((0, 0))
}

fn grid_in_order(grid: &Grid) -> i64 {
    let side = grid.len();
    let mut game = Score::new(grid_rules(grid)).numbered(side * side, |(i, j)| i * side + j);
    for i in (0..side).rev() {
        for j in (0..side).rev() {
            game.score((i, j));
        }
    }
    game.score((0, 0))
}

fn ends_by_hash(row: &[i64]) -> i64 {
    fn lead(row: &[i64], (i, j): Cell, memo: &mut HashMap<Cell, i64>) -> i64 {
        if i == j {
            return 0;
        } else if let Some(&known) = memo.get(&(i, j)) {
            return known;
        }
        let front = row[i] - lead(row, (i + 1, j), memo);
        let best = front.max(row[j - 1] - lead(row, (i, j - 1), memo));
        *memo.entry((i, j)).or_insert(best)
    }
    lead(row, (0, row.len()), &mut HashMap::new())
}

fn ends(row: &[i64]) -> impl Fn(Cell, &mut Moves<Cell>) + '_ {
    |(i, j), moves| {
        if i < j {
            moves.gain((i + 1, j), row[i]);
            moves.gain((i, j - 1), row[j - 1]);
        }
    }
}

pub fn races() {
    let mut rng = fastrand::Rng::with_seed(1);
    let row = Vec::from_iter((0..700).map(|_| rng.i64(-1000..1000)));
    let game = "Ends of a row of 700";
    race(["`Score`", game, HASH], &row[..], ends_by_hash, |row| {
        Score::new(ends(row)).score((0, row.len()))
    });
    let grid =
        Vec::from_iter((0..2000).map(|_| Vec::from_iter((0..2000).map(|_| rng.i8(0..2) * 2 - 1))));
    let game = "ABC201 D, 2000 × 2000";
    race(["`Score`", game, ARRAY], &grid[..], grid_by_array, grid_from_the_start);
    race(["`Score`", game, LOOP], &grid[..], grid_by_loop, grid_in_order);
    let takes = Vec::from_iter((1..100).map(|_| rng.usize(2..10_000)).chain([1]));
    race(["`Score`", "ABC270 D, 10^5 stones", LOOP], &takes[..], stones_by_loop, stones);
}
