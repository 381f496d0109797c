//! Tells whether files have changed by looking at them, as some drives send no events.

use judge_referee::freshness::{self, Moment};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{ffi::OsString, fs, time::Duration};

/// Within this time a coarse clock may give two saves the same stamp.
const ONE_TICK: Duration = Duration::from_secs(2);

/// A file's length and times.
type Stamp = (u64, [Moment; 2]);

/// For each file that exists, its stamp and a checksum of its contents. The keys are strings, as
/// paths are slow to compare.
#[derive(Default)]
pub struct Snapshot(BTreeMap<OsString, (Stamp, Option<u32>)>);

impl Snapshot {
    /// A new one, of `files`. Only those that may have been written since this one are read.
    pub fn renewed(&self, files: Vec<PathBuf>) -> Self {
        let each = files.into_iter().filter_map(|file| {
            let data = file.metadata().ok().filter(fs::Metadata::is_file)?;
            let stamp = (data.len(), [data.modified().ok(), freshness::moment(&data)]);
            let is_new = stamp.1[0].is_some_and(|it| it.elapsed().is_ok_and(|age| age < ONE_TICK));
            let known = self.0.get(file.as_os_str()).filter(|known| known.0 == stamp && !is_new);
            let read = || fs::read(&file).ok().map(|bytes| crc32fast::hash(&bytes));
            let checksum = known.map_or_else(read, |known| known.1);
            Some((file.into(), (stamp, checksum)))
        });
        Self(each.collect())
    }

    pub fn has_same_contents(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|all| all.0.iter().map(|(file, it)| (file, it.1)));
        ours.eq(theirs)
    }
}

/// The file at `path`, or those in and below that folder, but for builds and other packages.
pub fn files_in(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else { return vec![path.into()] };
    let mut files = Vec::new();
    for entry in entries.flatten() {
        let (inner, name) = (entry.path(), entry.file_name());
        let name = name.to_string_lossy();
        let is_apart = || ["Cargo.toml", "CACHEDIR.TAG"].iter().any(|it| inner.join(it).exists());
        match entry.file_type() {
            // An editor's own.
            _ if name.starts_with(['.', '#']) || name.ends_with('~') => {}
            // A link to a folder could loop, and is not followed.
            Ok(kind) if !kind.is_dir() => files.push(inner),
            Ok(_) if name != "target" && !is_apart() => files.extend(files_in(&inner)),
            _ => {}
        }
    }
    files
}
