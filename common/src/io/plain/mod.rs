//! Splits the input into tokens, one chunk at a time.

pub mod entry;
mod lines;
pub mod records;
mod source;

use std::io::Read;
use std::str::{self, FromStr};

/// Splits any reader into tokens. Bad or missing input is a panic that names the token.
pub struct Scanner<R> {
    reader: R,
    /// At first one newline, as if a line 0 had just been read.
    text: Vec<u8>,
    /// Where the last token or line ends.
    at: usize,
    /// The line breaks that are no longer in `text`.
    breaks: usize,
    /// The text without its top bits, once `next_token` has needed it.
    ascii: String,
}

impl<R: Read> Scanner<R> {
    /// A scanner at the start of `reader`.
    pub fn new(reader: R) -> Self {
        Self { reader, text: vec![b'\n'], at: 0, breaks: 0, ascii: String::new() }
    }

    /// The next integer. The loop takes up to 19 digits, and leaves the rest and `-0` to `parse`.
    #[inline]
    pub fn integer<T: FromStr + TryFrom<i128>>(&mut self) -> T {
        while let Some(text) = self.text[self.at..].get(..20) {
            if text[0].is_ascii_whitespace() {
                self.at += 1;
                continue;
            }
            let minus = (T::try_from(-1).is_ok() && text[0] == b'-') as usize;
            let (mut size, mut value) = (minus, 0);
            for digit in text[minus..19].iter().map_while(|&byte| (byte as char).to_digit(10)) {
                value = 10 * value + digit as u64;
                size += 1;
            }
            match T::try_from([1, -1][minus] * value as i128) {
                Ok(number) if value >= minus as u64 && text[size].is_ascii_whitespace() => {
                    self.at += size;
                    return number;
                }
                _ => break,
            }
        }
        self.parse()
    }

    /// What `str::parse` makes of the next token.
    pub fn parse<T: FromStr>(&mut self) -> T {
        let token = self.token();
        token.parse().unwrap_or_else(|_| panic!("bad input: found {token:?}"))
    }

    /// Passes spaces, Ctrl-Z and a BOM, and takes the token after them.
    fn token(&mut self) -> &str {
        let mut size = 0;
        while self.peek(size).is_some_and(|byte| size == 0 || !byte.is_ascii_whitespace()) {
            size += 1;
            if let [b' ' | b'\t' | b'\n' | b'\r' | 0x0C | 0x1A] | b"\xEF\xBB\xBF" =
                &self.text[self.at..][..size]
            {
                self.at += size;
                size = 0;
            }
        }
        assert!(size > 0, "bad input: found the end of the input");
        self.at += size;
        let token = str::from_utf8(&self.text[self.at - size..self.at]);
        token.expect("bad input: not UTF-8").trim_end_matches('\x1a')
    }

    /// The byte that is `ahead` places on. Each byte before it must have been looked at.
    fn peek(&mut self, ahead: usize) -> Option<u8> {
        if self.at + ahead == self.text.len() {
            let mut chunk = vec![0; 65000];
            let size = self.reader.read(&mut chunk).expect("cannot read");
            self.breaks += self.text[..self.at].iter().filter(|&&byte| byte == b'\n').count();
            self.text.drain(..self.at);
            self.text.extend(&chunk[..size]);
            self.ascii.clear();
            self.at = 0;
        }
        self.text.get(self.at + ahead).copied()
    }
}
