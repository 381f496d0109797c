//! Nim (Luogu P2197): take any number of stones from one pile; whoever takes the last one wins.
//! Input: T, then for each case n and n piles. Output: whether the first player wins.

use common::{games::nim, io};
use proconio::input;

fn main() {
    io::run(|input, out| {
        input! { from &mut *input, cases: u64 }
        for _ in 0..cases {
            input! { from &mut *input, n: usize }
            out.line(if nim::first_wins(input.integers(n)) { "Yes" } else { "No" });
        }
    });
}
