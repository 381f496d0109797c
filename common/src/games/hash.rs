//! The solvers' hash table: std's, with a hash of one multiplication a word.
//!
//! Each table draws its own seed and factor from the system, so no input can be prepared to collide.

use std::collections::{hash_map::RandomState, HashMap};
use std::hash::{BuildHasher, Hasher};

pub(super) type FastMap<K, V> = HashMap<K, V, Folding>;

/// Mixes a word in by folding the halves of a 128-bit product together.
#[derive(Clone)]
pub(super) struct Folding {
    state: u64,
    factor: u64,
}

#[inline]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

impl Default for Folding {
    fn default() -> Self {
        let random = RandomState::new();
        Self { state: random.hash_one(0), factor: random.hash_one(1) | 1 << 63 | 1 }
    }
}

impl BuildHasher for Folding {
    type Hasher = Self;

    #[inline]
    fn build_hasher(&self) -> Self {
        self.clone()
    }
}

impl Hasher for Folding {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let mut words = bytes.chunks_exact(8);
        for word in &mut words {
            self.write_u64(u64::from_le_bytes(word.try_into().expect("eight bytes")));
        }
        // The leading 1 tells a short tail from one that starts with zeros.
        self.write_u64(words.remainder().iter().fold(1, |word, &byte| word << 8 | u64::from(byte)));
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.state = fold(self.state ^ word, self.factor);
    }

    /// A second fold, since an unlucky factor alone would bunch evenly spaced keys.
    #[inline]
    fn finish(&self) -> u64 {
        fold(self.state, 0x9E37_79B9_7F4A_7C15)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn evenly_spaced_keys_spread_over_the_buckets() {
        let mut rng = fastrand::Rng::with_seed(1);
        for step in (0..52).map(|bit| 1u64 << bit).chain([107_897, 126_271, 1_000_000_007]) {
            let hash = Folding { state: rng.u64(..), factor: rng.u64(..) | 1 << 63 | 1 };
            let buckets: HashSet<_> = (0..4096).map(|n| hash.hash_one(n * step) % 4096).collect();
            // Random keys would fill 63 in 100.
            assert!(buckets.len() > 2300, "{} buckets at a step of {step}", buckets.len());
        }
    }

    #[test]
    fn each_table_hashes_in_its_own_way() {
        assert_ne!(Folding::default().hash_one(7), Folding::default().hash_one(7));
    }
}
