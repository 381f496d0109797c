//! Reads YAML.

use crate::files;
use anyhow::{ensure, Context, Result};
use std::{fs, path::Path};
use yaml_rust2::{Yaml, YamlLoader};

const MAX_BYTES: u64 = 64 << 20;

pub fn read(path: &Path) -> Result<Yaml> {
    ensure!(fs::metadata(path)?.len() <= MAX_BYTES, "it is over {} MiB", MAX_BYTES >> 20);
    let documents = YamlLoader::load_from_str(&files::read_text(path)?)?;
    documents.into_iter().next().context("it is empty")
}

pub fn text(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(switch) => Some(switch.to_string()),
        _ => None,
    }
}

/// The number under `key`, if there is anything.
pub fn number(table: &Yaml, key: &str) -> Result<Option<f64>> {
    let parse = |text: String| text.parse().ok().with_context(|| format!("`{key}` is no number"));
    text(&table[key]).map(parse).transpose()
}
