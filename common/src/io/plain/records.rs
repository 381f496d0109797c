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

    /// The next non-negative integers, as one or more whole groups of `size`; `None` at the end.
    pub fn next_groups_of(&mut self, size: usize) -> Option<&[u64]> {
        assert!(size > 0, "a group has at least one integer");
        if self.is_over() {
            return None;
        }
        // Only the first group may wait or fail.
        self.numbers = (0..size).map(|_| self.integer()).collect();
        loop {
            let (mut rest, whole) = (&self.text[self.at..], self.numbers.len());
            for _ in 0..size {
                let Some(value) = natural(&mut rest) else { return Some(&self.numbers[..whole]) };
                self.numbers.push(value);
            }
            self.at = self.text.len() - rest.len();
        }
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

/// Takes a number of up to 19 digits from the start of `text`, unless that is near its end.
#[inline]
fn natural(text: &mut &[u8]) -> Option<u64> {
    while text.first()?.is_ascii_whitespace() {
        *text = &text[1..];
    }
    // Eight digits at once: they move to the top of a word, and are added up in pairs.
    let word = u64::from_le_bytes(text.get(..20)?[..8].try_into().ok()?) ^ 0x3030_3030_3030_3030;
    let others = (word | word.wrapping_add(0x7676_7676_7676_7676)) & 0x8080_8080_8080_8080;
    let mut size = others.trailing_zeros() as usize / 8;
    let mut value = word.checked_shl(64 - 8 * size as u32)?;
    value = (10 * value + (value >> 8)) & 0x00FF_00FF_00FF_00FF;
    value = (100 * value + (value >> 16)) & 0x0000_FFFF_0000_FFFF;
    value = (10_000 * value + (value >> 32)) & 0xFFFF_FFFF;
    while size < 19 && text[size].is_ascii_digit() {
        value = 10 * value + u64::from(text[size] - b'0');
        size += 1;
    }
    *text = &text[size..];
    text[0].is_ascii_whitespace().then_some(value)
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
