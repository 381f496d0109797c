//! Runs a solution on standard input and output, and writes what it prints.

use crate::io::{Output, Print, Prompted, Scanner, Writer};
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

displayed!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
