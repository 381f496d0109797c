//! The `judge` binary, run as a user runs it.

mod support;

mod check;
mod listen;
mod new;
mod stress;
mod verdicts;
