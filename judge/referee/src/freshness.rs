//! Whether what was compiled is what the sources hold now.
//!
//! Cargo goes by times, and so misses an older file that is moved or copied over a source. What it
//! calls fresh is believed only if it was seen to be built from the same contents.

use crate::{files, json::Json, workspace::Workspace};
use anyhow::Result;
use judge_system::digest;
use std::path::{Path, PathBuf};
use std::{fs, time::SystemTime};

/// Takes the `messages` of a build that began at `start`. If it has kept a crate that may be
/// outdated, gives the local packages to clean.
pub fn outdated(workspace: &Workspace, messages: &str, start: Moment) -> Result<Vec<String>> {
    let (mut packages, mut is_outdated) = (Vec::new(), false);
    for line in messages.lines().filter(|line| line.starts_with('{') && line.contains("path+file:"))
    {
        let message = line.parse()?;
        let message = Json::of(&message);
        let built = message.get("filenames").list().next();
        let Some(built) = message.get("executable").as_str().or(built.map(Json::text)) else {
            continue;
        };
        let built = Path::new(built);
        // Beside `libNAME.rlib` or the executable `NAME`, the rule `NAME.d` lists its sources.
        let names = [files::name(built), files::name(built).replacen("lib", "", 1)];
        let rules = names.map(|name| built.with_file_name(name).with_extension("d"));
        let rule = rules.iter().find_map(|rule| fs::read_to_string(rule).ok()).unwrap_or_default();
        let mut sources = prerequisites(&rule);
        sources.push(message.get("target").get("src_path").text().into());
        sources.iter_mut().for_each(|source| *source = workspace.root.join(&source));
        sources.retain(|source| !source.starts_with(&workspace.target_folder));

        let state =
            digest((contents(&sources), built.metadata().and_then(|it| it.modified()).ok()));
        // The rest of the message tells this build of the crate from its others.
        let record = records(workspace).join(digest(line.split("\"fresh\":").next()));
        if !message.get("fresh").is_false() {
            is_outdated |= fs::read_to_string(record).ok() != Some(state);
        } else if sources.iter().all(|source| changed(source) <= start) {
            fs::write(record, state)?;
        }
        // Before Cargo 1.77, the name is the first word of the id.
        packages.extend(message.get("package_id").text().split(' ').next().map(String::from));
    }
    Ok(if is_outdated { packages } else { Vec::new() })
}

pub fn records(workspace: &Workspace) -> PathBuf {
    workspace.scratch().join("built")
}

/// The files in a compiler's makefile rule.
pub fn prerequisites(rule: &str) -> Vec<PathBuf> {
    let rule = rule.replace("\\\r\n", " ").replace("\\\n", " ");
    let first = rule.lines().next().and_then(|line| line.split_once(": "));
    let files = first.unwrap_or_default().1.replace("\\ ", "\0").replace("\\#", "#");
    files
        .split_ascii_whitespace()
        .map(|file| file.replace('\0', " ").replace("$$", "$").into())
        .collect()
}

/// A digest of what the files hold.
pub(crate) fn contents(files: &[PathBuf]) -> String {
    digest(files.iter().map(|file| fs::read(file).ok()).collect::<Vec<_>>())
}

/// A time by the clock of a file system.
pub type Moment = Option<SystemTime>;

/// When the file was last written or, where the system tells, moved into place.
pub(crate) fn changed(path: &Path) -> Moment {
    moment(&path.metadata().ok()?)
}

/// The same, from its metadata.
pub fn moment(data: &fs::Metadata) -> Moment {
    #[cfg(unix)]
    {
        use std::{os::unix::fs::MetadataExt, time::Duration};
        SystemTime::UNIX_EPOCH.checked_add(Duration::new(data.ctime() as _, data.ctime_nsec() as _))
    }
    #[cfg(not(unix))]
    data.modified().ok()
}
