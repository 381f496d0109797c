//! Ctrl-C, and other requests to stop.
//!
//! Work that has something to undo or to save asks [`interrupted`] as it goes. Whatever else still
//! runs after a short grace is cut off.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::{sync::Once, thread, time::Duration};

/// The exit code after Ctrl-C, as shells have it.
pub const INTERRUPTED: u8 = 130;

const GRACE: Duration = Duration::from_millis(700);

static STOP: AtomicBool = AtomicBool::new(false);

/// Until this is first asked, Ctrl-C ends the process with no grace.
pub fn interrupted() -> bool {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        catch_signals();
        thread::spawn(exit_when_asked);
    });
    STOP.load(SeqCst)
}

/// Fails if Ctrl-C has come.
pub fn check() -> anyhow::Result<()> {
    anyhow::ensure!(!interrupted(), "interrupted");
    Ok(())
}

fn exit_when_asked() {
    while !STOP.load(SeqCst) {
        thread::sleep(Duration::from_millis(50));
    }
    thread::sleep(GRACE);
    crate::scratch::remove_all();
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
