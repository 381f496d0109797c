//! __NAME__. Input: T, then for each case n and n numbers. Output: the sum of each.

use common::io::{self, Input, Output};
use common::read;

fn solve(input: &mut Input, out: &Output) {
    read!(input, n: usize, numbers: [u64; n]);
    out.line(numbers.iter().sum::<u64>());
}

fn main() {
    io::run(|input, out| {
        for _ in 0..read!(input, usize) {
            solve(input, out);
        }
    });
}
