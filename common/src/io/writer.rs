//! Buffered output.

use super::Error;
use std::{cell::RefCell, fmt, io::Write};

const CAPACITY: usize = 1 << 16;

/// Buffers what is printed. Its methods take `&self`, so that the solution and the reader that
/// flushes before it waits can share it.
///
/// ```
/// let mut bytes = Vec::new();
/// let out = common::io::Writer::new(&mut bytes);
/// out.line("Yes");
/// out.words([3, -1]);
/// writeln!(out, "{:.1}", 0.25 + 0.25);
/// drop(out);
/// assert_eq!(bytes, b"Yes\n3 -1\n0.5\n");
/// ```
pub struct Writer<W: Write> {
    buffer: RefCell<Vec<u8>>,
    sink: RefCell<W>,
}

impl<W: Write> Writer<W> {
    /// A writer into `sink`. Dropping it flushes, but only [`flush`](Self::flush) reports a failure.
    pub fn new(sink: W) -> Self {
        Self {
            buffer: RefCell::new(Vec::with_capacity(2 * CAPACITY)),
            sink: RefCell::new(sink),
        }
    }

    /// Prints `value` and nothing after it.
    pub fn print(&self, value: impl Print) {
        self.append(|buffer| value.print(buffer));
    }

    /// Prints `value` and a newline.
    #[inline(always)]
    pub fn line(&self, value: impl Print) {
        self.append(|buffer| {
            value.print(buffer);
            buffer.push(b'\n');
        });
    }

    /// Prints `values` on one line, with spaces between them.
    pub fn words(&self, values: impl IntoIterator<Item = impl Print>) {
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                self.print(" ");
            }
            self.print(value);
        }
        self.line("");
    }

    /// Makes `write!` and `writeln!` work, with no `Result` to handle.
    pub fn write_fmt(&self, text: fmt::Arguments) {
        self.print(fmt::format(text));
    }

    /// Hands everything printed so far to the sink.
    #[cold]
    pub fn flush(&self) {
        if let Err(cause) = self.drain() {
            Error::Write(cause).raise();
        }
    }

    pub(super) fn drain(&self) -> std::io::Result<()> {
        let (mut buffer, mut sink) = (self.buffer.borrow_mut(), self.sink.borrow_mut());
        let result = sink.write_all(&buffer).and_then(|()| sink.flush());
        buffer.clear();
        result
    }

    #[inline(always)]
    fn append(&self, fill: impl FnOnce(&mut Vec<u8>)) {
        let mut buffer = self.buffer.borrow_mut();
        fill(&mut buffer);
        if buffer.len() >= CAPACITY {
            drop(buffer);
            self.flush();
        }
    }
}

impl<W: Write> Drop for Writer<W> {
    fn drop(&mut self) {
        let _ = self.drain();
    }
}

/// What a [`Writer`] prints without the formatting machinery: text and integers.
pub trait Print {
    /// Appends the value's text to `buffer`.
    fn print(&self, buffer: &mut Vec<u8>);
}

impl Print for str {
    #[inline(always)]
    fn print(&self, buffer: &mut Vec<u8>) {
        buffer.extend_from_slice(self.as_bytes());
    }
}

impl Print for String {
    fn print(&self, buffer: &mut Vec<u8>) {
        self.as_str().print(buffer);
    }
}

impl Print for char {
    fn print(&self, buffer: &mut Vec<u8>) {
        self.encode_utf8(&mut [0; 4]).print(buffer);
    }
}

impl<T: Print + ?Sized> Print for &T {
    #[inline(always)]
    fn print(&self, buffer: &mut Vec<u8>) {
        T::print(self, buffer);
    }
}

macro_rules! print_integers {
    ($($type:ty)*) => {$(
        impl Print for $type {
            #[inline]
            fn print(&self, buffer: &mut Vec<u8>) {
                match u64::try_from(self.abs_diff(0)) {
                    Ok(size) => decimal((*self as i128) < 0, size, buffer),
                    Err(_) => self.to_string().print(buffer),
                }
            }
        }
    )*};
}

print_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// Appends a number, eight digits at a time.
#[inline]
fn decimal(negative: bool, size: u64, buffer: &mut Vec<u8>) {
    const EIGHT: u64 = 100_000_000;
    if negative {
        buffer.push(b'-');
    }
    // A digit a byte, the most significant first: each step splits every lane in two.
    let digits = |value: u64| {
        let fours = (value / 10_000) | ((value % 10_000) << 32);
        let high = ((fours * 5243) >> 19) & 0x7F_0000_007F;
        let twos = high | ((fours - 100 * high) << 16);
        let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
        tens | ((twos - 10 * tens) << 8)
    };
    let mut leading = true;
    for unit in [EIGHT * EIGHT, EIGHT, 1] {
        if size >= unit || unit == 1 {
            let word = digits(size / unit % EIGHT);
            let zeros = u32::from(leading) * (word.trailing_zeros() / 8).min(7);
            buffer.extend_from_slice(&(word >> (8 * zeros) | 0x3030_3030_3030_3030).to_le_bytes());
            buffer.truncate(buffer.len() - zeros as usize);
            leading = false;
        }
    }
}
