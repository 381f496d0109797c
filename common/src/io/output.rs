//! Collects the answers, and writes them in large blocks.

use super::Print;
use std::cell::RefCell;
use std::io::{self, Read};

/// The standard output that [`run`](super::run) gives a solution. Its methods take `&self`, so that
/// the solution and the reader that flushes before it waits can share it.
///
/// ```no_run
/// use common::io::{self, Fixed};
///
/// io::run(|_, out| {
///     out.line(("Case", 1, Fixed(0.5, 2))); // Case 1 0.50
///     out.words([3, -1]); // 3 -1
///     writeln!(out, "{:03}", 7); // 007
/// });
/// ```
pub struct Output {
    pub(super) buffer: RefCell<Vec<u8>>,
}

// `flush` and `Drop` are with each scanner's `run`, since they fail in different ways.
impl Output {
    /// Prints `value` and nothing after it.
    #[inline]
    pub fn print(&self, value: impl Print) {
        value.put(&mut self.buffer.borrow_mut());
        if self.buffer.borrow().len() >= 1 << 16 {
            self.flush();
        }
    }

    /// Prints `value` and a newline.
    // It borrows the buffer once. By way of `print`, a program of short lines is a fifth slower.
    #[inline]
    pub fn line(&self, value: impl Print) {
        let mut buffer = self.buffer.borrow_mut();
        value.put(&mut buffer);
        buffer.push(b'\n');
        if buffer.len() >= 1 << 16 {
            drop(buffer);
            self.flush();
        }
    }

    /// Prints `values` on one line, with spaces between them.
    pub fn words(&self, values: impl IntoIterator<Item = impl Print>) {
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                self.buffer.borrow_mut().push(b' ');
            }
            self.print(value);
        }
        self.buffer.borrow_mut().push(b'\n');
    }

    /// Makes `write!` and `writeln!` work, with no `Result` to handle.
    pub fn write_fmt(&self, text: std::fmt::Arguments) {
        self.print(text.to_string().as_str());
    }

    /// Flushes, and ends the process with exit code 0.
    pub fn exit(&self) -> ! {
        self.flush();
        std::process::exit(0)
    }
}

/// Standard input that flushes the answers before each read.
pub struct Prompted<'a> {
    pub(super) out: &'a Output,
}

impl Read for Prompted<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        // An interactive judge waits for the answers so far.
        self.out.flush();
        io::stdin().read(room)
    }
}
