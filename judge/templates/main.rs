//! __NAME__. Input: n, then n numbers. Output: their sum.

use common::{io, read};

fn main() {
    // For records up to the end of the input: `for [a, b] in input.rows()`.
    io::run(|input, out| {
        read!(input, n: usize, numbers: [u64; n]);
        out.line(numbers.iter().sum::<u64>());
    });
}
