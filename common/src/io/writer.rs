//! Buffered output, flushed before each read so that interactive problems work.

use super::Print;
use std::cell::RefCell;
use std::io::{self, Read, Write};

/// Buffers what is printed. Its methods take `&self`, so that the solution and the reader that
/// flushes before it waits can share it.
///
/// ```
/// use common::io::{Fixed, Writer};
///
/// let mut bytes = Vec::new();
/// let out = Writer::new(&mut bytes);
/// out.line(("Case", 1, Fixed(0.5, 2)));
/// out.words([3, -1]);
/// writeln!(out, "{:03}", 7);
/// drop(out);
/// assert_eq!(bytes, b"Case 1 0.50\n3 -1\n007\n");
/// ```
// The buffer and the sink. `None` is standard output, which is locked only during a write, so that
// other threads can print.
pub struct Writer<W: Write>(pub(super) RefCell<(Vec<u8>, Option<W>)>);

/// The writer that [`run`](super::run) gives a solution.
pub type Output = Writer<io::StdoutLock<'static>>;

// `flush` is in each scanner's `entry`, since they fail in different ways.
impl<W: Write> Writer<W> {
    /// A writer into `sink`. Dropping it flushes, but only [`flush`](Self::flush) reports a failure.
    pub fn new(sink: W) -> Self {
        Self((vec![], Some(sink)).into())
    }

    /// Prints `value` and nothing after it.
    #[inline]
    pub fn print(&self, value: impl Print) {
        value.put(&mut self.0.borrow_mut().0);
        if self.0.borrow().0.len() >= 1 << 16 {
            self.flush();
        }
    }

    /// Prints `value` and a newline.
    #[inline]
    pub fn line(&self, value: impl Print) {
        self.print(value);
        self.0.borrow_mut().0.push(b'\n');
    }

    /// Prints `values` on one line, with spaces between them.
    pub fn words(&self, values: impl IntoIterator<Item = impl Print>) {
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                self.0.borrow_mut().0.push(b' ');
            }
            self.print(value);
        }
        self.0.borrow_mut().0.push(b'\n');
    }

    /// Makes `write!` and `writeln!` work, with no `Result` to handle.
    pub fn write_fmt(&self, text: std::fmt::Arguments) {
        self.print(text.to_string().as_str());
    }

    /// Flushes, and ends the process with exit code 0. `process::exit` would lose the answers.
    pub fn exit(&self) -> ! {
        self.flush();
        std::process::exit(0)
    }

    pub(super) fn send(&self) -> io::Result<()> {
        let ((buffer, sink), stdout) = (&mut *self.0.borrow_mut(), &mut io::stdout());
        let sink = sink.as_mut().map_or(stdout as &mut dyn Write, |sink| sink);
        sink.write_all(buffer.drain(..).as_slice())?;
        sink.flush()
    }
}

impl<W: Write> Drop for Writer<W> {
    fn drop(&mut self) {
        let _ = self.send();
    }
}

/// Standard input that flushes the answers before each read, since the read may wait for them.
pub struct Prompted<'a>(pub(super) &'a Output);

impl Read for Prompted<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        self.0.flush();
        io::stdin().read(room)
    }
}
