//! Unpacks a zip of cases.

use anyhow::{ensure, Context, Result};
use judge_system::{interrupt, scratch};
use std::fs::{self, File};
use std::io::{BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use zip::ZipArchive;

const MAX_ENTRIES: usize = 20_000;
const MAX_BYTES: u64 = 4 << 30;

/// Writes only plain files, and only below `folder`.
pub fn unpack(zip: &Path, folder: &Path) -> Result<()> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(zip)?))?;
    ensure!(archive.len() <= MAX_ENTRIES, "it has over {MAX_ENTRIES} entries");
    let (mut files, mut total) = (Vec::new(), 0u64);
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        // Tools on Linux and macOS write UTF-8 without saying so.
        let name = std::str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
        let path = inside(name).with_context(|| format!("its entry {name:?} leads outside it"))?;
        ensure!(!entry.is_symlink(), "its entry {name:?} is a link");
        ensure!(!entry.encrypted(), "it needs a password; unpack it yourself");
        total = total.saturating_add(entry.size());
        if !entry.is_dir() {
            files.push((index, path));
        }
    }
    ensure!(total <= MAX_BYTES, "it holds over {} GiB", MAX_BYTES >> 30);

    let mut buffer = vec![0; 1 << 16];
    for (index, path) in files {
        let unreadable = || format!("cannot read its entry {path:?}");
        let mut entry = archive.by_index(index).with_context(unreadable)?;
        let target = folder.join(&path);
        let created = fs::create_dir_all(target.parent().unwrap_or(folder))
            .and_then(|()| File::options().write(true).create_new(true).open(&target));
        let mut file = match created {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                return Err(error).context(format!("it has {path:?} twice"))
            }
            created => created.with_context(scratch::unusable)?,
        };
        let mut left = entry.size();
        loop {
            interrupt::check()?;
            let count = entry.read(&mut buffer).with_context(unreadable)?;
            if count == 0 {
                break;
            }
            let larger = || format!("its entry {path:?} is larger than it says");
            left = left.checked_sub(count as u64).with_context(larger)?;
            file.write_all(&buffer[..count]).with_context(scratch::unusable)?;
        }
    }
    Ok(())
}

/// The entry's relative path, by either slash, unless it could leave the folder on some system.
fn inside(name: &str) -> Option<PathBuf> {
    let parts = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
    let climbs = |part: &str| part.trim_end_matches(['.', ' ']).is_empty();
    let escapes = name.starts_with(['/', '\\'])
        || name.as_bytes().get(1) == Some(&b':')
        || cfg!(windows) && name.contains(':')
        || parts.clone().any(climbs);
    (!escapes).then(|| parts.collect())
}
