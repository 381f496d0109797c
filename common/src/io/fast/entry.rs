//! Wires a scanner and a writer to the standard streams.

use super::{catch, Error};
use crate::io::{Input, Output, Prompted};
use std::cell::RefCell;
use std::io::{self, Write};

/// Runs `solve` on standard input and output.
///
/// After bad input or a failed read or write, the answers so far are written, stderr gets one
/// line, and the process exits with 1. A closed pipe ends the run quietly. Input that was read but
/// not used gets a warning. The solution's own panics stay panics.
///
/// ```no_run
/// common::io::run(|input, out| out.line(input.integer::<u64>() + 1));
/// ```
pub fn run(solve: impl FnOnce(&mut Input, &Output)) {
    let out = Output { buffer: RefCell::default() };
    let (input, out) = (&mut Input::new(Prompted { out: &out }), &out);
    let say = |line: String| drop(io::stderr().write_all(line.as_bytes()));
    let solved = catch(input, |input| solve(input, out));
    match solved.and(out.send().map_err(Error::Write)) {
        Ok(()) => {
            if let Some(line) = input.unread_line() {
                say(format!("warning: line {line}: input after the last case is ignored\n"));
            }
        }
        Err(Error::Write(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => {}
        Err(error) => {
            let hint = match input.got_nothing() {
                true => " (it is empty, or an `input!` without `from` took it)",
                false => "",
            };
            say(format!("error: {error}{hint}\n"));
            std::process::exit(1);
        }
    }
}

impl Output {
    /// Writes everything printed so far.
    #[cold]
    pub fn flush(&self) {
        self.send().unwrap_or_else(|cause| Error::Write(cause).raise());
    }

    fn send(&self) -> io::Result<()> {
        io::stdout().write_all(self.buffer.borrow_mut().drain(..).as_slice())?;
        io::stdout().flush()
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        let _ = self.send();
    }
}
