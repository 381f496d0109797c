//! cargo-compete's `testcases/ALIAS.yml`.

use super::yaml::{self, text};
use crate::cases::case::{Case, Listing};
use crate::{compare::Mode, config::Config};
use anyhow::{bail, Context, Result};
use judge_system::scratch;
use std::fs;
use std::path::{Path, PathBuf};
use yaml_rust2::Yaml;

/// Those that hold for all of its cases.
pub fn settings_in(file: &Path) -> Result<Config> {
    let settings = yaml::read(file).and_then(|suite| settings(&suite));
    settings.with_context(|| format!("cannot use {}", file.display()))
}

/// Writes its cases to `folder`. `url` is the problem's address.
pub fn write_samples(file: &Path, folder: &Path, url: Option<&str>) -> Result<Listing> {
    let (suite, mut listing) = (yaml::read(file)?, Listing::default());
    let usual = settings(&suite)?;
    let [cases, more] = ["cases", "extend"].map(|key| suite[key].as_vec().into_iter().flatten());
    let mut all = cases.clone().chain(more.clone()).chain([&suite]);
    if all.any(|entry| !entry["match"]["Checker"].is_badvalue()) {
        listing.skip(file.join("Checker"), "it is a shell command; use --checker");
    }
    for (number, case) in (1..).zip(cases) {
        let name = text(&case["name"]).unwrap_or(number.to_string());
        let write = |key: &str| {
            let path = folder.join(format!("{number}.{key}"));
            let written = text(&case[key]).map(|text| fs::write(&path, text).map(|()| path));
            written.transpose().with_context(scratch::unusable)
        };
        listing.cases.push(Case {
            input: write("in")?.with_context(|| format!("case {name} has no `in`"))?,
            answer: write("out")?,
            settings: usual.clone().overridden(settings(case)?)?,
            name,
            pack: None,
        });
    }
    for entry in more {
        let place = match entry["type"].as_str() {
            Some("Text") => text(&entry["path"]).map(|path| file.with_file_name("").join(path)),
            Some("SystemTestCases") => entry["problem"].as_str().or(url).and_then(system_tests),
            _ => None,
        };
        match place {
            Some(place) if place.is_dir() => {
                listing.folders.push((place, usual.clone().overridden(settings(entry)?)?))
            }
            // cargo-compete writes this entry for a folder that the user may never make.
            Some(_) if entry["type"].as_str() == Some("Text") => {}
            Some(place) => listing.skip(place, "these system tests have not been fetched"),
            None => listing.skip(file.join("extend"), "the place of its cases is not known"),
        }
    }
    Ok(listing)
}

/// Where cargo-compete keeps the full tests of the problem at `url`.
fn system_tests(url: &str) -> Option<PathBuf> {
    let place = url.split_once("://")?.1.split(['?', '#']).next()?;
    let parts = place.split('/').filter(|part| !part.contains(['\\', ':']) && *part != "..");
    let cache = dirs::cache_dir()?.join("cargo-compete/system-test-cases");
    Some(cache.join(parts.collect::<PathBuf>()))
}

/// Of the whole file, of one case or of an entry of `extend`.
fn settings(entry: &Yaml) -> Result<Config> {
    let rule = &entry["match"];
    let compare = match rule.as_str() {
        _ if !rule["Float"].is_badvalue() => Some(Mode::Float),
        Some("Exact") => Some(Mode::Exact),
        Some("SplitWhitespace") => Some(Mode::Tokens),
        Some("Lines") => Some(Mode::Lines),
        Some(other) => bail!("unknown `match` {other:?}"),
        None => None,
    };
    let error = |key| {
        let stated = yaml::number(&rule["Float"], key)?;
        anyhow::Ok((compare == Some(Mode::Float)).then_some(stated.unwrap_or(0.0)))
    };
    let time_limit = text(&entry["timelimit"]).map(|limit| {
        seconds(&limit).with_context(|| format!("the time limit {limit:?} is not like 2s 500ms"))
    });
    Ok(Config {
        time_limit: time_limit.transpose()?,
        compare,
        absolute_error: error("absolute_error")?,
        relative_error: error("relative_error")?,
        interactive: (entry["type"].as_str() == Some("Interactive")).then_some(true),
        ..Config::default()
    })
}

fn seconds(duration: &str) -> Option<f64> {
    let part = |part: &str| {
        let (count, unit) = part.split_at(part.find(char::is_alphabetic).unwrap_or(part.len()));
        let unit = match unit {
            "ms" => 0.001,
            "" | "s" | "sec" => 1.0,
            "m" | "min" => 60.0,
            _ => return None,
        };
        Some(count.parse::<f64>().ok()? * unit)
    };
    duration.split_whitespace().map(part).sum()
}
