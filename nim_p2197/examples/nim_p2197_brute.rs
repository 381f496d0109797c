//! By the rules alone: a position wins if some move leaves one that loses.

use itertools::Itertools;
use proconio::input;
use std::collections::HashMap;

fn wins(piles: &[u64], known: &mut HashMap<Vec<u64>, bool>) -> bool {
    let piles = piles.iter().copied().sorted().collect_vec();
    if let Some(&verdict) = known.get(&piles) {
        return verdict;
    }
    let verdict = (0..piles.len()).any(|pile| {
        (0..piles[pile]).any(|left| {
            let mut next = piles.clone();
            next[pile] = left;
            !wins(&next, known)
        })
    });
    known.insert(piles, verdict);
    verdict
}

fn main() {
    input! { cases: [[u64]] }
    let mut known = HashMap::new();
    for piles in cases {
        println!("{}", if wins(&piles, &mut known) { "Yes" } else { "No" });
    }
}
