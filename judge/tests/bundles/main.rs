//! `judge bundle` on programs that are hard to bundle, held to Cargo's own build.

#[allow(dead_code)]
#[path = "../cli/support.rs"]
mod support;

mod bypass;
mod cargo;
mod editions;
mod judges;
mod layers;
mod layout;
mod names;
mod oracle;
mod programs;
mod pruning;
mod refusals;
mod sifting;
