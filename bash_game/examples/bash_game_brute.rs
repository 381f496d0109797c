//! By the rules alone: a pile wins if some take leaves one that loses.

use proconio::{input, is_stdin_empty};

fn main() {
    while !is_stdin_empty() {
        input! { n: usize, m: usize }
        let mut wins: Vec<bool> = Vec::new();
        for pile in 0..=n {
            wins.push((1..=m.min(pile)).any(|take| !wins[pile - take]));
        }
        println!("{}", if wins[n] { "First win" } else { "Second win" });
    }
}
