//! One case, and what was found in one place.

use crate::{config::Config, files};
use anyhow::{Context, Result};
use judge_system::scratch::Scratch;
use std::path::{Path, PathBuf};
use std::{fs::File, io::Read, sync::Arc};

#[derive(Clone, Debug, Default)]
pub struct Case {
    /// With its subfolders, as in `secret/group1/01`.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// The limits, comparison or helpers that came with it.
    pub settings: Config,
    /// The folder that it was unpacked to, and the file that it came from.
    pub(super) pack: Option<Arc<(Scratch, PathBuf)>>,
}

impl Case {
    pub fn required_answer(&self) -> Result<&Path> {
        self.answer.as_deref().with_context(|| {
            let stem = self.input.file_stem().unwrap_or_default().to_string_lossy();
            let input = self.shown(&self.input);
            format!("{} has no answer file: add {stem}.out or {stem}.ans", input.display())
        })
    }

    /// What the user knows `file` as, if it was unpacked with this case.
    pub fn shown(&self, file: &Path) -> PathBuf {
        let inner = |(folder, pack): &(Scratch, PathBuf)| {
            file.strip_prefix(folder.path()).ok().map(|inner| pack.join(inner))
        };
        self.pack.as_deref().and_then(inner).unwrap_or(file.into())
    }
}

/// An input or an answer as a judge would have it. If an editor has put a byte order mark on the
/// file, this is a copy of its text in plain UTF-8.
pub struct Unmarked {
    pub path: PathBuf,
    _copy: Option<Scratch>,
}

impl Unmarked {
    pub fn new(path: &Path) -> Result<Self> {
        let mut start = Vec::new();
        // Whoever goes on to read the file reports a failure.
        let _ = File::open(path).and_then(|file| file.take(3).read_to_end(&mut start));
        if encoding_rs::Encoding::for_bom(&start).is_none() {
            return Ok(Self { path: path.into(), _copy: None });
        }
        let copy = Scratch::new()?;
        let path = copy.write(&files::name(path), files::read_text(path)?.as_bytes())?;
        Ok(Self { path, _copy: Some(copy) })
    }
}

/// What a folder or a pack holds.
#[derive(Default)]
pub struct Listing {
    /// In natural order.
    pub cases: Vec<Case>,
    /// Zips and cargo-compete's files, not yet opened.
    pub packs: Vec<PathBuf>,
    /// Each checker or interactor, with the settings that use it. Those in subfolders come last.
    pub helpers: Vec<(PathBuf, Config)>,
    /// Folders that hold more of its cases, each with the settings for those.
    pub folders: Vec<(PathBuf, Config)>,
    /// All else but for known bystanders, with the reason.
    pub skipped: Vec<(PathBuf, String)>,
}

impl Listing {
    pub fn skip(&mut self, path: impl Into<PathBuf>, reason: impl ToString) {
        self.skipped.push((path.into(), reason.to_string()));
    }
}
