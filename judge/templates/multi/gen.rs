//! Reads a seed and a size. Up to size 1000, prints cases that the brute force can manage; above
//! that, as `stress --size N --no-brute` asks, cases whose n add up to the size.

use itertools::Itertools;
use proconio::input;

fn main() {
    input! { seed: u64, size: u64 }
    let mut rng = fastrand::Rng::with_seed(seed);
    let cases = rng.u64(1..=size.min(4));
    println!("{cases}");
    for _ in 0..cases {
        let n = if size <= 1000 { rng.u64(1..=size.min(8)) } else { size / cases };
        println!("{n}\n{}", (0..n).map(|_| rng.u64(..=size)).join(" "));
    }
}
