//! __NAME__. Input: n, then n numbers. Output: their sum.

use proconio::input;

fn main() {
    input! { numbers: [u64] }
    println!("{}", numbers.iter().sum::<u64>());
}
