//! The online judges. They are data, in `judges.toml`, which explains its keys.

use crate::compare::{Comparison, Mode};
use anyhow::{Context, Result};
use std::sync::OnceLock;
use toml_edit::{Document, Item, Table, Value};

/// A Rust edition, by its year.
pub type Edition = u16;

#[derive(Debug)]
pub struct Judge {
    pub name: String,
    hosts: Vec<String>,
    /// Problems that it passes on: how their numbers begin, and the site that gets them.
    pub remote: Vec<(String, String)>,
    pub rustc: Option<String>,
    pub edition: Edition,
    pub other_editions: Vec<Edition>,
    pub flags: Vec<String>,
    pub variables: Vec<(String, String)>,
    pub target: Option<String>,
    pub size_limit: Option<usize>,
    pub size_is_reported: bool,
    pub crates: Vec<Installed>,
    pub comparison: Comparison,
    pub stack_limit: Option<u64>,
    pub full_marks: Vec<String>,
    pub ids: Vec<(String, String)>,
    pub submit: Vec<(String, String)>,
    pub takes_upload: bool,
}

/// A crate that the judge has.
#[derive(Debug)]
pub struct Installed {
    pub name: String,
    pub version: String,
    /// Those beyond `default`.
    pub features: Vec<String>,
}

impl Judge {
    /// Every judge; the first is the default.
    pub fn all() -> &'static [Judge] {
        static ALL: OnceLock<Vec<Judge>> = OnceLock::new();
        let parse = || {
            let file = Document::parse(include_str!("judges.toml")).ok()?;
            file["judge"].as_array_of_tables()?.iter().cloned().map(Self::read).collect()
        };
        ALL.get_or_init(|| Option::expect(parse(), "judges.toml is valid"))
    }

    /// `None` if a key is missing or unknown.
    fn read(mut table: Table) -> Option<Self> {
        let mut take = |key| table.remove(key).unwrap_or_default();
        let year = |year: Option<i64>| year?.try_into().ok();
        let judge = Self {
            name: text(&take("name"))?,
            hosts: words(&take("hosts")),
            remote: pairs(&take("remote")),
            rustc: text(&take("rustc")),
            edition: year(take("edition").as_integer())?,
            other_editions: list(&take("other_editions"), |it| year(it.as_integer())),
            flags: words(&take("flags")),
            variables: pairs(&take("env")),
            target: text(&take("target")),
            size_limit: take("size_limit").as_integer().map(|bytes| bytes as usize),
            size_is_reported: take("size_is_reported").as_bool() == Some(true),
            crates: list(&take("crates"), |it| {
                let features = it.get("features").map(words).unwrap_or_default();
                Some(Installed {
                    name: text(&it["name"])?,
                    version: text(&it["version"])?,
                    features,
                })
            }),
            comparison: Comparison {
                mode: Mode::named(take("compare").as_str().unwrap_or("lines")).ok()?,
                ignore_case: take("ignore_case").as_bool() == Some(true),
                trim_tabs: take("trim_tabs").as_bool() == Some(true),
                inexact_integers: take("inexact_integers").as_bool() == Some(true),
                ..Comparison::LINES
            },
            stack_limit: take("stack_limit").as_integer().map(|megabytes| megabytes as u64),
            full_marks: words(&take("full_marks")),
            ids: pairs(&take("ids")),
            submit: pairs(&take("submit")),
            takes_upload: take("takes_upload").as_bool() == Some(true),
        };
        table.is_empty().then_some(judge)
    }

    pub fn named(name: &str) -> Result<&'static Judge> {
        Self::all().iter().find(|judge| judge.name == name).with_context(|| {
            let known: Vec<_> = Self::all().iter().map(|judge| &*judge.name).collect();
            format!("unknown judge {name:?}; the judges are {}", known.join(", "))
        })
    }

    /// The `cfg`s that it compiles with.
    pub fn cfgs(&self) -> impl Iterator<Item = &str> {
        self.flags.iter().filter_map(|flag| flag.strip_prefix("--cfg="))
    }

    pub fn sets(&self, variable: &str) -> bool {
        self.variables.iter().any(|(name, _)| name == variable)
    }

    pub fn at_host(host: &str) -> Option<&'static Judge> {
        let serves = |own: &String| host == own || host.ends_with(&format!(".{own}"));
        Self::all().iter().find(|judge| judge.hosts.iter().any(serves))
    }
}

fn text(item: &Item) -> Option<String> {
    item.as_str().map(String::from)
}

fn list<T>(item: &Item, read: impl Fn(&Item) -> Option<T>) -> Vec<T> {
    let read = |value: &Value| read(&value.clone().into()).expect("judges.toml is valid");
    item.as_array().into_iter().flatten().map(read).collect()
}

fn words(item: &Item) -> Vec<String> {
    list(item, text)
}

fn pairs(item: &Item) -> Vec<(String, String)> {
    let entries = item.as_table_like().into_iter().flat_map(|table| table.iter());
    entries.filter_map(|(key, value)| Some((key.into(), text(value)?))).collect()
}
