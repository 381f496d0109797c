//! A stack of 256 MiB, for deep recursion.

use super::{run, Input, Output};
use std::{panic, thread};

/// [`run`] on a stack of 256 MiB. Only the part that is used takes memory.
///
/// The main thread has 8 MiB on most Linux systems and 1 MiB on Windows, and judges differ.
pub fn run_deep(solve: impl FnOnce(&mut Input, &Output) + Send) {
    thread::scope(|scope| {
        let deep = thread::Builder::new().name("main".into()).stack_size(256 << 20);
        let solver = deep.spawn_scoped(scope, || run(solve)).expect("no room for a 256 MiB stack");
        solver.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
    });
}
