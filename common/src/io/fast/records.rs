//! Integers to the end of the input, in records of a fixed size.

use super::scanner::Scanner;
use crate::io::Integer;
use std::{array, io::Read, iter};

impl<R: Read> Scanner<R> {
    /// Every remaining record of `N` integers. Input that ends inside a record is an error.
    ///
    /// ```
    /// let mut scanner = common::io::Scanner::new("2 1\n8 -4\n".as_bytes());
    /// let mut sums = Vec::new();
    /// for [a, b] in scanner.rows::<i64, 2>() {
    ///     sums.push(a + b);
    /// }
    /// assert_eq!(sums, [3, 4]);
    /// ```
    ///
    /// # Panics
    /// If `N` is 0.
    pub fn rows<T: Integer, const N: usize>(&mut self) -> impl Iterator<Item = [T; N]> + '_ {
        assert!(N > 0, "a row has at least one integer");
        iter::from_fn(move || {
            if let Some(row) = self.batch.take() {
                return Some(row);
            }
            rarely();
            (!self.is_over()).then(|| array::from_fn(|_| self.integer()))
        })
    }

    /// Every remaining integer, one by one. Input that ends inside a group of `size` is an error,
    /// which makes it safe to call itertools' `tuples()` on this.
    ///
    /// ```
    /// use itertools::Itertools;
    ///
    /// let mut scanner = common::io::Scanner::new("2 1\n8 4\n".as_bytes());
    /// let pairs: Vec<(u64, u64)> = scanner.in_groups_of(2).tuples().collect();
    /// assert_eq!(pairs, [(2, 1), (8, 4)]);
    /// ```
    ///
    /// # Panics
    /// If `size` is 0.
    pub fn in_groups_of<T: Integer>(&mut self, size: u64) -> impl Iterator<Item = T> + '_ {
        assert!(size > 0, "a group has at least one integer");
        (0..).map_while(move |count| match self.batch.take() {
            Some([value]) => Some(value),
            None => self.undecoded(count, size),
        })
    }

    /// The next integer, or `None` if the input ends after `count`, in whole groups of `size`.
    /// With this apart, the iterator is small enough to be inlined into `tuples()`.
    #[cold]
    #[inline(never)]
    fn undecoded<T: Integer>(&mut self, count: u64, size: u64) -> Option<T> {
        (count % size > 0 || !self.is_over()).then(|| self.integer())
    }
}

/// Tells the compiler to keep its registers for the other branch.
#[cold]
fn rarely() {}
