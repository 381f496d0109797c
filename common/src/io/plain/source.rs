//! Lets proconio's `input!` read from the scanner.

use super::Scanner;
use proconio::source::Source;
use std::io::{BufReader, Read};

impl<R: Read> Source<BufReader<R>> for Scanner<R> {
    #[inline]
    fn next_token(&mut self) -> Option<&str> {
        while self.text.get(self.at).is_some_and(u8::is_ascii_whitespace) {
            self.at += 1;
        }
        let rest = &self.text[self.at..];
        let size = printable(rest);
        if size == 0 || !rest.get(size).is_some_and(u8::is_ascii_whitespace) {
            return self.any_token();
        }
        // To check a short token for UTF-8 costs more than to find it. A chunk is checked at once.
        if self.ascii.is_empty() {
            self.ascii =
                String::from_utf8(self.text.iter().map(|byte| byte & 127).collect()).ok()?;
        }
        self.at += size;
        self.ascii.get(self.at - size..self.at)
    }

    fn is_empty(&mut self) -> bool {
        self.is_over()
    }
}

impl<R: Read> Scanner<R> {
    #[cold]
    fn any_token(&mut self) -> Option<&str> {
        (!self.is_over()).then(|| self.token())
    }

    /// The text up to the end of the last token, which `catch` holds against proconio's panic.
    pub(in crate::io) fn passed(&self) -> &[u8] {
        &self.text[..self.at]
    }
}

/// How many bytes at the start of `text` are from `!` to 127, eight at a time; 0 near its end.
#[inline]
fn printable(text: &[u8]) -> usize {
    const EACH: u64 = u64::MAX / 255;
    for (index, word) in text.chunks_exact(8).enumerate() {
        let word = u64::from_le_bytes(word.try_into().unwrap());
        let others = (word.wrapping_sub(33 * EACH) | word) & (128 * EACH);
        if others != 0 {
            return 8 * index + others.trailing_zeros() as usize / 8;
        }
    }
    0
}
