//! Integers to the end of the input, in records of a fixed size.

use super::scanner::Scanner;
use crate::io::Integer;
use std::{array, io::Read, iter, marker::PhantomData};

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
        Groups { scanner: self, size, count: 0, integer: PhantomData }
    }
}

/// The iterator of [`Scanner::in_groups_of`]. As a closure it is not inlined into `tuples()`.
struct Groups<'a, R, T> {
    scanner: &'a mut Scanner<R>,
    size: u64,
    count: u64,
    integer: PhantomData<T>,
}

impl<R: Read, T: Integer> Iterator for Groups<'_, R, T> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        let value = match self.scanner.batch.take() {
            Some([value]) => value,
            None => self.scanner.undecoded(self.count, self.size)?,
        };
        self.count += 1;
        Some(value)
    }
}

impl<R: Read> Scanner<R> {
    /// The next integer, or `None` if the input ends after `count`, in whole groups of `size`.
    #[cold]
    #[inline(never)]
    fn undecoded<T: Integer>(&mut self, count: u64, size: u64) -> Option<T> {
        (count % size > 0 || !self.is_over()).then(|| self.integer())
    }
}

/// Tells the compiler to keep its registers for the other branch.
#[cold]
fn rarely() {}
