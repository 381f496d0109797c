//! Grundy values of splitting games by the sparse-space method.
//!
//! Trying every split of every heap is quadratic. But in many games a bit mask sorts the values:
//! a heap is *rare* if its value has an even number of the mask's bits, and few heaps are. The xor
//! of two common values is rare, so every common option comes from a split with a rare part, and
//! those few splits give the least common value that is missing. The other splits are tried only
//! until each rare value below that has turned up, which is soon, unless the heap is rare itself.
//!
//! In some games the parity of the heap takes part, as one more bit below the value. The mask only
//! decides the order of the search: the values are exact whatever it is.

use super::heap_rules::Rules;

pub(super) struct Sparse<'a> {
    rules: &'a Rules,
    /// The takes that split.
    takes: Vec<usize>,
    /// Over a value shifted up, with the heap's parity in bit 0. With no bits, all heaps are rare.
    mask: usize,
    /// The rare heaps, ascending, with their values.
    rare: Vec<(u32, u32)>,
    /// For each value, the last heap that had it as an option. Every xor of values fits.
    seen: Vec<u32>,
}

impl<'a> Sparse<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let takes = rules.splitting_takes().map(|take| take as usize).collect();
        Self { rules, takes, mask: 0, rare: Vec::new(), seen: vec![0; 2] }
    }

    /// The value of the heap after `values`, which are those that this gave before.
    pub fn next(&mut self, values: &[u32]) -> u32 {
        let n = values.len();
        let heap = u32::try_from(n).expect("a table has fewer than 2^32 heaps");
        if n == 0 {
            return 0;
        } else if n >= 64 && n.is_power_of_two() {
            self.choose_mask(values);
        }
        let seen = &mut self.seen[..];
        for whole in self.rules.whole_moves(n as u64) {
            seen[values[whole.left.1 as usize] as usize] = heap;
        }
        for rest in self.takes.iter().map(|&take| n.saturating_sub(take)) {
            // With no mask, each split would come up twice.
            let end = if self.mask == 0 { rest / 2 + 1 } else { rest };
            let parts = &self.rare[..self.rare.partition_point(|&(part, _)| (part as usize) < end)];
            let forbidden = if self.rules.unequal { rest } else { 0 };
            for &(part, value) in parts.iter().filter(|&&(part, _)| 2 * part as usize != forbidden)
            {
                seen[(value ^ values[rest - part as usize]) as usize] = heap;
            }
        }
        if self.mask != 0 {
            self.search_rare_options(values);
        }

        let value =
            self.seen.iter().position(|&last| last != heap).expect("the top half is unused");
        self.seen.resize(self.seen.len().max(2 * (value + 1).next_power_of_two()), 0);
        if self.is_rare(n, value) {
            self.rare.push((heap, value as u32));
        }
        value as u32
    }

    /// Tries splits until no rare value is missing below the first missing common one.
    fn search_rare_options(&mut self, values: &[u32]) {
        let (n, heap) = (values.len(), values.len() as u32);
        let absent = |value: &usize| self.seen[*value] != heap;
        let bound = (0..self.seen.len()).filter(absent).find(|&value| !self.is_rare(n, value));
        let bound = bound.unwrap_or(self.seen.len());
        let (mut missing, mut from) = (0, 1);
        loop {
            missing += self.seen[missing..bound].iter().take_while(|&&last| last == heap).count();
            if missing == bound || from > n / 2 {
                return;
            }
            // A block at a time, so that the inner loop has nothing to decide.
            let to = from + 64;
            for rest in self.takes.iter().map(|&take| n.saturating_sub(take)) {
                let to = to.min(self.rules.last_split(rest as u64) as usize + 1);
                if from < to {
                    for (a, b) in values[from..to].iter().zip(values[..=rest - from].iter().rev()) {
                        self.seen[(a ^ b) as usize] = heap;
                    }
                }
            }
            from = to;
        }
    }

    /// The bits that the mask looks at. The parity is that of what a split leaves.
    fn bits(&self, heap: usize, value: usize) -> usize {
        value << 1 | (heap + self.takes.first().unwrap_or(&0)) & 1
    }

    fn is_rare(&self, heap: usize, value: usize) -> bool {
        (self.bits(heap, value) & self.mask).count_ones() % 2 == 0
    }

    /// A Walsh–Hadamard transform of the counts gives, for every mask at once, by how many the
    /// rare heaps outnumber the common ones.
    fn choose_mask(&mut self, values: &[u32]) {
        let mut surplus = vec![0i64; self.seen.len()];
        for (heap, &value) in values.iter().enumerate().skip(1) {
            surplus[self.bits(heap, value as usize)] += 1;
        }
        for bit in (0..surplus.len().ilog2()).map(|bit| 1 << bit) {
            for low in (0..surplus.len()).filter(|index| index & bit == 0) {
                let (a, b) = (surplus[low], surplus[low | bit]);
                (surplus[low], surplus[low | bit]) = (a + b, a - b);
            }
        }
        // The heap's parity helps only if every split leaves the same parity.
        let uniform = self.takes.windows(2).all(|pair| pair[0] % 2 == pair[1] % 2);
        let masks = (0..surplus.len()).filter(|mask| uniform || mask % 2 == 0);
        let best = masks.min_by_key(|&mask| surplus[mask]).unwrap_or(0);
        // It pays once under a quarter of the heaps are rare.
        self.mask = if 2 * surplus[best] < -(values.len() as i64) { best } else { 0 };
        let heaps = (0..).zip(values.iter().copied()).skip(1);
        self.rare =
            heaps.filter(|&(heap, value)| self.is_rare(heap as usize, value as usize)).collect();
    }
}
