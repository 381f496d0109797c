//! Each kernel against a solver that knows only the rules, and at the ends of its range.

mod oracle;

mod any_order;
mod bash;
mod closed_forms;
mod coins;
mod compounds;
mod first_attempts;
mod general;
mod graphs;
mod heaps;
mod nim;
mod nimber;
mod partisan;
mod rules;
mod takes;
mod wythoff;
