//! Runs a read that may fail, on either scanner. The fuzz target uses this file too.

use common::io::Scanner;
use std::io::Read;

/// What `read` gives, or the message with which it stopped.
#[cfg(feature = "fast")]
pub fn attempt<R: Read, T>(
    scanner: &mut Scanner<R>,
    read: impl FnOnce(&mut Scanner<R>) -> T,
) -> Result<T, String> {
    common::io::catch(scanner, read).map_err(|error| error.to_string())
}

/// The plain scanner panics, and so does proconio. Only other panics are shown and passed on.
#[cfg(not(feature = "fast"))]
pub fn attempt<R: Read, T>(
    scanner: &mut Scanner<R>,
    read: impl FnOnce(&mut Scanner<R>) -> T,
) -> Result<T, String> {
    use std::{any::Any, panic, sync::Once};

    fn about_input(payload: &(dyn Any + Send)) -> Option<String> {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let message = owned.or(payload.downcast_ref::<&str>().copied())?;
        let starts = ["bad input", "cannot read", "failed to parse", "failed to get"];
        starts.iter().any(|start| message.starts_with(start)).then(|| message.into())
    }

    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let show = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if about_input(info.payload()).is_none() {
                show(info);
            }
        }));
    });
    panic::catch_unwind(panic::AssertUnwindSafe(|| read(scanner)))
        .map_err(|payload| about_input(&*payload).unwrap_or_else(|| panic::resume_unwind(payload)))
}
