//! Integers by count, or to the end of the input.

use super::Scanner;
use std::{array, io::Read, iter, marker::PhantomData, str::FromStr};

impl<R: Read> Scanner<R> {
    /// The next `count` integers, each read when the iterator gives it.
    pub fn integers<T>(&mut self, count: usize) -> Integers<'_, R, T> {
        Integers(self, count, PhantomData)
    }

    /// Every remaining record of `N` integers. Input that ends inside a record is bad.
    pub fn rows<T: FromStr + TryFrom<i128>, const N: usize>(
        &mut self,
    ) -> impl Iterator<Item = [T; N]> + '_ {
        assert!(N > 0, "a row has at least one integer");
        iter::from_fn(|| self.next_start().map(|_| array::from_fn(|_| self.integer())))
    }

    /// Every remaining integer, one by one. Input that ends inside a group of `size` is bad.
    pub fn in_groups_of<'a, T: FromStr + TryFrom<i128> + 'a>(
        &'a mut self,
        size: u64,
    ) -> impl Iterator<Item = T> + 'a {
        assert!(size > 0, "a group has at least one integer");
        (0..).map_while(move |count| {
            (count % size > 0 || self.next_start().is_some()).then(|| self.integer())
        })
    }

    /// The next non-negative integers, as one or more whole groups of `size`; `None` at the end.
    pub fn next_groups_of(&mut self, size: usize) -> Option<&[u64]> {
        assert!(size > 0, "a group has at least one integer");
        self.next_start()?;
        // Only the first group may wait or fail.
        self.numbers = (0..size).map(|_| self.integer()).collect();
        loop {
            let (at, line, len) = (self.at, self.line, self.numbers.len());
            for _ in 0..size {
                let Some(value) = self.short_integer() else {
                    (self.at, self.line) = (at, line);
                    return Some(&self.numbers[..len]);
                };
                self.numbers.push(value);
            }
        }
    }

    /// Does nothing: this scanner has no other path.
    pub fn use_portable_path(&mut self) {}
}

/// The iterator of [`Scanner::integers`].
pub struct Integers<'a, R, T>(&'a mut Scanner<R>, usize, PhantomData<T>);

impl<R: Read, T: FromStr + TryFrom<i128>> Iterator for Integers<'_, R, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.1 = self.1.checked_sub(1)?;
        Some(self.0.integer())
    }
}
