//! Keeps two runs of the tool from changing one folder at the same time.

use crate::waiting::wait_for;
use anyhow::{Context, Result};
use fs4::FileExt;
use std::{fs::File, path::Path};

/// Waits for its turn. The lock lasts until the file is closed, and leaves nothing in `folder`.
pub fn exclusive(folder: &Path) -> Result<File> {
    let locked =
        |file: File| wait_for("another run of this tool", || FileExt::lock(&file)).map(|()| file);
    File::open(folder).and_then(locked).or_else(|_| {
        // Windows, and some network drives, cannot lock a folder itself.
        let name = crate::digest(folder.canonicalize().unwrap_or(folder.into()));
        let path = std::env::temp_dir().join(format!("judge-{name}.lock"));
        let file = File::options().create(true).append(true).read(true).open(&path);
        file.and_then(locked).with_context(|| format!("cannot lock {}", path.display()))
    })
}
