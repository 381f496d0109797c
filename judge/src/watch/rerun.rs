//! One run of the watched command, in a process of its own so that it can be dropped at any moment.

use anyhow::{Context, Result};
use std::process::{Child, Command, Stdio};
use std::{env, path::Path};

pub struct Rerun(Child);

impl Rerun {
    pub fn start(exe: &Path) -> Result<Self> {
        let mut command = Command::new(exe);
        command.args(env::args_os().skip(1).filter(|word| word != "--watch")).stdin(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn().map(Self).with_context(|| format!("cannot run {}", exe.display()))
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.0.try_wait(), Ok(None))
    }

    /// The signal reaches Cargo and the compiler too, and lets the run clear up as after Ctrl-C.
    #[cfg(unix)]
    fn stop(&mut self) {
        // SAFETY: the call takes only integers. The child is not reaped, so the group is still its own.
        unsafe { libc::kill(-(self.0.id() as libc::pid_t), libc::SIGTERM) };
    }

    #[cfg(not(unix))]
    fn stop(&mut self) {
        let _ = self.0.kill();
    }
}

impl Drop for Rerun {
    fn drop(&mut self) {
        if !self.has_ended() {
            self.stop();
            let _ = self.0.wait();
        }
    }
}
