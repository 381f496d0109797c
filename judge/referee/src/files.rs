//! The user's files: their text, and their names in messages.

use anyhow::{ensure, Context, Result};
use std::path::Path;
use std::{env, fs};

/// UTF-8, with or without a byte order mark, or the UTF-16 that PowerShell's `>` writes.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let line = || text.split(char::REPLACEMENT_CHARACTER).take(1).flat_map(|it| it.split('\n'));
    ensure!(!is_damaged, "line {} is not {}", line().count(), encoding.name());
    Ok(text.into())
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_text(path: &Path) -> Result<String> {
    let read = || decode(&fs::read(path)?);
    read().with_context(|| format!("cannot read {}", short(path)))
}

/// `path` from the current folder, if it is below it.
pub fn short(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// The last part of `path`.
pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Whether both paths lead to one file, which exists.
pub fn same(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}
