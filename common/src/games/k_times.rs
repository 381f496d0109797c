//! A move takes from one pile at most k times the last take.
//! In the usual game the first limit is n − 1. [Fibonacci Nim](super::fibonacci_nim) is k = 2.
//!
//! **Theorem** (Schwenk). Start a sequence at 1, and get the term after a by adding the least term
//! that is at least a/k. Write n as a sum of terms, greedily. The player to move wins exactly when
//! the smallest is within the limit. So the usual game is lost exactly when n is a term.
//!
//! **Proof.** What is left after a term a is less than the step after a, so in a greedy sum each
//! term is more than k times the next, and every sum of that kind is greedy. Taking the smallest
//! term therefore leaves a loss. And a take t that leaves a smallest term above kt has terms that
//! fit below it, so it is a sum of n's own lowest terms.
//!
//! **Cost.** Terms with the same step are kept as one run: at most n/k runs, and about k·ln(n/k²) + k
//! for n above k². Every function panics if k is 0 or more than 2^22 runs are needed, which never
//! happens with k ≤ 10^5 or with n/k ≤ 4 × 10^6.

const MOST_RUNS: usize = 1 << 22;

/// The sequence as far as `n`: each run's first term and its step.
fn runs(n: u64, k: u64) -> Vec<(u64, u64)> {
    assert!(k > 0, "k must be at least 1");
    // The steps are the terms themselves; the last one is a term of run `at`.
    let (mut runs, mut at) = (vec![(1u64, 1u64)], 0);
    loop {
        let (first, step) = runs[runs.len() - 1];
        let last = k.checked_mul(step).map(|most| most - (most - first) % step);
        let Some(next) = last.and_then(|last| last.checked_add(step)).filter(|&next| next <= n)
        else {
            return runs;
        };
        assert!(runs.len() < MOST_RUNS, "n = {n} with k = {k} needs more than 2^22 runs of terms");
        at += usize::from(runs.get(at + 1).is_some_and(|&(first, _)| first <= step));
        runs.push((next, step + runs[at].1));
    }
}

/// The terms of `n`'s greedy sum, largest first.
fn terms(mut n: u64, k: u64) -> Vec<u64> {
    let (runs, mut terms) = (runs(n, k), Vec::new());
    while n > 0 {
        let (first, step) = runs[runs.partition_point(|&(first, _)| first <= n) - 1];
        let rest = (n - first) % step;
        terms.push(n - rest);
        n = rest;
    }
    terms
}

/// Whether the player to move wins a pile of `n`, taking at most `limit` now.
///
/// ```
/// use common::games::k_times;
/// assert!(!k_times::first_wins(16, 15, 1));
/// assert!(k_times::first_wins(19, 18, 3));
/// ```
pub fn first_wins(n: u64, limit: u64, k: u64) -> bool {
    winning_move(n, limit, k).is_some()
}

/// Every take that wins, smallest first.
///
/// ```
/// assert!(common::games::k_times::winning_moves(11, 11, 1).eq([1, 3, 11]));
/// assert_eq!(common::games::k_times::winning_move(19, 18, 3), Some(4));
/// ```
pub fn winning_moves(n: u64, limit: u64, k: u64) -> impl Iterator<Item = u64> {
    let (mut terms, mut take) = (terms(n, k), 0);
    let sums = std::iter::from_fn(move || {
        take += terms.pop()?;
        Some((take, terms.last().copied()))
    });
    let wins = move |&(take, next): &(u64, Option<u64>)| {
        take <= limit && next.map_or(true, |next| next.div_ceil(k) > take)
    };
    sums.filter(wins).map(|(take, _)| take)
}

/// The smallest take that wins.
pub fn winning_move(n: u64, limit: u64, k: u64) -> Option<u64> {
    winning_moves(n, limit, k).next()
}
