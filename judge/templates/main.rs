//! __NAME__. Input: n, then n numbers. Output: their sum.

use common::io;
use proconio::input;

fn main() {
    io::run(|input, out| {
        input! { from &mut *input, n: usize, numbers: [u64; n] }
        out.line(numbers.iter().sum::<u64>());
    });
}
