//! Gathers cases from folders, zips and other tools' files.

use super::case::{Case, Listing};
use super::search::{self, Search};
use super::{extras, packs};
use crate::{config::Config, excerpt::printable, files};
use anyhow::{bail, Context, Result};
use judge_system::interrupt::interrupted;
use judge_system::scratch::{self, Scratch};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The most cases that an error lists.
const MAX_NAMED: usize = 20;

#[derive(Default)]
pub struct Cases {
    cases: Vec<Case>,
    /// Each file that is not used, and why.
    pub skipped: Vec<(PathBuf, String)>,
    /// The real paths of the places that have been searched.
    visited: HashSet<PathBuf>,
}

impl std::ops::Deref for Cases {
    type Target = [Case];

    fn deref(&self) -> &[Case] {
        &self.cases
    }
}

impl Cases {
    /// Each place is a folder, a zip, a cargo-compete file or one case's file. The first is the one
    /// that the user asked for.
    pub fn gather(places: &[PathBuf], search: Search) -> Result<Self> {
        let mut all = Self::default();
        for (index, place) in places.iter().enumerate() {
            let cases = match place.is_file() {
                true if !extras::is_pack(place) => {
                    all.open(search::single(place), place, search)?
                }
                // Without the feature, no pack can be opened.
                true if index > 0 && !cfg!(feature = "packs") => all.try_unpack(place, search)?,
                true => all.unpack(place, search)?,
                false => all.folder(place, search)?,
            };
            // `CASE.in` at the top is surely meant as a case, so its missing answer is an error.
            let is_sure = |input: &Path| {
                input.parent() == Some(place)
                    && input.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("in"))
                    || place.is_file() && !extras::is_pack(place)
            };
            let (cases, idle): (_, Vec<_>) = cases.into_iter().partition(|case| {
                let needs_none = search.answer_optional || case.settings.is_interactive();
                case.answer.is_some() || needs_none || is_sure(&case.input)
            });
            let idle =
                idle.iter().map(|case| (case.shown(&case.input), "it has no answer file".into()));
            all.skipped.extend(idle);
            all.add(place, cases);
        }
        Ok(all)
    }

    fn folder(&mut self, folder: &Path, search: Search) -> Result<Vec<Case>> {
        match self.visited.insert(folder.canonicalize().unwrap_or(folder.into())) {
            true => self.open(search.list(folder)?, folder, search),
            false => Ok(Vec::new()),
        }
    }

    /// The cases of `listing`, with those of its packs and further folders, and with their helpers.
    fn open(&mut self, listing: Listing, place: &Path, search: Search) -> Result<Vec<Case>> {
        self.skipped.extend(listing.skipped);
        let mut found: Vec<_> =
            listing.cases.into_iter().map(|it| (it.input.clone(), it)).collect();
        for pack in listing.packs {
            let below = pack.strip_prefix(place).unwrap_or(&pack).iter();
            let prefix = below.map(|part| part.to_string_lossy() + "/").collect::<String>();
            for case in self.try_unpack(&pack, search)? {
                found.push((pack.clone(), Case { name: format!("{prefix}{}", case.name), ..case }));
            }
        }
        for (folder, settings) in listing.folders {
            for case in self.folder(&folder, search)? {
                let settings = settings.clone().overridden(case.settings)?;
                found.push((case.input.clone(), Case { settings, ..case }));
            }
        }
        // The nearest helper of each kind serves a case.
        for (file, helper) in listing.helpers.into_iter().rev() {
            let lacks = |own: &Config| match helper.checker {
                Some(_) => own.checker.is_none(),
                None => own.interactor.is_none(),
            };
            let folder = file.parent().unwrap_or(&file);
            let mut is_used = false;
            for (_, case) in
                found.iter_mut().filter(|it| it.0.starts_with(folder) && lacks(&it.1.settings))
            {
                (case.settings, is_used) =
                    (case.settings.clone().overridden(helper.clone())?, true);
            }
            if !is_used {
                self.skip(file, "no case in its folder needs it");
            }
        }
        Ok(found.into_iter().map(|(_, case)| case).collect())
    }

    /// For a file that nobody asked for, which may not be meant as cases at all.
    fn try_unpack(&mut self, pack: &Path, search: Search) -> Result<Vec<Case>> {
        self.unpack(pack, search).or_else(|error| {
            if interrupted() || scratch::ensure_room().is_err() {
                return Err(error);
            }
            self.skip(pack.into(), &error.root_cause().to_string());
            Ok(Vec::new())
        })
    }

    fn unpack(&mut self, pack: &Path, search: Search) -> Result<Vec<Case>> {
        let origin = Arc::new((Scratch::new()?, pack.to_path_buf()));
        let folder = origin.0.path();
        let listing = match extras::is_zip(pack) {
            true => packs::unzip(pack, folder).and_then(|()| search.list(folder)),
            false => packs::write_samples(pack, folder, search.url),
        };
        let mut listing = listing.with_context(|| format!("cannot use {}", pack.display()))?;
        for inner in std::mem::take(&mut listing.packs) {
            listing.skip(inner, "it is packed twice");
        }
        let mut cases = self.open(listing, folder, search)?;
        let unpacked = Case { pack: Some(origin.clone()), ..Case::default() };
        self.skipped.iter_mut().for_each(|(path, _)| *path = unpacked.shown(path));
        for case in cases.iter_mut().filter(|case| case.pack.is_none()) {
            case.pack = Some(origin.clone());
        }
        Ok(cases)
    }

    /// Cases whose names are taken get that of their place before them.
    fn add(&mut self, place: &Path, mut cases: Vec<Case>) {
        let taken: HashSet<_> = self.cases.iter().map(|case| &case.name).collect();
        if cases.iter().any(|case| taken.contains(&case.name)) {
            let prefix = place.file_name().unwrap_or_default().to_string_lossy();
            cases.iter_mut().for_each(|case| case.name = format!("{prefix}/{}", case.name));
        }
        self.cases.extend(cases);
    }

    pub(crate) fn skip(&mut self, file: PathBuf, reason: &str) {
        if self.skipped.iter().all(|(known, _)| *known != file) {
            self.skipped.push((file, reason.into()));
        }
    }

    /// Takes `file` off the skipped ones, as it has a use.
    pub fn account_for(&mut self, file: &Path) {
        self.skipped.retain(|(skipped, _)| !files::same(skipped, file));
    }

    /// A case that came with a checker or an interactor.
    pub fn with_helper(&self) -> Option<&Case> {
        self.iter().find(|it| it.settings.checker.is_some() || it.settings.interactor.is_some())
    }

    /// Keeps the cases that `names` name: in full, or else by their last part, file or group.
    pub fn select(mut self, names: &[String]) -> Result<Self> {
        let mut chosen = HashSet::new();
        for name in names {
            let name = name.replace('\\', "/");
            let name = name.trim_end_matches('/');
            let exact = self.cases.iter().any(|case| case.name == name);
            let matches = |case: &Case| match exact {
                true => case.name == name,
                false => {
                    format!("/{}/", case.name).contains(&format!("/{name}/"))
                        || case.answer.iter().chain([&case.input]).any(|file| file.ends_with(name))
                }
            };
            let found: Vec<_> = (0..self.len()).filter(|&at| matches(&self[at])).collect();
            if found.is_empty() {
                let known = self.cases.iter().take(MAX_NAMED).map(|case| printable(&case.name));
                let more = (self.cases.len() > MAX_NAMED).then(|| "…".into());
                bail!(
                    "no file or case is called {name:?}; the cases are: {}",
                    known.chain(more).collect::<Vec<_>>().join(", ")
                );
            }
            chosen.extend(found);
        }
        let mut indices = 0..;
        self.cases.retain(|_| indices.next().is_some_and(|index| chosen.contains(&index)));
        Ok(self)
    }
}
