//! Tells the user what a long wait is for.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::{fmt::Display, thread, time::Duration};

/// A shorter wait goes unmentioned.
pub const PATIENCE: Duration = Duration::from_secs(2);

/// Does `work`. If that takes long, prints "waiting for" and `what` on stderr.
pub fn wait_for<T>(what: impl Display, work: impl FnOnce() -> T) -> T {
    let (line, (_working, done)) = (format!("waiting for {what}\n"), mpsc::channel::<()>());
    thread::spawn(move || {
        if done.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            let _ = io::stderr().write_all(line.as_bytes());
        }
    });
    work()
}
