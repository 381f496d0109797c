//! The keys that rows speak for, and a sample of them far beyond their end.

use crate::formula::numbers::{Int, LARGEST};
use crate::rows::{self, Row};

/// A formula claims nothing outside this: a table of even piles says nothing of odd ones.
pub struct Domain {
    pub piles: usize,
    /// For each pile its least size, and the step between sizes, which is 0 if it has only one.
    pub axes: [(Int, Int); 2],
    /// Whether any row has a < b, a = b and a > b.
    pub sides: [bool; 3],
    /// The largest pile in the table.
    pub end: Int,
}

fn side(at: [Int; 2]) -> usize {
    (at[0].cmp(&at[1]) as isize + 1) as usize
}

impl Domain {
    pub fn of(rows: &[Row], piles: usize) -> Self {
        let mut sides = [piles == 1; 3];
        rows.iter().for_each(|row| sides[side(row.at)] = true);
        let axes = [0, 1].map(|pile| rows::start_and_step(rows, pile));
        Self { piles, axes, sides, end: rows.last().map_or(0, Row::size) }
    }

    /// The first size of `pile` that is at least `size`.
    fn round_up(&self, pile: usize, size: Int) -> Int {
        match self.axes[pile] {
            (start, step) if step == 0 || size <= start => start,
            (start, step) => size + (start - size).rem_euclid(step),
        }
    }

    /// Positions with piles up to `largest`: many just beyond the table, and round and odd ones
    /// of every magnitude.
    pub fn probes(&self, largest: Int) -> Vec<[Int; 2]> {
        let mut sizes: Vec<Int> = (0..4).chain([LARGEST, LARGEST - 1]).collect();
        let exponents = if self.piles == 1 { 1 } else { 5 };
        for base in [2, 3, 10] {
            let powers = std::iter::successors(Some(base), |power| Some(power * base));
            for power in powers.take_while(|&power| power < LARGEST).skip(1).step_by(exponents) {
                sizes.extend([power - 1, power]);
            }
        }
        let mut probes = Vec::new();
        if self.piles == 1 {
            let near = (0..200).chain(self.end..self.end + (3 * self.end).clamp(300, 3000));
            probes.extend(near.chain(sizes).map(|n| [n, 0]));
        } else {
            sizes.iter().for_each(|&a| probes.extend(sizes.iter().map(|&b| [a, b])));
            // Whole lines, as the losing positions may be one to a line.
            for line in [1, 2, 5, 11, 20, 33, 54, 71].map(|more| self.end + more) {
                let across = (0..(3 * line).min(400)).map(|x| x * (1 + line / 200));
                across.for_each(|x| probes.extend([[line, x], [x, line]]));
            }
        }
        for at in &mut probes {
            *at = [self.round_up(0, at[0]), self.round_up(1, at[1])];
        }
        probes.retain(|&at| self.sides[side(at)] && at[0].max(at[1]) <= largest);
        probes
    }

    /// The first position with no pile above `size` that `rows` lack.
    pub fn first_gap(&self, rows: &[Row], size: Int) -> Option<[Int; 2]> {
        let sizes = |pile: usize| {
            let (start, step) = self.axes[pile];
            let all = std::iter::successors(Some(start), move |x| (step > 0).then_some(x + step));
            all.take_while(move |&x| x <= size).take(rows.len() + 1)
        };
        let mut positions = sizes(0).flat_map(|a| sizes(1).map(move |b| [a, b]));
        positions.find(|&at| self.sides[side(at)] && rows::find(rows, at).is_none())
    }
}
