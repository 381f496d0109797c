//! Line numbers. Breaks are counted a chunk at a time, and a token's line is found by counting back.

#[derive(Default)]
pub struct Lines {
    /// The breaks in all that was read.
    breaks: u64,
    /// The line of the last token that is no longer in memory, or 0.
    retired: u64,
}

impl Lines {
    /// Adds the breaks of `new`, which follows the byte `last`. Returns whether it has odd bytes,
    /// which it has not if its breaks are `known`.
    pub fn add(&mut self, last: u8, new: &[u8], known: Option<u64>) -> bool {
        let (breaks, odd) = known.map_or_else(|| survey(new), |breaks| (breaks, false));
        self.breaks += breaks - u64::from(last == b'\r' && new.starts_with(b"\n"));
        odd
    }

    /// The line on which `rest` starts, which is the text from inside a token on.
    pub fn before(&self, rest: &[u8]) -> u64 {
        1 + self.breaks - survey(rest).0
    }

    /// The line of the last token before `at`.
    pub fn of_last_token(&self, text: &[u8], at: usize) -> u64 {
        let last = text[..at].iter().rposition(|byte| !byte.is_ascii_whitespace());
        last.map_or(self.retired.max(1), |last| self.before(&text[last..]))
    }

    /// Notes that the text before `at` is about to go.
    pub fn retire(&mut self, text: &[u8], at: usize) {
        self.retired = self.of_last_token(text, at);
    }
}

/// The breaks (CR, LF or CRLF) in `text`; and whether it has an odd byte: one that is not ASCII, a
/// NUL, a vertical tab or a Ctrl-Z.
///
/// Counting in a byte, with no branch, is the shape that compiles to vector instructions.
fn survey(text: &[u8]) -> (u64, bool) {
    let is_odd = |byte| (byte as i8 <= 0) | (byte == 11) | (byte == 26);
    let [first, rest @ ..] = text else { return (0, false) };
    let (mut breaks, mut odd) = (u64::from(b"\r\n".contains(first)), is_odd(*first));
    for (lasts, bytes) in text.chunks(128).zip(rest.chunks(128)) {
        let mut count = 0u8;
        for (&last, &byte) in lasts.iter().zip(bytes) {
            count += u8::from((byte == b'\r') | (byte == b'\n') & (last != b'\r'));
            odd |= is_odd(byte);
        }
        breaks += u64::from(count);
    }
    (breaks, odd)
}
