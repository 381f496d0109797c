//! Cargo's own configuration files.

use std::env;
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

/// Those that apply in `folder` and can be read, the nearest first.
pub fn files(folder: &Path) -> Vec<(PathBuf, DocumentMut)> {
    let variable = |name| env::var_os(name).map(PathBuf::from);
    let home = variable("CARGO_HOME")
        .or_else(|| Some(variable("HOME").or(variable("USERPROFILE"))?.join(".cargo")));
    let folders = folder.ancestors().map(|folder| folder.join(".cargo")).chain(home);
    let paths = folders.flat_map(|folder| [folder.join("config.toml"), folder.join("config")]);
    paths.filter_map(|path| Some((path.clone(), read(&path)?))).collect()
}

pub fn read(path: &Path) -> Option<DocumentMut> {
    crate::files::read_text(path).ok()?.parse().ok()
}
