//! Stands in for `packs/` in a problem's tests, which compile in less time without its crates.

use super::case::Listing;
use crate::config::Config;
use anyhow::{bail, Result};
use std::path::Path;

const WHY: &str =
    "only `judge check` opens it, or a test whose judge-referee has the feature `packs`";

pub fn unzip(_: &Path, _: &Path) -> Result<()> {
    bail!(WHY)
}

pub fn write_samples(_: &Path, _: &Path, _: Option<&str>) -> Result<Listing> {
    bail!(WHY)
}

pub fn limits(_: &Path) -> Result<Vec<(String, Config)>> {
    bail!(WHY)
}

/// The file is named when its cases are asked for.
pub fn settings_in(_: &Path) -> Result<Config> {
    Ok(Config::default())
}
