//! Reads a seed and a size; prints a few pairs at or beside losing positions, which random pairs
//! would never hit.

use proconio::input;
use std::collections::HashSet;

fn main() {
    input! { seed: u64, size: u64 }
    let mut rng = fastrand::Rng::with_seed(seed);
    // The k-th losing pair is the least pile in no earlier pair, and that plus k.
    let (mut losing, mut used, mut a) = (Vec::new(), HashSet::new(), 0);
    for k in 0..=size {
        while used.contains(&a) {
            a += 1;
        }
        used.extend([a, a + k]);
        losing.push((a, a + k));
    }
    for _ in 0..rng.u8(1..=10) {
        let (a, b) = losing[rng.usize(losing.len() / 2..losing.len())];
        let (a, b) = match rng.u8(..8) {
            0 => (rng.u64(..=b), rng.u64(..=b)),
            1 => (a + rng.u64(..=2), b + rng.u64(..=2)),
            2 => (a + 1, b + 1),
            3 => (a.saturating_sub(1), b.saturating_sub(1)),
            _ => (a, b),
        };
        let (a, b) = if rng.bool() { (a, b) } else { (b, a) };
        println!("{a} {b}");
    }
}
