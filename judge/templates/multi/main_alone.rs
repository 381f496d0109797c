//! __NAME__. Input: T, then for each case n and n numbers. Output: the sum of each.

use itertools::Itertools;
use proconio::input;

fn solve() -> u64 {
    input! { n: usize, numbers: [u64; n] }
    numbers.iter().sum()
}

fn main() {
    input! { cases: usize }
    println!("{}", (0..cases).map(|_| solve()).join("\n"));
}
