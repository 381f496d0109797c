//! A file that the user has told the tool to write. Nothing of the user's is ever replaced.
//!
//! The tool knows its own output by a checksum, which it keeps in the user's cache folder.

use crate::terminal::{note, short};
use anyhow::{ensure, Context, Result};
use judge_referee::files;
use judge_system::scratch::Scratch;
use std::path::{Path, PathBuf};
use std::{env, fs, iter};

/// Links may form a ring.
const MAX_LINKS: usize = 40;

pub struct Destination {
    pub path: PathBuf,
    /// Text that only the tool's output has, by which that is known without its checksum.
    mark: Option<&'static str>,
    /// Where the files go that are moved aside, if not beside this one; a number is added.
    aside: Option<PathBuf>,
}

#[derive(PartialEq)]
enum Occupant {
    /// There is no file, or an empty one.
    Nothing,
    Ours,
    /// The tool's output, changed since.
    Edited,
    Foreign,
}

impl Destination {
    pub fn new(path: &Path, mark: Option<&'static str>) -> Self {
        Self { path: path.into(), mark, aside: None }
    }

    pub fn with_aside(self, aside: PathBuf) -> Self {
        Self { aside: Some(aside), ..self }
    }

    /// Before the work starts: fails if its result could not be written here.
    pub fn check(self, force: bool) -> Result<Self> {
        let (path, name) = (self.real(), self.path.display());
        ensure!(!path.is_dir(), "{name} is a folder; name a file");
        if self.is_stream() {
            return Ok(self);
        }
        let way_on = "name another file, or give --force to move it aside";
        let is_locked = path.metadata().is_ok_and(|data| data.permissions().readonly());
        ensure!(force || !is_locked, "{name} is read-only; {way_on}");
        ensure!(
            force || self.occupant() != Occupant::Foreign,
            "{name} exists, and this tool did not write it; {way_on}"
        );
        let folder = path.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(&path);
        Scratch::within(folder).with_context(|| format!("cannot write {name}"))?;
        Ok(self)
    }

    /// Puts `text` there in one step. A link stays, and the tool's own file keeps its permissions.
    pub fn write(&self, text: &str) -> Result<()> {
        let path = self.real();
        let write = || {
            if self.is_stream() {
                return Ok(fs::write(&self.path, text)?);
            }
            let folder = path.with_file_name("");
            fs::create_dir_all(&folder)?;
            let stage = Scratch::within(&folder)?;
            let whole = stage.path().join("whole");
            fs::write(&whole, text)?;
            if fs::read(&path).is_ok_and(|old| old == text.as_bytes()) || !self.move_aside()? {
                path.metadata()
                    .map_or(Ok(()), |old| fs::set_permissions(&whole, old.permissions()))?;
            }
            fs::rename(whole, &path)?;
            // Without its checksum the file merely counts as the user's.
            if let Some(record) = self.record() {
                let _ = fs::create_dir_all(record.with_file_name(""))
                    .and_then(|()| fs::write(record, checksum(text.as_bytes())));
            }
            anyhow::Ok(())
        };
        write().with_context(|| format!("cannot write {}", self.path.display()))
    }

    pub fn is_empty(&self) -> bool {
        self.occupant() == Occupant::Nothing
    }

    /// Removes the file, if it is the tool's own and unedited. A link to it stays.
    pub fn withdraw(&self) -> Result<()> {
        if self.occupant() == Occupant::Ours {
            fs::remove_file(self.real())
                .with_context(|| format!("cannot remove {}", self.path.display()))?;
        }
        Ok(())
    }

    /// Moves the file to a free name if it holds anything of the user's, and says whether it did.
    pub fn move_aside(&self) -> Result<bool> {
        if matches!(self.occupant(), Occupant::Nothing | Occupant::Ours) {
            return Ok(false);
        }
        let path = self.real();
        let numbered = |number| match &self.aside {
            Some(aside) => aside.with_file_name(format!("{}.{number}.rs", files::name(aside))),
            None => path.with_file_name(format!("{}.kept-{number}", files::name(&path))),
        };
        let aside = (1..).map(numbered).find(|it| !it.exists()).expect("numbers do not end");
        fs::create_dir_all(aside.with_file_name(""))
            .and_then(|()| fs::rename(&path, &aside))
            .with_context(|| format!("cannot move {} aside", self.path.display()))?;
        let [from, to] = [&self.path, &aside].map(|path| short(path));
        note(format_args!("{from} is not as this tool left it, and is kept as {to}"));
        Ok(true)
    }

    fn occupant(&self) -> Occupant {
        if self.is_stream() || self.path.metadata().map_or(true, |data| data.len() == 0) {
            return Occupant::Nothing;
        }
        let Ok(bytes) = fs::read(&self.path) else { return Occupant::Foreign };
        let is_marked =
            |mark| String::from_utf8_lossy(&bytes).lines().any(|it| it.starts_with(mark));
        match self.record().and_then(|record| fs::read_to_string(record).ok()) {
            Some(recorded) if recorded == checksum(&bytes) => Occupant::Ours,
            recorded if self.mark.map_or(recorded.is_some(), is_marked) => Occupant::Edited,
            _ => Occupant::Foreign,
        }
    }

    /// A device or a pipe, or one of the process's own streams.
    fn is_stream(&self) -> bool {
        let path = &self.path;
        path.starts_with("/dev") && path.is_symlink()
            || path.starts_with("/proc")
            || path.exists() && !path.is_file()
    }

    /// Where the links lead, also if there is no file yet.
    fn real(&self) -> PathBuf {
        let start = env::current_dir().unwrap_or_default().join(&self.path);
        let follow = |link: &PathBuf| Some(link.with_file_name("").join(link.read_link().ok()?));
        let end = iter::successors(Some(start), follow).take(MAX_LINKS).last().unwrap_or_default();
        end.canonicalize().unwrap_or(end)
    }

    fn record(&self) -> Option<PathBuf> {
        let name = checksum(self.real().as_os_str().as_encoded_bytes());
        Some(dirs::cache_dir()?.join("cargo-judge/written").join(name))
    }
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:08x}-{}", crc32fast::hash(bytes), bytes.len())
}
