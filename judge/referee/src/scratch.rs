//! Temporary files. A failure names the temporary folder, as that is where the user has to look.

use crate::interrupt::Shield;
use anyhow::{Context, Result};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, fs::File};

/// A temporary folder, removed when dropped. Ctrl-C waits for that.
#[derive(Debug)]
pub struct Scratch {
    folder: tempfile::TempDir,
    _shield: Shield,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let _shield = Shield::raise()?;
        Ok(Self { folder: tempfile::tempdir().with_context(unusable)?, _shield })
    }

    /// A hidden one in `folder`, from which a file can be moved into place in one step. It can be
    /// made after Ctrl-C too, to save what there is.
    pub fn within(folder: &Path) -> Result<Self> {
        let _shield = Shield::raise_anyway();
        Ok(Self { folder: tempfile::tempdir_in(folder)?, _shield })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn write(&self, name: &str, contents: &[u8]) -> Result<PathBuf> {
        let path = self.path().join(name);
        fs::write(&path, contents).with_context(unusable)?;
        Ok(path)
    }
}

/// A file without a name.
pub fn file() -> Result<File> {
    tempfile::tempfile().with_context(unusable)
}

/// Fails if the temporary folder is full, in which case a program may have lost what it wrote.
pub fn ensure_room() -> Result<()> {
    file()?.write_all(&[1; 8192]).with_context(unusable)
}

/// The message for a failed write.
pub fn unusable() -> String {
    format!("the temporary folder {} is full or cannot be written", env::temp_dir().display())
}
