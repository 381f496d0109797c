//! __NAME__. Input: T, then for each case n and n numbers. Output: the sum of each.

use common::io;
use proconio::input;

fn main() {
    io::run(|input, out| {
        input! { from &mut *input, cases: usize }
        for _ in 0..cases {
            input! { from &mut *input, n: usize, numbers: [u64; n] }
            out.line(numbers.iter().sum::<u64>());
        }
    });
}
