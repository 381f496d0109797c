//! A solver that knows only the rules, and the positions that the tests draw.

use fastrand::Rng;
use itertools::Itertools;
use std::{cell::RefCell, collections::HashMap, hash::Hash};

/// Plays out a game given as a function from a position to its moves and where each leads.
pub struct Oracle<P, F> {
    rules: F,
    /// Whether the player with no move wins.
    misere: bool,
    values: RefCell<HashMap<P, u64>>,
}

impl<P: Clone + Eq + Hash, M: Ord, F: Fn(&P) -> Vec<(M, P)>> Oracle<P, F> {
    pub fn new(rules: F) -> Self {
        Self { rules, misere: false, values: RefCell::default() }
    }

    pub fn misere(self) -> Self {
        Self { misere: true, ..self }
    }

    /// The least value that no move reaches. In misère play only "zero or not" means anything.
    pub fn grundy(&self, position: &P) -> u64 {
        if let Some(&value) = self.values.borrow().get(position) {
            return value;
        }
        let reached =
            (self.rules)(position).iter().map(|(_, next)| self.grundy(next)).collect_vec();
        let value = match reached.is_empty() {
            true => u64::from(self.misere),
            false => (0..).find(|value| !reached.contains(value)).unwrap(),
        };
        self.values.borrow_mut().insert(position.clone(), value);
        value
    }

    pub fn wins(&self, position: &P) -> bool {
        self.grundy(position) != 0
    }

    /// The legal moves that leave `value`, sorted.
    pub fn moves_to(&self, position: &P, value: u64) -> Vec<M> {
        let moves = (self.rules)(position).into_iter();
        moves.filter(|(_, next)| self.grundy(next) == value).map(|(m, _)| m).sorted().collect()
    }

    /// The legal moves that leave a loss, sorted.
    pub fn winning_moves(&self, position: &P) -> Vec<M> {
        self.moves_to(position, 0)
    }
}

/// Every list of up to `len` piles of up to `size`.
pub fn pile_lists(len: usize, size: u64) -> Vec<Vec<u64>> {
    let of_len = |len| vec![0..=size; len].into_iter().multi_cartesian_product();
    (0..=len).flat_map(of_len).collect()
}

/// Any `u64`: of every bit length, and often at the ends or beside a power of two.
pub fn any_u64(rng: &mut Rng) -> u64 {
    match rng.u8(..8) {
        0 => u64::MAX - rng.u64(..4),
        1 => (1u64 << rng.u32(..64)).saturating_sub(rng.u64(..3)),
        2 | 3 => rng.u64(..),
        _ => rng.u64(..) >> rng.u32(..64),
    }
}

/// Runs `test` many times on one seeded generator.
pub fn seeded(runs: usize, mut test: impl FnMut(&mut Rng)) {
    let mut rng = Rng::with_seed(2197);
    (0..runs).for_each(|_| test(&mut rng));
}
