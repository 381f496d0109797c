//! The positions that a table speaks for: a table of increasing lists says nothing of others.

use crate::formula::numbers::{gcd, Int};
use crate::position::{Entry, Shape};
use itertools::Itertools;
use std::collections::HashMap;

/// The least of some numbers, and the greatest step by which all differ, which is 0 for one number.
type Axis = (Int, Int);

/// Whether the first of two numbers is ever less than, equal to and greater than the second.
type Sides = [bool; 3];

pub struct Scope {
    pub shape: Shape,
    lengths: Axis,
    longest: Int,
    /// For each number, or one for all piles of a list.
    axes: Vec<Axis>,
    largest: Int,
    /// For each two numbers, or one for all pairs of a list.
    sides: Vec<Sides>,
    /// `None` if no two rows differ only in their order.
    pub order_matters: Option<bool>,
}

fn axis(numbers: impl Iterator<Item = Int> + Clone) -> Axis {
    let start = numbers.clone().min().unwrap_or(0);
    (start, numbers.fold(0, |step, x| if step == 1 { 1 } else { gcd(x - start, step) }))
}

fn is_on((start, step): Axis, x: Int) -> bool {
    x == start || x > start && step > 0 && (x - start) % step == 0
}

/// For each two numbers of a position: which of a scope's `sides` they count for, and their side.
fn comparisons(shape: Shape, at: &[Int]) -> impl Iterator<Item = (usize, usize)> + '_ {
    let pairs = at.iter().tuple_combinations().enumerate();
    pairs.map(move |(pair, (x, y))| {
        (if shape == Shape::List { 0 } else { pair }, (x.cmp(y) as isize + 1) as usize)
    })
}

/// Whether two rows with the same numbers have different values, if any two have the same.
pub fn order_matters(rows: &[Entry]) -> Option<bool> {
    let (mut values, mut matters) = (HashMap::new(), None);
    for row in rows.iter().filter(|row| row.at.len() > 1).take(50_000) {
        match values.insert(row.at.iter().sorted().collect_vec(), row.value) {
            Some(other) if other != row.value => return Some(true),
            Some(_) => matters = Some(false),
            None => {}
        }
    }
    matters
}

impl Scope {
    pub fn of(shape: Shape, rows: &[Entry]) -> Self {
        let lengths = rows.iter().map(|row| row.at.len() as Int);
        let (axes, pairs) = match shape {
            Shape::List => (vec![axis(rows.iter().flat_map(|row| row.at.iter().copied()))], 1),
            Shape::Numbers(count) => {
                let axes = (0..count).map(|place| axis(rows.iter().map(move |row| row.at[place])));
                (axes.collect(), count * (count - 1) / 2)
            }
        };
        let mut sides = vec![[false; 3]; pairs];
        for (pair, side) in rows.iter().flat_map(|row| comparisons(shape, &row.at)) {
            sides[pair][side] = true;
        }
        Self {
            shape,
            lengths: axis(lengths.clone()),
            longest: lengths.max().unwrap_or(0),
            axes,
            largest: rows.last().map_or(0, Entry::size),
            sides,
            order_matters: order_matters(rows),
        }
    }

    fn contains(&self, at: &[Int]) -> bool {
        is_on(self.lengths, at.len() as Int)
            && at.iter().zip(self.axes.iter().cycle()).all(|(&x, &axis)| is_on(axis, x))
            && comparisons(self.shape, at).all(|(pair, side)| self.sides[pair][side])
    }

    /// Positions in scope that are longer or larger than the table's, of all densities.
    pub fn probes(&self, count: usize) -> Vec<Box<[Int]>> {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut draw = |(start, step): Axis, end: Int| {
            start + step * rng.i128(0..=(end - start).max(0) / step.max(1))
        };
        let drawn = (0..100 * count).flat_map(|turn| {
            let longest = if turn % 3 == 0 { 3 } else { 2 * self.longest + 2 };
            let length = draw(self.lengths, longest) as usize;
            let spread = [1, 2, 4, 10, self.largest, 4 * self.largest][turn / 3 % 6];
            let axes = self.axes.iter().cycle().take(length);
            let at = axes.map(|&axis| draw(axis, axis.0 + spread * axis.1.max(1))).collect_vec();
            let ascending = at.iter().copied().sorted().collect_vec();
            let descending = ascending.iter().copied().rev().collect_vec();
            [at, ascending, descending].into_iter().find(|at| self.contains(at))
        });
        drawn.unique().take(count).map(Vec::into).collect()
    }

    /// What completes "For", with numbers up to 10 to the `exponent`.
    pub fn describe(&self, exponent: u32) -> String {
        let range = |name: &str, (start, step): Axis, exponent: u32| match step {
            0 => format!("{name} = {start}"),
            1 => format!("{start} <= {name} <= 10^{exponent}"),
            _ => format!(
                "{start} <= {name} <= 10^{exponent} with {name} mod {step} = {}",
                start % step
            ),
        };
        let sign = |sides: &Sides| match sides {
            [true, true, true] | [false, false, false] => None,
            [true, true, false] => Some("<="),
            [true, false, false] => Some("<"),
            [false, true, true] => Some(">="),
            [false, false, true] => Some(">"),
            [true, false, true] => Some("!="),
            [false, true, false] => Some("="),
        };
        let names = self.shape.names();
        let (mut ranges, mut pairs) =
            (Vec::new(), names.iter().copied().tuple_combinations().collect_vec());
        ranges
            .extend(names.iter().zip(&self.axes).map(|(name, &axis)| range(name, axis, exponent)));
        if self.shape == Shape::List {
            ranges = vec![
                range("pile", self.axes[0], exponent),
                range("len", self.lengths, LONGEST_EXPONENT),
            ];
            pairs = vec![("each pile", "every later one")];
        }
        let orders = pairs.iter().zip(&self.sides);
        let orders = orders
            .filter_map(|((x, y), sides)| Some(format!("{x} {} {y}", sign(sides)?)))
            .join(" and ");
        ranges.join(" and ") + if orders.is_empty() { "" } else { ", where " } + &orders
    }
}

/// A formula takes lists of up to 10 to this power piles.
pub const LONGEST_EXPONENT: u32 = 6;
