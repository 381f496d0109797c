//! `judge guess`, run as a user runs it. The formulas themselves are tested in the guesser.

#[allow(dead_code)]
#[path = "../cli/support.rs"]
mod support;

mod making;
mod manual;
mod page;
mod reading;
