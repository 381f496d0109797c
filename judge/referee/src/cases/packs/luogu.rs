//! The `config.yml` of Luogu's test data.

use super::yaml;
use crate::config::Config;
use anyhow::{ensure, Context, Result};
use std::path::Path;

/// The name of each file that it lists, with the limits of that file's case.
pub fn limits(file: &Path) -> Result<Vec<(String, Config)>> {
    let (all, foreign) = (yaml::read(file)?, "it does not list limits by file, as Luogu's does");
    let each = all.as_hash().context(foreign)?.iter().map(|(name, own)| {
        ensure!(own.is_hash(), foreign);
        let config = Config {
            time_limit: yaml::number(own, "timeLimit")?.map(|ms| ms / 1000.0),
            memory_limit: yaml::number(own, "memoryLimit")?.map(|kb| (kb / 1024.0).ceil() as u64),
            ..Config::default()
        };
        config.validate()?;
        Ok((yaml::text(name).context(foreign)?, config))
    });
    each.collect()
}
