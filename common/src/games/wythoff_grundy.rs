//! Grundy values of Wythoff's game, for when it is one of a sum.
//!
//! No closed form is known, so they are tabulated: each is the least value that is missing from its
//! row, its column and its diagonal so far. These are kept as bit sets.
//!
//! The value v of (a, b) lies from b − 2a to a + b, so the sets need only a window of values. The
//! upper bound is by induction. For the lower, of the b positions (a, b′) with b′ < b, at most v have
//! smaller values; each of the others has a move to v in an earlier row, and such a row has v once.
//!
//! **Cost.** For piles of up to a ≤ b, 4ab bytes and at most about a²b/20 steps.

/// The Grundy values of all positions up to a bound.
///
/// ```
/// let table = common::games::wythoff_grundy::Table::new(10, 10);
/// assert_eq!(table.grundy(3, 5), 0);
/// assert_eq!(table.grundy(2, 2), 1);
/// assert_eq!((table.grundy(4, 4), table.move_to(4, 4, 0)), (7, Some((4, 4))));
/// assert_eq!(common::games::wythoff_grundy::Table::new(0, 99).grundy(0, 99), 99);
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    most_a: usize,
    most_b: usize,
    /// By the greater pile, and then by the smaller.
    values: Vec<u32>,
}

impl Table {
    /// Tabulates piles of up to `most_a` and `most_b` stones.
    pub fn new(most_a: usize, most_b: usize) -> Self {
        let (short, long) = (most_a.min(most_b), most_a.max(most_b));
        let sets = vec![vec![0u64; 3 * short / 64 + 2]; short + 1];
        let (mut rows, mut diagonals, mut column) = (sets.clone(), sets.clone(), sets[0].clone());
        // The sets hold the values from 64 * `base` on.
        let (mut values, mut base) = (Vec::with_capacity((short + 1) * (long + 1)), 0);
        for b in 0..=long {
            if b.saturating_sub(2 * short) / 64 > base {
                base += 1;
                for set in rows.iter_mut().chain(&mut diagonals) {
                    set.remove(0);
                    set.push(0);
                }
            }
            diagonals.rotate_right(1);
            diagonals[0].fill(0);
            column.fill(0);
            for (row, diagonal) in rows.iter_mut().zip(&mut diagonals) {
                let used = (0..row.len()).map(|at| row[at] | column[at] | diagonal[at]);
                let (at, word) =
                    used.enumerate().find(|&(_, word)| word != u64::MAX).expect("a free value");
                for set in [row, &mut column, diagonal] {
                    set[at] |= 1 << word.trailing_ones();
                }
                values.push(64 * (base + at) as u32 + word.trailing_ones());
            }
        }
        Self { most_a, most_b, values }
    }

    /// The Grundy value. Panics beyond the table.
    pub fn grundy(&self, a: usize, b: usize) -> u64 {
        let Self { most_a, most_b, .. } = *self;
        assert!(
            a <= most_a && b <= most_b,
            "({a}, {b}) is beyond the table's ({most_a}, {most_b})"
        );
        self.values[a.max(b) * (most_a.min(most_b) + 1) + a.min(b)].into()
    }

    /// The takes from `a` and `b` of a move to a position of that Grundy value, if there is one.
    pub fn move_to(&self, a: usize, b: usize, value: u64) -> Option<(usize, usize)> {
        let mut takes = (1..=a.max(b)).flat_map(|take| [(take, take), (take, 0), (0, take)]);
        takes.find(|&(x, y)| x <= a && y <= b && self.grundy(a - x, b - y) == value)
    }
}
