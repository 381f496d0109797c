//! Wythoff's game (Luogu P2252): take from one of two piles, or equally from both.
//! Input: `a b` until the end. Output: 1 where the first player wins, else 0.

use common::{games::wythoff, io};

fn main() {
    io::run(|input, out| {
        for [a, b] in input.rows() {
            out.line(if wythoff::first_wins(a, b) { "1" } else { "0" });
        }
    });
}
