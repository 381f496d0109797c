//! The crates that a program is made of.

use super::request::Edition;
use cargo_metadata::{Package, Target};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// An index into the list of crates.
pub type CrateId = usize;

pub const SOLUTION: CrateId = 0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Inlined,
    /// The judge has it.
    Provided,
    ProcMacro,
}

#[derive(Clone, Debug)]
pub struct Crate {
    /// As Rust spells it.
    pub name: String,
    pub package: Package,
    pub kind: Kind,
    pub root: PathBuf,
    pub edition: Edition,
    pub features: BTreeSet<String>,
    /// The `cfg` options that its build script sets; `None` while that is not known.
    pub script_options: Option<BTreeSet<String>>,
    /// The `cfg` options that the judge sets, for every crate alike.
    pub judge_options: Vec<String>,
    /// By the name that this crate's code uses.
    pub dependencies: BTreeMap<String, CrateId>,
    /// A warning for the user, if the bundle uses this crate.
    pub caveat: Option<String>,
}

impl Crate {
    pub fn label(&self) -> String {
        format!("{} {}", self.package.name, self.package.version)
    }

    pub fn folder(&self) -> PathBuf {
        self.package.manifest_path.with_file_name("").into()
    }

    /// Turns off the features that the package lists in `package.metadata.judge.layers`.
    pub fn drop_layers(&mut self) {
        let layers = self.package.metadata["judge"]["layers"].as_array().into_iter().flatten();
        for layer in layers.filter_map(|layer| layer.as_str()) {
            self.features.remove(layer);
        }
    }

    /// Whether what this compiler does not use may go: in a crate of crates.io, or if the package
    /// sets `package.metadata.judge.sift`. Someone's own library may stand in for a method that only
    /// the judge's older std lacks.
    pub fn is_sifted(&self) -> bool {
        let is_published = self.package.source.as_ref().is_some_and(|own| own.is_crates_io());
        is_published || self.asks_for_sifting()
    }

    pub fn asks_for_sifting(&self) -> bool {
        self.package.metadata["judge"]["sift"] == true
    }

    /// Whether the package sets `package.metadata.judge.comments`. Other people's comments, and
    /// someone's private notes, are not for a judge's eyes.
    pub fn keeps_comments(&self) -> bool {
        self.package.metadata["judge"]["comments"] == true
    }

    pub fn build_script(&self) -> Option<&Target> {
        self.package.targets.iter().find(|target| target.is_custom_build())
    }
}
