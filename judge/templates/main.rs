//! __NAME__. Input: n, then n numbers. Output: their sum.

use common::io;
use proconio::input;

fn main() {
    io::run(|input, out| {
        input! { from &mut *input, n: usize }
        let sum: u64 = input.integers::<u64>(n).sum();
        out.line(sum);
    });
}
