//! Luogu P4279: Nim where taking the last stone loses.
//! Input: T, then for each case n and n piles. Output: `John` if the first player wins, else `Brother`.

use common::{games::nim_misere, io};
use proconio::input;

fn main() {
    io::run(|input, out| {
        input! { from &mut *input, cases: u64 }
        for _ in 0..cases {
            input! { from &mut *input, n: usize }
            let wins = nim_misere::first_wins(input.integers(n));
            out.line(if wins { "John" } else { "Brother" });
        }
    });
}
