//! Reads a seed and a size; prints a few cases that are small enough to play out.

use itertools::Itertools;
use proconio::input;

fn main() {
    input! { seed: u64, size: u64 }
    let mut rng = fastrand::Rng::with_seed(seed);
    let cases = rng.u8(1..=10);
    println!("{cases}");
    for _ in 0..cases {
        let n = rng.usize(1..=5);
        // The more piles, the smaller each; a repeated pile makes losses common.
        let most = size.min([300, 40, 15, 9, 7][n - 1]);
        let mut piles = (0..n).map(|_| rng.u64(..=most)).collect_vec();
        if rng.u8(..4) == 0 {
            piles[0] = piles[n - 1];
        }
        println!("{n}\n{}", piles.iter().join(" "));
    }
}
