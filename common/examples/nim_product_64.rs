//! Library Checker, Nim Product.
//! Input: T, then T pairs below 2^64. Output: the nim product of each.

use common::{games::nimber, io};
use proconio::input;

fn main() {
    io::run(|input, out| {
        input! { from &mut *input, cases: u64 }
        for _ in 0..cases {
            out.line(nimber::product(input.integer(), input.integer()));
        }
    });
}
