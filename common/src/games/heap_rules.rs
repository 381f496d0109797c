//! The moves of a game on heaps that shrink and may split.

/// What a move that takes a certain number may leave: an octal game's digit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rule {
    pub take: u64,
    /// Whether it may leave no heap, one heap and two heaps.
    pub leaves: [bool; 3],
}

/// A game's moves.
#[derive(Clone, Debug)]
pub(super) struct Rules {
    /// By ascending take.
    pub each: Vec<Rule>,
    /// Whether two heaps that a move leaves must differ.
    pub unequal: bool,
}

impl Rules {
    /// The largest that the smaller part of `rest` may be.
    pub fn last_split(&self, rest: u64) -> u64 {
        rest.saturating_sub(u64::from(self.unequal)) / 2
    }

    /// The moves from `n` that do not split it.
    pub fn whole_moves(&self, n: u64) -> impl Iterator<Item = Move> + '_ {
        let fitting = self.each.iter().take_while(move |rule| rule.take <= n);
        let legal = fitting.filter(move |rule| rule.leaves[usize::from(rule.take < n)]);
        legal.map(move |rule| Move { take: rule.take, left: (0, n - rule.take) })
    }

    /// The takes after which the heap is split.
    pub fn splitting_takes(&self) -> impl Iterator<Item = u64> + '_ {
        self.each.iter().filter(|rule| rule.leaves[2]).map(|rule| rule.take)
    }
}

/// A move on one heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// How many stones go.
    pub take: u64,
    /// The heaps that stay, the smaller first; 0 is no heap.
    pub left: (u64, u64),
}
