//! Where a solver keeps the values of its positions.

use super::hash::QuickHash;
use std::{collections::HashMap, hash::Hash};

/// What is known about a position.
#[derive(Clone, Copy)]
pub enum Slot<V> {
    /// Nothing.
    New,
    /// It waits for the values of its moves.
    Open,
    /// Its value.
    Known(V),
}

/// [`Hashed`] or [`Numbered`].
pub trait Memo<P, V> {
    /// What is known about `position`.
    fn slot(&self, position: &P) -> Slot<V>;
    /// Replaces that.
    fn store(&mut self, position: P, slot: Slot<V>);
    /// Forgets every position.
    fn reset(&mut self);
}

/// A hash table, which is a solver's default.
pub type Hashed<P, V> = HashMap<P, Slot<V>, QuickHash>;

impl<P: Eq + Hash, V: Copy> Memo<P, V> for Hashed<P, V> {
    fn slot(&self, position: &P) -> Slot<V> {
        self.get(position).copied().unwrap_or(Slot::New)
    }

    fn store(&mut self, position: P, slot: Slot<V>) {
        self.insert(position, slot);
    }

    fn reset(&mut self) {
        self.clear();
    }
}

/// An array, as a solver's `numbered` method asks for.
pub struct Numbered<N, V> {
    number: N,
    states: Vec<Slot<()>>,
    /// Apart from the states, so that it has no padding and starts as zeros, which take no memory.
    values: Vec<V>,
}

impl<N, V: Copy + Default> Numbered<N, V> {
    pub(crate) fn new(count: impl TryInto<usize>, number: N) -> Self {
        let count = as_usize(count);
        Self { number, states: vec![Slot::New; count], values: vec![V::default(); count] }
    }

    fn place(&self, number: impl TryInto<usize>) -> usize {
        let (place, count) = (as_usize(number), self.states.len());
        assert!(place < count, "a position has the number {place}, but all must be below {count}");
        place
    }
}

fn as_usize(number: impl TryInto<usize>) -> usize {
    number.try_into().unwrap_or_else(|_| panic!("the numbers of `numbered` must fit usize"))
}

impl<P: Clone, V: Copy + Default, N: Fn(P) -> I, I: TryInto<usize>> Memo<P, V> for Numbered<N, V> {
    fn slot(&self, position: &P) -> Slot<V> {
        let place = self.place((self.number)(position.clone()));
        match self.states[place] {
            Slot::New => Slot::New,
            Slot::Open => Slot::Open,
            Slot::Known(()) => Slot::Known(self.values[place]),
        }
    }

    fn store(&mut self, position: P, slot: Slot<V>) {
        let place = self.place((self.number)(position));
        self.states[place] = match slot {
            Slot::New => Slot::New,
            Slot::Open => Slot::Open,
            Slot::Known(value) => {
                self.values[place] = value;
                Slot::Known(())
            }
        };
    }

    fn reset(&mut self) {
        self.states.fill(Slot::New);
    }
}
