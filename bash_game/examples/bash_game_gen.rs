//! Reads a seed and a size; prints a few games, many of them beside a multiple of m or of m + 1.

use proconio::input;

fn main() {
    input! { seed: u64, size: u64 }
    let mut rng = fastrand::Rng::with_seed(seed);
    for _ in 0..rng.u8(1..=8) {
        let m = rng.u64(1..=size);
        let n = match rng.bool() {
            true => rng.u64(1..=size),
            false => (m + rng.u64(..=1)) * rng.u64(1..=5) + rng.u64(..=1),
        };
        println!("{n} {m}");
    }
}
