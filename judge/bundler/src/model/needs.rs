//! What one attempt at a bundle learns for the next.

use super::CrateId;
use std::collections::BTreeSet;

/// What must be in the bundle, beyond what loading and pruning find by themselves. It only grows.
#[derive(Clone, Default, PartialEq)]
pub struct Needs {
    pub crates: BTreeSet<CrateId>,
    /// Names that rustc has missed. Whatever bears one stays.
    pub names: BTreeSet<String>,
    /// Lints that are errors in the file, although Cargo's build passes. The file allows them.
    pub lints: BTreeSet<String>,
    /// Whether macros keep all their rules.
    pub rules: bool,
    /// Whether each crate in use stays whole.
    pub everything: bool,
}

/// The error of a stage whose text rustc rejects.
#[derive(Debug)]
pub struct Rejected {
    /// The first few errors, each on a line of its own.
    pub errors: String,
    /// The names that they are about.
    pub names: BTreeSet<String>,
    /// The lints among them.
    pub lints: BTreeSet<String>,
    /// Whether one may be about a macro's rules.
    pub rules: bool,
    /// Whether one is about an item too many, which whole libraries would not fix.
    pub is_excess: bool,
}

impl std::fmt::Display for Rejected {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.errors)
    }
}

impl std::error::Error for Rejected {}
