//! A position is a slice of numbers, whether it has one, two or three or is a list of piles.

use crate::formula::numbers::Int;
use itertools::Itertools;

/// What the positions of a table are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// From one to three.
    Numbers(usize),
    List,
}

/// A position and its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub at: Box<[Int]>,
    pub value: Int,
}

impl Shape {
    /// The names of the numbers.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Numbers(1) => &["n"],
            Self::Numbers(count) => &["a", "b", "c"][..count],
            Self::List => &[],
        }
    }

    /// A position as messages name it: `n = 7`, `(a, b) = (3, 5)` or `[3, 1, 2]`.
    pub fn spell(self, at: &[Int]) -> String {
        match self.names() {
            [] => format!("{at:?}"),
            [name] => format!("{name} = {}", at[0]),
            names => format!("({}) = ({})", names.join(", "), at.iter().join(", ")),
        }
    }
}

impl Entry {
    /// The largest number.
    pub fn size(&self) -> Int {
        self.at.iter().copied().max().unwrap_or(0)
    }
}
