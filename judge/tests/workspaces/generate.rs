//! Turns a seed into the files of a workspace, and the way to bundle it.

use crate::code::Site;
use crate::model::*;
use crate::{
    declare,
    dice::Dice,
    editions::Demands,
    names::{Place, STD_MACROS},
};
use std::{cell::RefCell, collections::BTreeMap};

const JUDGES: [(&str, &[Edition]); 3] =
    [("luogu", &[2024]), ("codeforces", &[2021, 2024]), ("cses", &[2021])];

pub struct Workspace {
    /// Its binary is `sol`.
    pub files: BTreeMap<String, String>,
    pub judge: &'static str,
    /// The editions that the judge has.
    pub editions: &'static [Edition],
    pub verify: bool,
    /// A word of each refusal for which it has the code, used or not.
    pub refusals: Vec<&'static str>,
}

pub fn workspace(seed: u64) -> Workspace {
    let dice = &Dice::new(seed);
    let (judge, editions) = JUDGES[(seed % 3) as usize];
    let (world, demands) = (&declare::world(dice), &RefCell::new(Demands::new(editions)));
    let daring = dice.one_in(6);
    let mut files = BTreeMap::new();
    for krate in &world.crates {
        let (module, place) = (krate.root, Place::Code);
        let site = Site { world, dice, module, place, within: None, above: &[], demands, daring };
        files.insert(format!("{}/Cargo.toml", krate.package), manifest(world, dice, krate));
        for (path, text) in sources(site, krate) {
            let text = if krate.edition < 2024 { text.replace("r#gen", "gen") } else { text };
            files.insert(format!("{}/src/{path}", krate.package), text);
        }
    }
    files.insert("Cargo.toml".into(), ROOT_MANIFEST.into());
    let is_unclear = |krate: &Crate| {
        STD_MACROS.iter().any(|name| world.loads_private_std_macro(krate.root, name))
    };
    let refusals = [
        (!demands.borrow().can_be_met()).then_some("edition"),
        world.crates.iter().any(is_unclear).then_some("has a private"),
    ];
    let refusals = refusals.into_iter().flatten().collect();
    Workspace { files, judge, editions, verify: seed % 2 == 0, refusals }
}

const ROOT_MANIFEST: &str = "[workspace]\nresolver = \"2\"\nmembers = [\"sol\"]\n\n\
                             [profile.dev]\ndebug = false\nincremental = false\n";

fn manifest(world: &World, dice: &Dice, krate: &Crate) -> String {
    let Crate { package, edition, .. } = krate;
    let features = || if dice.one_in(3) { "[\"extra\"]" } else { "[]" };
    let mut text = format!(
        "[package]\nname = \"{package}\"\nversion = \"0.1.0\"\nedition = \"{edition}\"\n\n\
         [features]\ndefault = {}\nextra = []\n\n[dependencies]\n",
        features()
    );
    for Dependency { krate, name, .. } in &krate.dependencies {
        let package = world.crates[*krate].package;
        let rename =
            if *name == package { String::new() } else { format!(", package = {package:?}") };
        text +=
            &format!("{name} = {{ path = \"../{package}\"{rename}, features = {} }}\n", features());
    }
    text
}

/// The files under a crate's `src`.
fn sources(site: Site, krate: &Crate) -> Vec<(String, String)> {
    let (mut text, mut above, mut files) = (String::new(), Vec::new(), Vec::new());
    for dependency in krate.dependencies.iter().filter(|dependency| dependency.extern_crate) {
        let attribute = if dependency.macro_use { "#[macro_use]\n" } else { "" };
        text += &format!("{attribute}pub extern crate {};\n", dependency.name);
    }
    text += &module(site, "", &mut above, &mut files);
    if krate.package != "sol" {
        files.push(("lib.rs".into(), text));
        return files;
    }
    text += "fn main() {\n";
    for line in 0..12 {
        let term = Site { above: &above, ..site }.term(MAIN_LEVEL, "x");
        text +=
            &format!("let x = {line}i64;\nlet r: i64 = {term};\nprintln!(\"{line}: {{}}\", r);\n");
    }
    files.push(("main.rs".into(), text + "}\n"));
    files
}

/// A module's items. Its children may go to `files`, in `folder`.
fn module(
    site: Site,
    folder: &str,
    above: &mut Vec<MacroId>,
    files: &mut Vec<(String, String)>,
) -> String {
    let mut text = String::new();
    for (index, &item) in site.world.modules[site.module].items.iter().enumerate() {
        if let Item::Definition(name, entity @ Entity::Module(child)) = item {
            let (outer, path) = (above.len(), format!("{folder}{name}"));
            let inside = module(Site { module: child, ..site }, &format!("{path}/"), above, files);
            if site.dice.one_in(2) {
                text += "#[macro_use]\n";
            } else {
                above.truncate(outer);
            }
            text += &format!("{}mod {name}", site.keyword(site.world.entities[&entity]));
            if site.dice.one_in(2) {
                files.push((path + site.dice.of(&[".rs", "/mod.rs"]), inside));
                text += ";\n";
            } else {
                text += &format!(" {{\n{inside}}}\n");
            }
            continue;
        }
        text += &(Site { above, ..site }.item(item, index) + "\n");
        if let Item::Definition(_, Entity::Macro(id)) = item {
            above.push(id);
        }
    }
    text
}
