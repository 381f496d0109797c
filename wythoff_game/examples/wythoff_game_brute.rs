//! By the rules alone: a position loses if no losing one is before it in its row, its column or
//! its diagonal, which is where the three kinds of move lead.

use itertools::iproduct;
use proconio::{input, is_stdin_empty};
use std::collections::HashSet;

fn main() {
    let mut pairs = Vec::new();
    while !is_stdin_empty() {
        input! { pair: (usize, usize) }
        pairs.push(pair);
    }
    let n = pairs.iter().map(|&(a, b)| a.max(b) + 1).max().unwrap_or(0);
    let (mut row, mut column, mut diagonal) = (vec![false; n], vec![false; n], vec![false; 2 * n]);
    let mut losing = HashSet::new();
    for (a, b) in iproduct!(0..n, 0..n) {
        if !row[a] && !column[b] && !diagonal[n + a - b] {
            (row[a], column[b], diagonal[n + a - b]) = (true, true, true);
            losing.insert((a, b));
        }
    }
    for pair in pairs {
        println!("{}", u8::from(!losing.contains(&pair)));
    }
}
