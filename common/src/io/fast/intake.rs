//! Stands between the reader and the scanner, and sees every byte once.

use super::{lines::Lines, spaces::Spaces, Error, MAX_TOKEN};
use std::io::{ErrorKind, Read};

#[derive(Default)]
pub struct Intake {
    pub lines: Lines,
    pub spaces: Spaces,
    pub has_nul: bool,
    ended: bool,
    /// Bytes that were read, and are spaces or not depending on the next.
    held: Vec<u8>,
    /// The last byte that was handed on.
    pub last: Option<u8>,
    /// While the token is to be an integer, the leading zeros that it has lost.
    zeros: Option<usize>,
}

impl Intake {
    /// Says what the next token is wanted as.
    pub fn expect(&mut self, integer: bool) {
        self.zeros = integer.then_some(0);
    }

    /// A huge token that is to be an integer is never held: it is either zeros or wrong. Returns
    /// how many bytes the unfinished `token` can lose from its start.
    pub fn shorten(&mut self, token: &mut [u8]) -> usize {
        let Some(before) = self.zeros.filter(|_| token.len() > 1 << 15) else { return 0 };
        let sign = usize::from(matches!(token[0], b'+' | b'-'));
        let zeros = token[sign..].windows(2).take_while(|pair| pair == b"00").count();
        if token.len() - zeros > 1 << 15 {
            self.refuse("an integer", token);
        }
        (token[zeros], self.zeros) = (token[0], Some(before + zeros));
        zeros
    }

    /// Notes that the text before `at` is about to go.
    pub fn retire(&mut self, text: &[u8], at: usize) {
        self.lines.retire(text, at);
        self.spaces.retire(at);
    }

    /// Reads into `text[kept..]`, and cuts the text after what came, which is nothing at the end.
    ///
    /// `index` is shown the text, again if that changes. If it gives the number of line breaks in
    /// the new part, that part has no odd byte.
    pub fn read(
        &mut self,
        reader: &mut dyn Read,
        text: &mut Vec<u8>,
        kept: usize,
        mut index: impl FnMut(&[u8]) -> Option<u64>,
    ) {
        let (mut end, last) = (kept, self.last.unwrap_or(b' '));
        while end == kept && !self.ended {
            let from = kept + self.held.len();
            end = match reader.read(&mut text[from..]) {
                Ok(count) => from + count,
                Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
                Err(cause) => {
                    text.truncate(kept);
                    Error::Read(cause).raise()
                }
            };
            text[kept..from].copy_from_slice(&std::mem::take(&mut self.held));
            self.ended = end == from;
            let breaks = index(&text[..end]);
            let new = &mut text[kept..end];
            if self.lines.add(last, new, breaks) {
                self.has_nul |= new.contains(&0);
                let len = self.spaces.blank(last, new, kept, self.ended);
                (end, self.held) = (kept + len, new[len..].into());
                index(&text[..end]);
            }
        }
        text.truncate(end);
        self.last = text[kept..].last().copied().or(self.last);
        let token = text.get(..(MAX_TOKEN + 1).saturating_sub(self.zeros.unwrap_or(0)));
        if token.is_some_and(|token| !token.iter().any(u8::is_ascii_whitespace)) {
            self.refuse("a token of at most 16 MiB", text);
        }
    }

    /// `rest` is the text from the token at fault on.
    fn refuse(&self, expected: &str, rest: &[u8]) -> ! {
        let found = rest.split(u8::is_ascii_whitespace).next();
        Error::expected(self.lines.before(rest), expected, found).raise()
    }
}
