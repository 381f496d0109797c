//! Runs a solution on standard input and output.

use crate::io::{Input, Output, Prompted, Writer};

/// Runs `solve` on standard input and output.
///
/// Bad input and a failed read or write are panics, after which the answers so far are written.
pub fn run(solve: impl FnOnce(&mut Input, &Output)) {
    let out = Writer(Default::default());
    solve(&mut Input::new(Prompted(&out)), &out);
    out.flush();
}

impl<W: std::io::Write> Writer<W> {
    /// Hands everything printed so far to the sink.
    pub fn flush(&self) {
        self.send().expect("cannot write");
    }
}
