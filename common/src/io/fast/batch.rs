//! What is known about the tokens of one chunk, and which of them comes next.

#[cfg(target_arch = "x86_64")]
use super::avx2;

/// Twice as many as a chunk can have tokens. An index modulo half of it, plus a little, needs no
/// bounds check.
const ROOM: usize = 1 << 16;

/// The tokens of the scanner's text. The scanner clears it before any change to those tokens.
pub struct Batch {
    /// Where each token ends in the text.
    ends: Box<[u32; ROOM]>,
    /// From `next` to `decoded`, each token's value as [`State::convert`] takes it.
    values: Box<[u64; ROOM]>,
    pub state: State,
    /// Whether to leave the instructions alone.
    pub off: bool,
}

#[derive(Default)]
pub struct State {
    pub next: usize,
    pub len: usize,
    /// `len` if the text is `clean` and a token has been passed, else 0.
    words: usize,
    /// 0 until an integer is asked for, and then `len`.
    decoded: usize,
    /// Where the indexed text starts.
    from: usize,
    /// Whether it has only printable ASCII and spaces.
    clean: bool,
    /// Whether it has only digits and spaces.
    plain: bool,
    /// What a token with no value is decoded as. If the text has a minus sign, values are `i64`s
    /// and this is the least; else they are `u64`s and this is the greatest.
    none: u64,
    /// Whether every decoded token is an integer from 0 to below 2^63.
    pub natural: bool,
}

impl State {
    /// The integer that a decoded value stands for. One comparison refuses both `none` and a top
    /// bit that means something else to `T` than it did in the text.
    #[inline(always)]
    pub fn convert<T: TryFrom<i128>>(&self, value: u64) -> Option<T> {
        if T::try_from(-1).is_ok() {
            T::try_from((value as i64).into()).ok().filter(|_| value as i64 > self.none as i64)
        } else {
            T::try_from(value.into()).ok().filter(|_| value < self.none)
        }
    }
}

impl Batch {
    /// Fresh zeroed memory costs nothing until it is touched.
    pub fn new() -> Self {
        let (ends, values) = (vec![0; ROOM].try_into().unwrap(), vec![0; ROOM].try_into().unwrap());
        Self { ends, values, state: State::default(), off: false }
    }

    /// Finds the tokens that end in `text[from..]`, which is under 64 KiB. The scanner finishes one
    /// that starts earlier. Gives the number of line breaks, if all is printable ASCII and spaces.
    pub fn index(&mut self, text: &[u8], from: usize) -> Option<u64> {
        #[cfg(target_arch = "x86_64")]
        if !self.off && text.len() < 1 << 31 && avx2::present() {
            // SAFETY: the instructions are present.
            let avx2::Index { len, breaks, clean, plain } =
                unsafe { avx2::index(text, from, &mut self.ends) };
            self.state = State { len, clean, from, plain, ..State::default() };
            return clean.then_some(breaks);
        }
        None
    }

    /// Passes the tokens that end at or before `at`.
    #[inline]
    pub fn pass(&mut self, at: usize) {
        while self.state.next < self.state.len && self.ends[self.state.next] as usize <= at {
            self.state.next += 1;
        }
        if self.state.clean && self.state.next > 0 {
            self.state.words = self.state.len;
        }
    }

    /// Decodes the tokens after `at`, unless that is done. So text that no one reads an integer
    /// from is never decoded.
    #[inline]
    pub fn decode(&mut self, text: &[u8], at: usize) {
        self.pass(at);
        let State { next, len, from, plain, decoded, .. } = self.state;
        // The decoder looks back 24 bytes from a token's end.
        #[cfg(target_arch = "x86_64")]
        if decoded == 0 && next < len && at >= from + 24 {
            // Whole fours.
            let (last, end) = (self.ends[len - 1], next + (len - next).next_multiple_of(4));
            self.ends[len..end].fill(last);
            let decode = if plain { avx2::decode::<true> } else { avx2::decode::<false> };
            let (ends, values) = (&self.ends[next..end], &mut self.values[next..]);
            // SAFETY: there are tokens, so the instructions are present.
            let signed = !plain && unsafe { avx2::has_minus(&text[from..]) };
            let none = if signed { 1 << 63 } else { u64::MAX };
            // SAFETY: also, the ends are past `at`, and `index` found them in this text.
            let natural = unsafe { decode(text, ends, values, none) };
            self.state = State { natural, none, decoded: len, ..self.state };
        }
    }

    /// Where the last token that was passed ends, or 0.
    #[inline(always)]
    pub fn end(&self) -> usize {
        self.state.next.checked_sub(1).map_or(0, |last| self.ends[last % ROOM] as usize)
    }

    /// The next token, if it is known to be text and has only one space before it.
    ///
    /// It has no bounds checks, so that it is small enough to be inlined into proconio.
    ///
    /// # Safety
    /// `text` must be what was indexed.
    #[inline(always)]
    pub unsafe fn word<'a>(&self, text: &'a [u8]) -> Option<&'a str> {
        if self.state.next >= self.state.words {
            return None;
        }
        // SAFETY: `words` is set only once a token is passed. Two ends in a row lie in the text,
        // at least two bytes apart, and what is between them was found to be ASCII.
        unsafe {
            let [start, end] = [1, 0].map(|back| *self.ends.get_unchecked(self.state.next - back));
            let word = text.get_unchecked(start as usize + 1..end as usize);
            (*word.get_unchecked(0) > b' ').then(|| std::str::from_utf8_unchecked(word))
        }
    }

    /// Takes the next `N` values, if they are decoded and fit.
    #[inline(always)]
    pub fn take<T: TryFrom<i128> + Copy, const N: usize>(&mut self) -> Option<[T; N]> {
        let next = self.state.next % (ROOM / 2);
        if self.state.next + N > self.state.decoded {
            return None;
        }
        let mut row = [self.state.convert(self.values[next])?; N];
        for (index, value) in row.iter_mut().enumerate() {
            *value = self.state.convert(self.values[next + index])?;
        }
        self.state.next += N;
        Some(row)
    }

    /// The values from here on that are decoded.
    #[inline]
    pub fn ready(&self) -> &[u64] {
        self.values.get(self.state.next..self.state.decoded).unwrap_or_default()
    }

    /// The next token after any number of spaces, if it is known to be text.
    ///
    /// # Safety
    /// `text` must be what was indexed.
    pub unsafe fn spaced_word<'a>(&self, text: &'a [u8]) -> Option<&'a str> {
        let end = *self.ends[..self.state.words].get(self.state.next)? as usize;
        let start = (self.end()..end).find(|&at| text[at] > b' ')?;
        // SAFETY: the text between two ends was found to be ASCII.
        Some(unsafe { std::str::from_utf8_unchecked(&text[start..end]) })
    }
}
