//! The `judge` binary, run as a user runs it.

mod support;

mod bundle;
mod bundle_cargo;
mod bundle_editions;
mod bundle_judges;
mod bundle_layers;
mod bundle_layout;
mod bundle_names;
mod bundle_oracle;
mod bundle_output;
mod bundle_pruning;
mod bundle_refusals;
mod bundle_sifting;
mod bundle_verify;
mod check;
mod customs;
mod helpers;
mod interactive;
mod keeping;
mod layouts;
mod listen;
mod new;
mod round;
mod run;
mod sources;
mod stress;
#[cfg(unix)]
mod submit;
mod verdicts;
mod watch;
