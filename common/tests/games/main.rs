//! Each kernel against a solver that knows only the rules, and at the ends of its range.

mod oracle;

mod bash;
mod nim;
mod wythoff;
