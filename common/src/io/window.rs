//! The part of the input that is in memory: one chunk, and the token that the last chunk cut.
//!
//! ```text
//! | MARGIN spaces | whole tokens ... | an unfinished token | zeros to a whole block |
//!                                    ^ rest                ^ end
//! ```

use super::batch::{is_space, Batch, BLOCK};
use super::Error;
use std::io::{ErrorKind, Read};

/// The longest token, in bytes: 16 MiB.
pub const MAX_TOKEN: usize = 1 << 24;

/// The bytes asked for in one read.
const CHUNK: usize = 1 << 16;

/// How far the decoders look back from a token's end.
const MARGIN: usize = 24;

pub(super) struct Window<R> {
    reader: R,
    pub text: Vec<u8>,
    pub batch: Batch,
    rest: usize,
    end: usize,
    finished: bool,
    /// The line on which the window starts.
    line: u64,
    /// The line of the last token before the window.
    last_line: u64,
}

impl<R: Read> Window<R> {
    pub fn new(reader: R) -> Self {
        let mut text = vec![0; 2 * CHUNK];
        text[..MARGIN].fill(b' ');
        Self {
            reader,
            text,
            batch: Batch::default(),
            rest: MARGIN,
            end: MARGIN,
            finished: false,
            line: 1,
            last_line: 1,
        }
    }

    /// Drops the batch and reads until there is another; false at the end of the input.
    ///
    /// If an `integer` is wanted, a huge token is never held: it is either zeros or wrong.
    pub fn advance(&mut self, integer: bool) -> bool {
        let mut dropped = 0;
        loop {
            self.drop_batch();
            if self.finished {
                return false;
            }
            if integer && self.end > CHUNK / 2 {
                dropped += self.drop_leading_zeros();
                if self.end > CHUNK / 2 {
                    self.refuse("an integer");
                }
            }
            // The last bytes of the unfinished token are looked at again, for the decoders' sake.
            let from = MARGIN.max(self.end - MARGIN);
            self.read();

            self.scan(from);
            let first = if self.batch.len > 0 { self.token(0) } else { self.unfinished() };
            if dropped + first.len() > MAX_TOKEN {
                self.rest = MARGIN;
                self.refuse("a token of at most 16 MiB");
            }
            if self.batch.len > 0 {
                return true;
            }
        }
    }

    fn drop_batch(&mut self) {
        self.line += self.batch.breaks;
        if let Some(&end) = self.batch.ends[..self.batch.len].last() {
            self.last_line = self.line - self.breaks(end as usize, self.rest);
        }
        (self.batch.len, self.batch.decoded, self.batch.breaks) = (0, 0, 0);
        if self.rest > MARGIN {
            // One byte more is kept, in case it is the CR of a CRLF.
            self.text.copy_within(self.rest - 1..self.end, MARGIN - 1);
            (self.rest, self.end) = (MARGIN, MARGIN + self.end - self.rest);
        }
    }

    fn drop_leading_zeros(&mut self) -> usize {
        let start = MARGIN + usize::from(matches!(self.text[MARGIN], b'+' | b'-'));
        let digits = &self.text[start..self.end];
        let zeros = digits.iter().take_while(|&&byte| byte == b'0').count();
        let zeros = zeros.saturating_sub(1);
        self.text.copy_within(start + zeros..self.end, start);
        self.end -= zeros;
        zeros
    }

    fn read(&mut self) {
        let room = self.end + CHUNK + BLOCK;
        self.text.resize(room.max(self.text.len()), 0);
        self.end += loop {
            match self.reader.read(&mut self.text[self.end..][..CHUNK]) {
                Ok(0) => {
                    // A space ends the last token.
                    (self.finished, self.text[self.end]) = (true, b' ');
                    break 1;
                }
                Ok(len) => break len,
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => Error::Read(cause).raise(),
            }
        };
    }

    fn scan(&mut self, from: usize) {
        let padded = from + (self.end - from).next_multiple_of(BLOCK);
        self.text[self.end..padded].fill(b'0');
        self.batch.scan(&self.text[..padded], from);
        if !self.batch.plain && blank_odd_spaces(&mut self.text[from - 1..self.end]) {
            self.batch.scan(&self.text[..padded], from);
        }
        let last_space = self.text[from..self.end].iter().rposition(|&b| is_space(b));
        self.rest = last_space.map_or(MARGIN, |at| from + at + 1);
    }

    fn refuse(&self, expected: &str) -> ! {
        let mut found = self.unfinished();
        if let Err(cut) = std::str::from_utf8(found) {
            // A character that the chunk cut in two does not make the token binary.
            found = &found[..cut.error_len().map_or(cut.valid_up_to(), |_| found.len())];
        }
        Error::expected(self.line, expected, Some(found)).raise()
    }

    /// Where the batch's token number `index` lies in `text`.
    #[inline]
    pub fn span(&self, index: usize) -> (usize, usize) {
        let ends = &self.batch.ends;
        let mut start = index.checked_sub(1).map_or(MARGIN, |i| ends[i] as usize + 1);
        while is_space(self.text[start]) {
            start += 1;
        }
        (start, ends[index] as usize)
    }

    pub fn token(&self, index: usize) -> &[u8] {
        let (start, end) = self.span(index);
        &self.text[start..end]
    }

    fn unfinished(&self) -> &[u8] {
        &self.text[self.rest..self.end]
    }

    /// The line of the batch's token `index`; for `None`, of the last token before the batch.
    pub fn line(&self, index: Option<usize>) -> u64 {
        let within = |index: usize| self.line + self.breaks(MARGIN, self.span(index).1);
        index.map_or(self.last_line, within)
    }

    /// The line of what has been read from the batch's token `index` on, if anything has.
    pub fn unread_line(&self, index: usize) -> Option<u64> {
        if index < self.batch.len {
            return Some(self.line(Some(index)));
        }
        let data = self.unfinished().iter().any(u8::is_ascii_graphic);
        data.then_some(self.line + self.batch.breaks)
    }

    fn breaks(&self, from: usize, to: usize) -> u64 {
        let pairs = self.text[from - 1..to].windows(2);
        let breaks = pairs.filter(|pair| pair[1] == b'\r' || pair[1] == b'\n' && pair[0] != b'\r');
        breaks.count() as u64
    }
}

/// Turns Unicode's spaces, a BOM before a token and a Ctrl-Z after one into plain spaces, from
/// `text[1]` on. Returns whether there were any.
fn blank_odd_spaces(text: &mut [u8]) -> bool {
    if !text.iter().fold(false, |odd, &b| odd | (b > 0x7F) | (b == 0x1A)) {
        return false;
    }
    let mut changed = false;
    for at in 1..text.len() {
        let width = match text[at..] {
            [0xC2, 0x85 | 0xA0, ..] => 2,
            [0xE2, 0x80, 0x80..=0x8A | 0xA8 | 0xA9 | 0xAF, ..] | [0xE2, 0x81, 0x9F, ..] => 3,
            [0xE1, 0x9A, 0x80, ..] | [0xE3, 0x80, 0x80, ..] => 3,
            [0xEF, 0xBB, 0xBF, ..] if is_space(text[at - 1]) => 3,
            [0x1A, next, ..] if is_space(next) || next == 0x1A => 1,
            _ => continue,
        };
        text[at..at + width].fill(b' ');
        changed = true;
    }
    changed
}
