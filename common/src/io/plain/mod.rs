//! Splits the input into tokens, one chunk at a time.

pub mod entry;
mod lines;
pub mod records;
mod source;
mod spell;

use std::any::type_name;
use std::io::Read;
use std::str::{self, FromStr};

/// Splits any reader into tokens. Bad or missing input is a panic that names the token.
pub struct Scanner<R> {
    reader: R,
    /// At first one newline, as if a line 0 had just been read.
    text: Vec<u8>,
    /// Where the last token or line ends.
    at: usize,
    line: u64,
    /// The text without its top bits, once `next_token` has needed it.
    ascii: String,
    /// What `next_groups_of` lends out.
    numbers: Vec<u64>,
}

impl<R: Read> Scanner<R> {
    /// A scanner at the start of `reader`.
    pub fn new(reader: R) -> Self {
        Self { reader, text: vec![b'\n'], at: 0, line: 0, ascii: String::new(), numbers: vec![] }
    }

    /// The next integer.
    #[inline]
    pub fn integer<T: FromStr + TryFrom<i128>>(&mut self) -> T {
        self.short_integer().unwrap_or_else(|| self.parse())
    }

    /// The quick way, for up to 19 digits. It leaves the rest, and `-0`, to `parse`.
    #[inline]
    fn short_integer<T: TryFrom<i128>>(&mut self) -> Option<T> {
        while self.text.get(self.at)?.is_ascii_whitespace() {
            self.line += u64::from(self.text[self.at] == b'\n');
            self.at += 1;
        }
        let minus = usize::from(self.text[self.at] == b'-' && T::try_from(-1).is_ok());
        let mut value = 0u64;
        for (size, &byte) in self.text[self.at + minus..].get(..20)?.iter().enumerate() {
            let digit = u64::from(byte).wrapping_sub(48);
            if digit < 10 {
                value = value.wrapping_mul(10).wrapping_add(digit);
            } else if byte.is_ascii_whitespace() && value >= minus as u64 {
                let value = T::try_from(value as i128 * (1 - 2 * minus as i128)).ok()?;
                self.at += minus + size;
                return Some(value);
            } else {
                break;
            }
        }
        None
    }

    /// What `str::parse` makes of the next token.
    pub fn parse<T: FromStr>(&mut self) -> T {
        let token = self.token().expect("bad input: found the end of the input");
        let kind = type_name::<T>();
        token.parse().unwrap_or_else(|_| panic!("bad input: expected {kind}, found {token:?}"))
    }

    fn token(&mut self) -> Option<&str> {
        self.next_start()?;
        let mut size = 1;
        while self.peek(size).is_some_and(|byte| !byte.is_ascii_whitespace()) {
            size += 1;
        }
        self.at += size;
        let token = str::from_utf8(&self.text[self.at - size..self.at]);
        Some(token.expect("bad input: not UTF-8").trim_end_matches('\x1a'))
    }

    /// Passes spaces, Ctrl-Z and a BOM, and gives the first byte of the next token.
    #[inline]
    fn next_start(&mut self) -> Option<u8> {
        loop {
            match self.peek(0)? {
                b'\n' => self.line += 1,
                b' ' | b'\t' | b'\r' | 0x0C | 0x1A => {}
                0xEF if self.peek(1) == Some(0xBB) && self.peek(2) == Some(0xBF) => self.at += 2,
                byte => return Some(byte),
            }
            self.at += 1;
        }
    }

    /// The byte that is `ahead` places on. Each byte before it must have been looked at.
    #[inline]
    fn peek(&mut self, ahead: usize) -> Option<u8> {
        if self.at + ahead >= self.text.len() {
            self.refill();
        }
        self.text.get(self.at + ahead).copied()
    }

    #[cold]
    fn refill(&mut self) {
        let mut chunk = [0; 65000];
        let size = self.reader.read(&mut chunk).expect("cannot read");
        self.text.drain(..self.at);
        self.text.extend(&chunk[..size]);
        self.ascii.clear();
        self.at = 0;
    }
}
