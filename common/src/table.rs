//! Prints the table of a game of your own, as the rows that `cargo judge guess` reads.

use crate::games::rules::{Grundy, Moves, Outcome, Winner};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::{fmt::Display, hash::Hash};

/// A position that can start a row: an integer, two or three of them, or a `Vec` of piles.
pub trait Columns: Clone {
    /// Its numbers, with a space between.
    fn columns(&self) -> String;
}

macro_rules! one_column {
    ($($integer:ty)*) => {$(
        impl Columns for $integer {
            fn columns(&self) -> String {
                self.to_string()
            }
        }
    )*};
}
one_column!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl<A: Columns, B: Columns> Columns for (A, B) {
    fn columns(&self) -> String {
        format!("{} {}", self.0.columns(), self.1.columns())
    }
}

impl<A: Columns, B: Columns, C: Columns> Columns for (A, B, C) {
    fn columns(&self) -> String {
        format!("{} {} {}", self.0.columns(), self.1.columns(), self.2.columns())
    }
}

impl<A: Columns, const N: usize> Columns for [A; N] {
    fn columns(&self) -> String {
        self.iter().map(A::columns).collect::<Vec<_>>().join(" ")
    }
}

impl<A: Columns> Columns for Vec<A> {
    fn columns(&self) -> String {
        format!("[{}]", self.iter().map(A::columns).collect::<Vec<_>>().join(", "))
    }
}

/// Every pair of one from `a` and one from `b`: the positions of a game with two piles.
pub fn pairs<A: Clone, B>(
    a: impl IntoIterator<Item = A>,
    b: impl IntoIterator<Item = B> + Clone,
) -> impl Iterator<Item = (A, B)> {
    a.into_iter().flat_map(move |a| b.clone().into_iter().map(move |b| (a.clone(), b)))
}

/// Every list with one of the `lengths` and each pile from `piles`, such as `lists(1..=4, 1..=6)`.
pub fn lists<P: Clone>(
    lengths: impl IntoIterator<Item = usize>,
    piles: impl IntoIterator<Item = P> + Clone,
) -> impl Iterator<Item = Vec<P>> {
    lengths.into_iter().flat_map(move |length| {
        (0..length).fold(vec![Vec::new()], |shorter, _| {
            pairs(shorter, piles.clone()).map(|(list, pile)| [list, vec![pile]].concat()).collect()
        })
    })
}

/// Prints each position with its Grundy value. Panics as [`Grundy`] does.
pub fn grundy<P: Columns + Eq + Hash>(
    positions: impl IntoIterator<Item = P>,
    rules: impl FnMut(P, &mut Moves<P>),
) {
    let mut solver = Grundy::new(rules);
    values(positions, |position| solver.grundy(position));
}

/// Prints each position with `First`, `Second` or `Draw`. Panics as [`Winner`] does.
///
/// ```
/// // Rows such as `[2, 1] First`, where a move takes away the last pile, or a stone from it.
/// common::table::winners(common::table::lists(1..=3, 1..=4), |mut piles: Vec<u32>, moves| {
///     let Some(last) = piles.pop() else { return };
///     moves.extend([piles.clone(), [piles, Vec::from_iter((1..last).last())].concat()]);
/// });
/// ```
pub fn winners<P: Columns + Eq + Hash>(
    positions: impl IntoIterator<Item = P>,
    rules: impl FnMut(P, &mut Moves<P>),
) {
    let mut solver = Winner::new(rules);
    values(positions, |position| match solver.outcome(position) {
        Outcome::Win => "First",
        Outcome::Loss => "Second",
        Outcome::Draw => "Draw",
    });
}

/// Prints each position with any value: a score, or the winner of a game whose positions hold more
/// than the row's numbers. A closed pipe ends the table; any other failed write panics.
pub fn values<P: Columns, V: Display>(
    positions: impl IntoIterator<Item = P>,
    mut value: impl FnMut(P) -> V,
) {
    let mut out = BufWriter::new(io::stdout());
    let row = |position: P| writeln!(out, "{} {}", position.columns(), value(position));
    match positions.into_iter().try_for_each(row).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            panic!("cannot write the table: {error}")
        }
        _ => {}
    }
}
