//! Grundy values of Wythoff's game, for when it is one of a sum.
//!
//! No closed form is known, so they are tabulated: each is the least value that is missing from its
//! row, its column and its diagonal so far. These are kept as bit sets.
//!
//! **Cost.** For n by n piles, n² values and about n³/64 steps.

/// The Grundy values of all positions up to a bound.
///
/// ```
/// let table = common::games::wythoff_grundy::Table::new(10, 10);
/// assert_eq!(table.grundy(3, 5), 0);
/// assert_eq!(table.grundy(2, 2), 1);
/// ```
#[derive(Clone, Debug)]
pub struct Table(Vec<Vec<u32>>);

impl Table {
    /// Tabulates piles of up to `most_a` and `most_b` stones.
    ///
    /// ```
    /// assert_eq!(common::games::wythoff_grundy::Table::new(0, 99).grundy(0, 99), 99);
    /// ```
    pub fn new(most_a: usize, most_b: usize) -> Self {
        // A value is at most the number of moves.
        let words = (most_a + most_b + most_a.min(most_b)) / 64 + 1;
        let sets = |count| vec![vec![0u64; words]; count];
        let (mut columns, mut diagonals) = (sets(most_b + 1), sets(most_a + most_b + 1));
        let rows = (0..=most_a).map(|a| {
            let mut row = vec![0; words];
            let values =
                columns.iter_mut().zip(&mut diagonals[most_a - a..]).map(|(column, diagonal)| {
                    let used = (0..words).map(|at| row[at] | column[at] | diagonal[at]);
                    let (at, word) =
                        used.enumerate().find(|&(_, word)| word != u64::MAX).expect("a free value");
                    for set in [&mut row, column, diagonal] {
                        set[at] |= 1 << word.trailing_ones();
                    }
                    64 * at as u32 + word.trailing_ones()
                });
            values.collect()
        });
        Self(rows.collect())
    }

    /// The Grundy value. Panics beyond the table.
    ///
    /// ```
    /// assert_eq!(common::games::wythoff_grundy::Table::new(4, 4).grundy(4, 4), 7);
    /// ```
    pub fn grundy(&self, a: usize, b: usize) -> u64 {
        self.0[a][b].into()
    }

    /// The takes from `a` and `b` of a move to a position of that Grundy value, if there is one.
    ///
    /// ```
    /// assert_eq!(common::games::wythoff_grundy::Table::new(4, 4).move_to(4, 4, 0), Some((4, 4)));
    /// ```
    pub fn move_to(&self, a: usize, b: usize, value: u64) -> Option<(usize, usize)> {
        let mut takes = (1..=a.max(b)).flat_map(|take| [(take, take), (take, 0), (0, take)]);
        takes.find(|&(x, y)| x <= a && y <= b && self.grundy(a - x, b - y) == value)
    }
}
