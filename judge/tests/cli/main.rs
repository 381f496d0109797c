//! The `judge` binary, run as a user runs it.

#[allow(dead_code)]
mod support;

mod bundle_output;
mod bundle_verify;
mod check;
mod customs;
mod freshness;
mod helpers;
mod interactive;
mod keeping;
mod layouts;
mod learn;
mod listen;
mod new;
mod round;
mod run;
mod sources;
mod stress;
#[cfg(unix)]
mod submit;
mod verdicts;
#[cfg(unix)]
mod waiting;
mod watch;
