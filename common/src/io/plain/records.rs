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
        iter::from_fn(|| (!self.is_over()).then(|| array::from_fn(|_| self.integer())))
    }

    /// Every remaining integer, one by one. Input that ends inside a group of `size` is bad.
    pub fn in_groups_of<'a, T: FromStr + TryFrom<i128> + 'a>(
        &'a mut self,
        size: u64,
    ) -> impl Iterator<Item = T> + 'a {
        assert!(size > 0, "a group has at least one integer");
        (0..).map_while(move |count| (count % size > 0 || !self.is_over()).then(|| self.integer()))
    }

    /// Whether only spaces are left. They stay unread, for the sake of `whole_line`.
    #[inline]
    pub(super) fn is_over(&mut self) -> bool {
        let mut ahead = 0;
        while let Some(byte) = self.peek(ahead) {
            ahead += match byte {
                b' ' | b'\t' | b'\n' | b'\r' | 0x0C | 0x1A => 1,
                0xEF if self.peek(ahead + 1) == Some(0xBB)
                    && self.peek(ahead + 2) == Some(0xBF) =>
                {
                    3
                }
                _ => return false,
            };
        }
        true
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
