//! Runs a solution on standard input and output.

use crate::io::{Output, Prompted, Scanner, Writer};
use std::io::Write;

/// Runs `solve` on standard input and output.
///
/// Bad input and a failed read or write are panics, after which the answers so far are written.
pub fn run(solve: impl FnOnce(&mut Scanner<Prompted>, &Output)) {
    let out = Writer(Default::default());
    solve(&mut Scanner::new(Prompted(&out)), &out);
    out.flush();
}

impl<W: Write> Writer<W> {
    /// Hands everything printed so far to the sink.
    pub fn flush(&self) {
        self.send().expect("cannot write");
    }
}
