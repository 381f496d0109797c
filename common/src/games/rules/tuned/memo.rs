//! Where a solver keeps its values: a hash table, or an array if the positions are numbered.

use crate::games::hash::FastMap;
use std::hash::Hash;

/// Gives every position a place in the array, or gives no position one.
pub trait Numbering<P> {
    fn places(&self) -> usize;
    fn place(&self, position: &P) -> Option<usize>;
}

/// A solver's memo is a hash table. This is the default.
pub struct Hashed;

/// A solver's memo is an array, as its `numbered` method asks for.
pub struct Numbered<N>(usize, N);

impl<N> Numbered<N> {
    pub(crate) fn new(count: impl TryInto<usize>, number: N) -> Self {
        Self(index(count), number)
    }
}

fn index(number: impl TryInto<usize>) -> usize {
    number.try_into().unwrap_or_else(|_| panic!("the numbers of `numbered` must fit usize"))
}

impl<P> Numbering<P> for Hashed {
    fn places(&self) -> usize {
        0
    }

    fn place(&self, _: &P) -> Option<usize> {
        None
    }
}

impl<P: Clone, N: Fn(P) -> I, I: TryInto<usize>> Numbering<P> for Numbered<N> {
    fn places(&self) -> usize {
        self.0
    }

    fn place(&self, position: &P) -> Option<usize> {
        Some(index(self.1(position.clone())))
    }
}

pub struct Memo<P, V, N> {
    pub numbering: N,
    array: Vec<V>,
    table: FastMap<P, V>,
}

#[cold]
fn beyond(place: usize, places: usize) -> ! {
    panic!("a position has the number {place}, but `numbered` was told that all are below {places}")
}

impl<P: Clone + Eq + Hash, V: Copy, N: Numbering<P>> Memo<P, V, N> {
    pub fn new(numbering: N, absent: V) -> Self {
        Self { array: vec![absent; numbering.places()], table: FastMap::default(), numbering }
    }

    #[inline]
    pub fn get(&self, position: &P, absent: V) -> V {
        match self.numbering.place(position) {
            Some(place) => {
                *self.array.get(place).unwrap_or_else(|| beyond(place, self.array.len()))
            }
            None => self.table.get(position).copied().unwrap_or(absent),
        }
    }

    pub fn set(&mut self, position: P, value: V) {
        match self.numbering.place(&position) {
            Some(place) => self.array[place] = value,
            None => drop(self.table.insert(position, value)),
        }
    }
}
