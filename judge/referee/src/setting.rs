//! The kinds of value that a setting can have, in `problem.toml` and on the command line.

use crate::compare::Mode;
use anyhow::{Context, Result};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use toml_edit::Item;

/// A value as the user gave it.
#[derive(Clone, Copy)]
pub enum Given<'a> {
    /// With the folder of its file.
    Stored(&'a Item, &'a Path),
    Typed(&'a OsStr),
}

impl Given<'_> {
    fn read<T: std::str::FromStr>(self, stored: impl Fn(&Item) -> Option<T>) -> Option<T> {
        match self {
            Self::Stored(item, _) => stored(item),
            Self::Typed(text) => text.to_str()?.parse().ok(),
        }
    }
}

pub trait Setting: Sized {
    fn read(key: &str, given: Given) -> Result<Self>;
}

fn must_be<T>(value: Option<T>, key: &str, kind: &str) -> Result<T> {
    value.with_context(|| format!("`{key}` must be {kind}"))
}

impl Setting for String {
    fn read(key: &str, given: Given) -> Result<Self> {
        must_be(given.read(|item| item.as_str().map(Self::from)), key, "text in quotes")
    }
}

impl Setting for bool {
    fn read(key: &str, given: Given) -> Result<Self> {
        must_be(given.read(Item::as_bool), key, "true or false")
    }
}

impl Setting for f64 {
    fn read(key: &str, given: Given) -> Result<Self> {
        let number = |item: &Item| item.as_float().or(item.as_integer().map(|it| it as f64));
        must_be(given.read(number), key, "a number")
    }
}

impl Setting for u64 {
    fn read(key: &str, given: Given) -> Result<Self> {
        must_be(
            given.read(|item| item.as_integer()?.try_into().ok()),
            key,
            "a whole number above 0",
        )
    }
}

impl Setting for Mode {
    fn read(key: &str, given: Given) -> Result<Self> {
        Self::named(&String::read(key, given)?)
    }
}

impl Setting for PathBuf {
    fn read(key: &str, given: Given) -> Result<Self> {
        match given {
            Given::Stored(_, folder) => Ok(folder.join(String::read(key, given)?)),
            Given::Typed(text) => Ok(text.into()),
        }
    }
}

impl Setting for Vec<String> {
    fn read(key: &str, given: Given) -> Result<Self> {
        let Given::Stored(Item::Value(toml_edit::Value::Array(list)), _) = given else {
            return Ok(vec![String::read(key, given)?]);
        };
        let words = list.iter().map(|word| word.as_str().map(String::from));
        must_be(words.collect(), key, "a list of names in quotes")
    }
}
