//! The folder in which a program finds its named input file and leaves its named output file.

use super::limits::OUTPUT_LIMIT;
use anyhow::{Context, Result};
use judge_system::scratch::{self, Scratch};
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

/// The files that a problem has in place of stdin and stdout.
#[derive(Clone, Debug, Default)]
pub struct Files {
    pub input: Option<String>,
    pub output: Option<String>,
}

/// Without named files there is no folder, and the program runs in the current one.
#[derive(Default)]
pub struct Stage {
    folder: Option<Scratch>,
    output: Option<PathBuf>,
}

impl Stage {
    /// Reads `input` only if the problem names an input file.
    pub fn set(files: &Files, mut input: impl Read) -> Result<Self> {
        if files.input.is_none() && files.output.is_none() {
            return Ok(Self::default());
        }
        let folder = Scratch::new()?;
        if let Some(name) = &files.input {
            let file = File::create(folder.path().join(name));
            file.and_then(|mut file| io::copy(&mut input, &mut file))
                .with_context(scratch::unusable)?;
        }
        let output = files.output.as_ref().map(|name| folder.path().join(name));
        Ok(Self { folder: Some(folder), output })
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        self.folder.as_ref().map(Scratch::path)
    }

    pub(super) fn output_size(&self) -> u64 {
        self.output.as_ref().and_then(|path| path.metadata().ok()).map_or(0, |data| data.len())
    }

    /// The named output file, if there is one and the program has written it.
    pub fn output(&self) -> Result<Option<Vec<u8>>> {
        let Some(path) = &self.output else { return Ok(None) };
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(OUTPUT_LIMIT).read_to_end(&mut bytes)) {
            Ok(_) => Ok(Some(bytes)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
        }
    }
}
