//! Reads a seed and a size. Up to size 1000, prints an input that the brute force can manage; above
//! that, as `stress --size N --no-brute` asks, one at the statement's limits.

use itertools::Itertools;
use proconio::input;

fn main() {
    input! { seed: u64, size: u64 }
    let mut rng = fastrand::Rng::with_seed(seed);
    let n = if size <= 1000 { rng.u64(1..=size.min(8)) } else { size };
    println!("{n}\n{}", (0..n).map(|_| rng.u64(..=size)).join(" "));
}
