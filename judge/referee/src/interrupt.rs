//! Ctrl-C, and other requests to stop.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::{sync::Once, thread, time::Duration};

/// The exit code after Ctrl-C, as shells have it.
pub const INTERRUPTED: u8 = 130;

static STOP: AtomicBool = AtomicBool::new(false);
static SHIELDS: AtomicUsize = AtomicUsize::new(0);

pub fn interrupted() -> bool {
    STOP.load(SeqCst)
}

/// While one of these exists, Ctrl-C does not end the process: it only makes [`interrupted`] true.
#[derive(Debug)]
pub struct Shield(());

impl Shield {
    /// Fails if Ctrl-C has come already.
    pub fn raise() -> anyhow::Result<Self> {
        let shield = Self::raise_anyway();
        anyhow::ensure!(!interrupted(), "interrupted");
        Ok(shield)
    }

    pub(crate) fn raise_anyway() -> Self {
        static HANDLER: Once = Once::new();
        HANDLER.call_once(|| {
            catch_signals();
            thread::spawn(exit_when_asked);
        });
        SHIELDS.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for Shield {
    fn drop(&mut self) {
        SHIELDS.fetch_sub(1, SeqCst);
    }
}

fn exit_when_asked() {
    while !interrupted() || SHIELDS.load(SeqCst) > 0 {
        thread::sleep(Duration::from_millis(50));
    }
    // Time for the main thread to remove its temporary files and exit by itself.
    thread::sleep(Duration::from_millis(500));
    std::process::exit(INTERRUPTED.into());
}

#[cfg(unix)]
fn catch_signals() {
    extern "C" fn note(_: libc::c_int) {
        STOP.store(true, SeqCst);
    }
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        // SAFETY: the handler only stores to an atomic, which is allowed in one.
        unsafe { libc::signal(signal, note as extern "C" fn(_) as libc::sighandler_t) };
    }
}

#[cfg(windows)]
fn catch_signals() {
    extern "system" fn note(_: u32) -> i32 {
        STOP.store(true, SeqCst);
        1
    }
    // SAFETY: the handler has the type that is asked for, and only stores to an atomic.
    unsafe { windows_sys::Win32::System::Console::SetConsoleCtrlHandler(Some(note), 1) };
}
