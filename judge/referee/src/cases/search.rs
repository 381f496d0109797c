//! Finds the cases in a folder, and accounts for every other file in it.

use super::case::{Case, Listing};
use super::extras::{self, Extra};
use super::{layout, packs};
use crate::{config, files::name, runnable::absolute};
use anyhow::{ensure, Context, Result};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io::ErrorKind};

/// The most files and folders that are searched for one problem's cases.
const MAX_ENTRIES: usize = 200_000;

/// How a folder is searched.
#[derive(Clone, Copy, Default)]
pub struct Search<'a> {
    /// An input is a case without an answer too, as in an interactive problem.
    pub answer_optional: bool,
    /// Folders that belong to other problems.
    pub foreign: &'a [PathBuf],
    /// The problem's address.
    pub url: Option<&'a str>,
}

impl Search<'_> {
    /// Everything in and below `folder`, with the inputs that have no answer. Nothing if there is
    /// no such folder.
    pub fn list(&self, folder: &Path) -> Result<Listing> {
        let (mut listing, mut files) = (Listing::default(), Vec::new());
        self.walk(folder, &mut Vec::new(), &mut 0, &mut files, &mut listing)?;
        let mut paired = HashSet::new();
        for layout::Pair { name, input, answer } in pair_below(folder, &files) {
            paired.extend(input.iter().chain(&answer).cloned());
            match input {
                Some(input) => listing.cases.push(Case { name, input, answer, ..Case::default() }),
                None => listing.skip(answer.unwrap_or_default(), "it has no input file"),
            }
        }
        let order = |a: &Case, b: &Case| alphanumeric_sort::compare_str(&a.name, &b.name);
        listing.cases.sort_by(|a, b| order(a, b).then_with(|| a.input.cmp(&b.input)));
        // A helper in a subfolder comes later, and so replaces one above it.
        files.sort_by_key(|file| (file.iter().count(), file.clone()));
        for file in files.iter().filter(|file| !paired.contains(*file)) {
            if let Err(reason) = take_extra(file, &mut listing) {
                listing.skip(file, reason.root_cause());
            }
        }
        listing.skipped.sort();
        Ok(listing)
    }

    /// `above` holds the real paths of the folders that lead here, so that a link cannot loop.
    fn walk(
        &self,
        folder: &Path,
        above: &mut Vec<PathBuf>,
        count: &mut usize,
        files: &mut Vec<PathBuf>,
        listing: &mut Listing,
    ) -> Result<()> {
        let unreadable = || format!("cannot read {}", folder.display());
        let entries = match fs::read_dir(folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            Err(_) if !above.is_empty() => {
                listing.skip(folder, "it cannot be read");
                return Ok(());
            }
            entries => entries.with_context(unreadable)?,
        };
        let real = folder.canonicalize().unwrap_or(folder.into());
        if above.contains(&real) {
            return Ok(());
        }
        above.push(real);
        for entry in entries {
            *count += 1;
            ensure!(*count <= MAX_ENTRIES, "{} has over {MAX_ENTRIES} files", above[0].display());
            let entry = entry.with_context(unreadable)?;
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            if !path.is_dir() {
                // `._NAME` and `__MACOSX` are the metadata that macOS leaves in archives.
                files.extend((!name.starts_with("._")).then_some(path));
            } else if name.starts_with('.')
                || name == "__MACOSX"
                || self.foreign.contains(&path)
                || path.join("CACHEDIR.TAG").exists()
            {
                continue;
            } else if let Some(reason) = why_apart(folder, &name) {
                listing.skip(path, reason);
            } else {
                self.walk(&path, above, count, files, listing)?;
            }
        }
        above.pop();
        Ok(())
    }
}

/// Why the subfolder `name` of `folder` holds no cases of its problem.
fn why_apart(folder: &Path, name: &str) -> Option<&'static str> {
    let is_package = folder.join("problem.xml").is_file() && folder.join("tests").is_dir();
    if [folder, &folder.join(name)].iter().all(|it| it.join(config::FILE_NAME).exists()) {
        Some("it has a problem.toml of its own")
    } else if is_package && name != "tests" || ["checker-tests", "validator-tests"].contains(&name)
    {
        Some("a Polygon package has its cases in tests/")
    } else {
        None
    }
}

/// Takes in `file`, which is no input or answer; or says why it is not used.
fn take_extra(file: &Path, listing: &mut Listing) -> Result<()> {
    let answer = file.with_extension("ans");
    match extras::classify(file) {
        Extra::Pack => listing.packs.push(file.into()),
        Extra::Bystander => {}
        // Beside an `.ans` file, this is by custom what a solution printed.
        Extra::Unknown(_) if file == answer.with_extension("out") && answer.is_file() => {}
        Extra::Unknown(reason) => anyhow::bail!(reason),
        Extra::Helper(settings) => listing.helpers.push((file.into(), *settings)),
        Extra::Limits => {
            for (listed, limits) in packs::limits(file)? {
                let is_it = |own: &PathBuf| {
                    own.parent() == file.parent() && name(own).eq_ignore_ascii_case(&listed)
                };
                let mut cases = listing.cases.iter_mut();
                match cases.find(|it| it.answer.iter().chain([&it.input]).any(is_it)) {
                    Some(case) => case.settings = limits,
                    None => listing.skip(file.with_file_name(&listed), "only config.yml has it"),
                }
            }
        }
    }
    Ok(())
}

fn pair_below(folder: &Path, files: &[PathBuf]) -> Vec<layout::Pair> {
    let below = files.iter().filter_map(|file| file.strip_prefix(folder).ok().map(PathBuf::from));
    let mut pairs = layout::pair(&below.collect::<Vec<_>>());
    for pair in &mut pairs {
        for path in [&mut pair.input, &mut pair.answer].into_iter().flatten() {
            *path = folder.join(&*path);
        }
    }
    pairs
}

/// The case that `file` is the input or the answer of, with the helpers and limits beside it. Any
/// other file is an input without an answer.
pub fn single(file: &Path) -> Listing {
    let file = absolute(file);
    let entries = |folder: &Path| {
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .collect::<Vec<_>>()
    };
    let is_side =
        |path: &Path| layout::is_input_folder(&name(path)) || layout::is_answer_folder(&name(path));
    let folder = file.parent().unwrap_or(&file);
    // Its other half is beside it, or at the same place in the `out/` beside its `in/`.
    let mut places = vec![(folder, entries(folder))];
    if let Some(side) = folder.ancestors().find(|folder| is_side(folder)) {
        let (top, rest) =
            (side.parent().unwrap_or(side), folder.strip_prefix(side).unwrap_or(folder));
        let sides = entries(top).into_iter().filter(|other| is_side(other));
        places.push((top, sides.flat_map(|other| entries(&other.join(rest))).collect()));
    }
    let pairs = places.iter().flat_map(|(top, files)| pair_below(top, files));
    let cases = pairs.filter_map(|it| {
        Some(Case { name: it.name, input: it.input?, answer: it.answer, ..Case::default() })
    });
    let own = cases.filter(|case| case.input == file || case.answer.as_ref() == Some(&file));
    let case = own.min_by_key(|case| case.answer.is_none()).unwrap_or_else(|| Case {
        name: name(&file),
        input: file.clone(),
        ..Case::default()
    });
    let mut listing = Listing { cases: vec![case], ..Listing::default() };
    // The other files there were not asked for, so none is named.
    for extra in entries(folder) {
        let _ = take_extra(&extra, &mut listing);
    }
    Listing { cases: listing.cases, helpers: listing.helpers, ..Listing::default() }
}
