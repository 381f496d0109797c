//! The Bash game: take 1 to m stones from a pile of n; whoever takes the last one wins.
//! Input: `n m` until the end. Output: who wins each.

use common::{games::bash, io};
use itertools::Itertools;

fn main() {
    io::run(|input, out| {
        for (n, m) in input.in_groups_of(2).tuples() {
            out.line(if bash::first_wins(n, m) { "First win" } else { "Second win" });
        }
    });
}
