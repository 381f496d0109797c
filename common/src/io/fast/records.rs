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
    pub fn in_groups_of<'a, T: Integer + 'a>(
        &'a mut self,
        size: u64,
    ) -> impl Iterator<Item = T> + 'a {
        assert!(size > 0, "a group has at least one integer");
        (0..).map_while(move |count| (count % size > 0 || !self.is_over()).then(|| self.integer()))
    }

    /// The next non-negative integers, as one or more whole groups of `size`; `None` at the end.
    /// It waits for no more than one group. Half a group is an error.
    ///
    /// ```
    /// use itertools::Itertools;
    ///
    /// let (mut scanner, mut sums) = (common::io::Scanner::new("2 1\n8 4".as_bytes()), vec![]);
    /// while let Some(numbers) = scanner.next_groups_of(2) {
    ///     sums.extend(numbers.iter().tuples().map(|(a, b)| a + b));
    /// }
    /// assert_eq!(sums, [3, 12]);
    /// ```
    ///
    /// # Panics
    /// If `size` is 0.
    pub fn next_groups_of(&mut self, size: usize) -> Option<&[u64]> {
        assert!(size > 0, "a group has at least one integer");
        if let count @ 1.. = self.batch.count_naturals() / size * size {
            self.batch.state.next += count;
            return Some(self.batch.taken(count));
        }
        if self.is_over() {
            return None;
        }
        self.group = (0..size).map(|_| self.integer()).collect();
        Some(&self.group)
    }
}

/// Tells the compiler to keep its registers for the other branch.
#[cold]
fn rarely() {}
