//! Reads a seed and a size from 1 to 1000; prints an input that the brute force can manage.

use itertools::Itertools;
use proconio::input;

fn main() {
    input! { seed: u64, size: u64 }
    let mut rng = fastrand::Rng::with_seed(seed);
    let n = rng.u64(1..=size.min(8));
    println!("{n}\n{}", (0..n).map(|_| rng.u64(..=size)).join(" "));
}
