//! A program that is ready to be started.

use anyhow::{Context, Result};
use judge_system::scratch::{self, Scratch};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{env, fs, process::Command};

/// An executable, or an interpreter with its script.
#[derive(Clone, Debug)]
pub struct Runnable {
    /// What the user calls it.
    pub name: String,
    program: PathBuf,
    script: Option<PathBuf>,
    /// Holds the executable, if that is temporary.
    _home: Option<Arc<Scratch>>,
    /// On Windows, a copy of the executable, and the stack that it asks for.
    restacked: Arc<Mutex<Option<(u64, Scratch)>>>,
}

impl Runnable {
    /// A bare name means the file here before one on the `PATH`.
    pub fn new(executable: impl AsRef<Path>) -> Self {
        let executable = executable.as_ref();
        let mut local = absolute(executable);
        if cfg!(windows) && local.extension().is_none() && !local.is_file() {
            local.set_extension("exe");
        }
        let is_bare = executable.components().count() == 1 && !local.is_file();
        Self {
            name: executable.display().to_string(),
            program: if is_bare { executable.into() } else { local },
            script: None,
            _home: None,
            restacked: Arc::default(),
        }
    }

    pub(crate) fn script(interpreter: &Path, script: &Path) -> Self {
        Self { script: Some(absolute(script)), ..Self::new(interpreter) }.called(script)
    }

    pub(crate) fn kept_in(self, home: Scratch) -> Self {
        Self { _home: Some(Arc::new(home)), ..self }
    }

    /// Names it in messages after `source`.
    pub fn called(self, source: &Path) -> Self {
        Self { name: source.display().to_string(), ..self }
    }

    /// The script, or else the executable.
    pub(crate) fn file(&self) -> &Path {
        self.script.as_ref().unwrap_or(&self.program)
    }

    /// A command that works from any folder.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.script);
        command
    }

    /// On Windows the size of the stack is written in the executable, so this is a command for a
    /// copy that has `stack_kb` there. Elsewhere the size is set as the process starts.
    pub(crate) fn command_with_stack(&self, stack_kb: u64) -> Result<Command> {
        let (true, None, Some(name)) = (cfg!(windows), &self.script, self.program.file_name())
        else {
            return Ok(self.command());
        };
        let mut restacked = self.restacked.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = match &mut *restacked {
            Some((size, folder)) if *size == stack_kb => folder,
            other => {
                let mut image = fs::read(&self.program).unwrap_or_default();
                if set_stack(&mut image, stack_kb * 1024).is_none() {
                    return Ok(self.command());
                }
                let folder = Scratch::new()?;
                fs::write(folder.path().join(name), image).with_context(scratch::unusable)?;
                &mut other.insert((stack_kb, folder)).1
            }
        };
        // The copy must find the libraries that lie beside the original.
        let (beside, path) = (self.program.parent(), env::var_os("PATH").unwrap_or_default());
        let path = beside.map(PathBuf::from).into_iter().chain(env::split_paths(&path));
        let mut command = Command::new(folder.path().join(name));
        command.env("PATH", env::join_paths(path)?);
        Ok(command)
    }
}

/// `path` as it is seen from the current folder, with its links left as they are.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    env::current_dir().unwrap_or_default().join(path)
}

/// Sets `SizeOfStackReserve` in a Windows executable, as the linker's `/STACK` does.
fn set_stack(image: &mut [u8], bytes: u64) -> Option<()> {
    let start = image.strip_prefix(b"MZ")?.get(0x3A..0x3E)?;
    let start = u32::from_le_bytes(start.try_into().ok()?) as usize;
    let header = image.get_mut(start..)?.get_mut(..104)?;
    let (width, bytes) = match header.strip_prefix(b"PE\0\0")?[20..22] {
        [0x0B, 0x02] => (8, bytes),
        // A 32-bit program has 2 GB of addresses for everything.
        [0x0B, 0x01] => (4, bytes.min(512 << 20)),
        _ => return None,
    };
    header[96..][..width].copy_from_slice(&bytes.to_le_bytes()[..width]);
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_stack_field_of_a_windows_executable_changes() {
        let mut image = vec![0; 400];
        image[..2].copy_from_slice(b"MZ");
        image[0x3C] = 0x80;
        image[0x80..0x84].copy_from_slice(b"PE\0\0");
        image[0x98..0x9A].copy_from_slice(&[0x0B, 0x02]);
        let mut wanted = image.clone();
        wanted[0xE3] = 0x10;
        assert_eq!(set_stack(&mut image, 256 << 20), Some(()));
        assert_eq!(image, wanted);
        assert_eq!(set_stack(&mut image[..0xE0], 1), None);
        assert_eq!(set_stack(&mut b"#!/bin/sh".to_owned(), 1), None);
    }
}
