//! Buffered output.

use super::{Error, Print};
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
    /// The bytes, and how many of them are in use.
    buffer: RefCell<(Box<[u8]>, usize)>,
    sink: RefCell<W>,
}

impl<W: Write> Writer<W> {
    /// A writer into `sink`. Dropping it flushes, but only [`flush`](Self::flush) reports a failure.
    pub fn new(sink: W) -> Self {
        Self { buffer: RefCell::new((vec![0; CAPACITY].into(), 0)), sink: RefCell::new(sink) }
    }

    /// Prints `value` and nothing after it.
    #[inline(always)]
    pub fn print(&self, value: impl Print) {
        self.put(value.text(&mut [0; 48]), b"");
    }

    /// Prints `value` and a newline.
    #[inline(always)]
    pub fn line(&self, value: impl Print) {
        self.put(value.text(&mut [0; 48]), b"\n");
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
        let ((bytes, len), sink) = (&mut *self.buffer.borrow_mut(), &mut *self.sink.borrow_mut());
        sink.write_all(&bytes[..std::mem::take(len)])?;
        sink.flush()
    }

    /// One check for room covers both pieces.
    #[inline(always)]
    fn put(&self, text: &[u8], end: &[u8]) {
        let mut buffer = self.buffer.borrow_mut();
        let (bytes, len) = &mut *buffer;
        let Some(room) = bytes.get_mut(*len..*len + text.len() + end.len()) else {
            drop(buffer);
            return self.put_in_pieces(text, end);
        };
        room[..text.len()].copy_from_slice(text);
        room[text.len()..].copy_from_slice(end);
        *len += room.len();
    }

    #[cold]
    #[inline(never)]
    fn put_in_pieces(&self, text: &[u8], end: &[u8]) {
        for piece in [text, end].concat().chunks(CAPACITY) {
            self.flush();
            self.put(piece, b"");
        }
    }
}

impl<W: Write> Drop for Writer<W> {
    fn drop(&mut self) {
        let _ = self.drain();
    }
}
