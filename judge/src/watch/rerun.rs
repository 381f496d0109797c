//! One run of the watched command, in a process of its own so that it can be dropped at any moment.

use anyhow::{Context, Result};
use judge_system::tool;
use std::process::{Child, Command, Stdio};
use std::{env, path::Path};

pub struct Rerun(Child);

impl Rerun {
    pub fn start(exe: &Path) -> Result<Self> {
        let mut command = Command::new(exe);
        command.args(env::args_os().skip(1).filter(|word| word != "--watch")).stdin(Stdio::null());
        let child = tool::in_own_group(&mut command).spawn();
        child.map(Self).with_context(|| format!("cannot run {}", exe.display()))
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.0.try_wait(), Ok(None))
    }
}

impl Drop for Rerun {
    fn drop(&mut self) {
        if !self.has_ended() {
            tool::stop_group(self.0.id(), false);
            let _ = self.0.wait();
        }
    }
}
