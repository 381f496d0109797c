//! `Grundy` against a mex by hand.

use crate::race::{race, ARRAY, HASH, LOOP};
use common::games::rules::{Grundy, Moves};
use std::collections::HashMap;

/// The mex over the moves of Kayles, given the values of smaller rows.
fn kayles_mex(n: usize, mut value: impl FnMut(usize) -> usize) -> usize {
    let mut seen = [false; 64];
    for take in 1..=n.min(2) {
        for left in 0..n + 1 - take {
            seen[value(left) ^ value(n - take - left)] = true;
        }
    }
    seen.iter().take_while(|&&seen| seen).count()
}

fn kayles_by_hash(&n: &usize) -> u64 {
    fn value(n: usize, memo: &mut HashMap<usize, usize>) -> usize {
        if let Some(&known) = memo.get(&n) {
            return known;
        }
        let mex = kayles_mex(n, |part| value(part, memo));
        *memo.entry(n).or_insert(mex)
    }
    value(n, &mut HashMap::new()) as u64
}

fn kayles_by_array(&n: &usize) -> u64 {
    fn value(n: usize, memo: &mut [usize]) -> usize {
        if memo[n] == usize::MAX {
            memo[n] = kayles_mex(n, |part| value(part, memo));
        }
        memo[n]
    }
    value(n, &mut vec![usize::MAX; n + 1]) as u64
}

fn kayles_by_loop(&most: &usize) -> u64 {
    let mut values = vec![0; most + 1];
    for n in 1..=most {
        values[n] = kayles_mex(n, |part| values[part]);
    }
    values[most] as u64
}

fn kayles(n: usize, moves: &mut Moves<usize>) {
    for take in 1..=n.min(2) {
        for left in 0..n + 1 - take {
            moves.split([left, n - take - left]);
        }
    }
}

/// The compiler makes a slower loop of `..=` here.
fn kayles_inclusive(n: usize, moves: &mut Moves<usize>) {
    for take in 1..=n.min(2) {
        for left in 0..=n - take {
            moves.split([left, n - take - left]);
        }
    }
}

fn in_order(most: usize, rules: impl Fn(usize, &mut Moves<usize>)) -> u64 {
    let mut game = Grundy::new(rules).numbered(most + 1, |n| n);
    for n in 0..most {
        game.grundy(n);
    }
    game.grundy(most)
}

/// Take at most half: the values grow with the heap.
fn half_by_loop(&most: &usize) -> u64 {
    let (mut values, mut seen_at) = (vec![0; most + 1], vec![0; most + 1]);
    for n in 1..=most {
        for take in 1..=n / 2 {
            seen_at[values[n - take]] = n;
        }
        values[n] = seen_at.iter().take_while(|&&at| at == n).count();
    }
    values[most] as u64
}

fn half(&most: &usize) -> u64 {
    in_order(most, |n, moves| {
        for take in 1..=n / 2 {
            moves.push(n - take);
        }
    })
}

pub fn races() {
    let (small, large) = ("Kayles at 1,500", "Kayles at 5,000");
    race(["`Grundy`", small, HASH], &1500, kayles_by_hash, |&n| Grundy::new(kayles).grundy(n));
    race(["`Grundy`", large, ARRAY], &5000, kayles_by_array, |&n| {
        Grundy::new(kayles).numbered(n + 1, |n| n).grundy(n)
    });
    race(["`Grundy`", large, LOOP], &5000, kayles_by_loop, |&most| in_order(most, kayles));
    let game = "The same, with `..=` in the rules";
    race(["`Grundy`", game, LOOP], &5000, kayles_by_loop, |&most| in_order(most, kayles_inclusive));
    race(["`Grundy`", "Take at most half of 10^4", LOOP], &10_000, half_by_loop, half);
}
