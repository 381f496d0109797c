//! Settings that Cargo builds with here, and that a judge will not have.

use crate::terminal;
use itertools::Itertools;
use judge_referee::{cargo_config, judges::Judge, workspace::Workspace};
use std::env;
use toml_edit::{DocumentMut, Item};

/// Keys of the release profile that change what a program does, when they are true.
const CHECKS: [&str; 2] = ["overflow-checks", "debug-assertions"];

/// Parts of rustc's flags that do.
const TELLING_FLAGS: [&str; 6] =
    ["cfg", "overflow", "debug-assertions", "panic", "target-cpu", "target-feature"];

/// A warning for each that can matter to the text `bundle`.
pub fn warnings(workspace: &Workspace, judge: &Judge, bundle: &str) -> Vec<String> {
    let manifest = workspace.root.join("Cargo.toml");
    let manifest = cargo_config::read(&manifest).map(|document| (manifest, document));
    let files = manifest.into_iter().chain(cargo_config::files(&workspace.root)).collect_vec();
    let in_files = files.iter().flat_map(|(path, document)| {
        let all = [
            in_profile(document, bundle),
            in_flags(document, judge),
            in_env(document, judge, bundle),
        ];
        all.concat().into_iter().map(|setting| (setting, terminal::short(path)))
    });
    let variables = env::vars_os().filter_map(|(name, value)| {
        let (name, value) = (name.into_string().ok()?, value.into_string().ok()?);
        let check = name
            .strip_prefix("CARGO_PROFILE_RELEASE_")
            .map(|key| key.to_lowercase().replace('_', "-"));
        let setting = match check {
            Some(key) => Some(key).filter(|key| CHECKS.contains(&&**key) && value == "true"),
            None if name == "RUSTFLAGS"
                || name.starts_with("CARGO_") && name.ends_with("_RUSTFLAGS") =>
            {
                telling_flags(value.split([' ', '\x1f']), judge)
            }
            None => None,
        };
        setting.map(|setting| (setting, name))
    });
    let each = in_files.chain(variables).map(|(setting, place)| {
        format!(
            "{place} sets {setting}, which {} will not: the file may behave otherwise there",
            judge.name
        )
    });
    each.unique().collect()
}

fn entries(table: Option<&Item>) -> impl Iterator<Item = (&str, &Item)> {
    table.and_then(Item::as_table_like).into_iter().flat_map(|table| table.iter())
}

fn in_profile(document: &DocumentMut, bundle: &str) -> Vec<String> {
    let release = document.get("profile").and_then(|profiles| profiles.get("release"));
    let packages = entries(release.and_then(|release| release.get("package"))).map(|(_, own)| own);
    let keys = release.into_iter().chain(packages).flat_map(|profile| entries(Some(profile)));
    let telling = keys.filter(|&(key, value)| match key {
        "panic" => value.as_str() == Some("abort") && bundle.contains("catch_unwind"),
        _ => CHECKS.contains(&key) && value.as_bool() == Some(true),
    });
    telling.map(|(key, _)| key.into()).collect()
}

fn in_flags(document: &DocumentMut, judge: &Judge) -> Vec<String> {
    let tables = entries(document.get("target")).map(|(_, own)| own).chain(document.get("build"));
    let each = tables.filter_map(|table| {
        let flags = table.get("rustflags")?;
        let listed = flags.as_array().into_iter().flatten().filter_map(|flag| flag.as_str());
        telling_flags(listed.chain(flags.as_str().unwrap_or_default().split(' ')), judge)
    });
    each.collect()
}

fn telling_flags<'a>(words: impl Iterator<Item = &'a str>, judge: &Judge) -> Option<String> {
    let words = words.filter(|word| !word.is_empty()).join(" ");
    let words = words.replace("--cfg ", "--cfg=").replace("-C ", "-C");
    let telling = words.split(' ').filter(|flag| {
        let is_theirs = judge.flags.iter().any(|own| own == flag);
        !is_theirs
            && !flag.contains("check-cfg")
            && TELLING_FLAGS.iter().any(|part| flag.replace('_', "-").contains(part))
    });
    Some(telling.format(" ").to_string())
        .filter(|flags| !flags.is_empty())
        .map(|flags| format!("rustflags {flags}"))
}

fn in_env(document: &DocumentMut, judge: &Judge, bundle: &str) -> Vec<String> {
    let names = entries(document.get("env")).map(|(name, _)| name);
    let read = names.filter(|name| bundle.contains(&format!("{name:?}")) && !judge.sets(name));
    read.map(|name| format!("[env] {name}")).collect()
}
