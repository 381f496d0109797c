//! Games on heaps that shrink and may split.
//! It is what [`subtraction`](super::subtraction), [`octal`](super::octal) and
//! [`grundys_game`](super::grundys_game) have in common.
//!
//! Their Grundy values are tabulated. A table goes on for ever once a period is *proved*:
//!
//! **Theorem** (Guy, Smith). Let a move take at most t. If G(n + p) = G(n) for all n from s up to
//! but not including 2s + p + t, with s ≥ 1, then it holds for all n ≥ s. If no move splits or
//! depends on what is left, s + t is far enough and s may be 0.
//!
//! **Proof.** Beyond that, a move on n + p leaves a heap of at least s + p, and the same move on n
//! leaves that heap smaller by p and of the same value; and the other way round. With s = 0 the
//! smaller heap could be empty, which is a different move: game 0.4 starts 0, 0, 0 and goes on 1.
//!
//! **Cost.** Looking for a period is linear in the table.

pub use super::heap_rules::Move;
use super::{heap_rules::Rules, sparse::Sparse};

/// From heap `start` on, the values repeat every `len`. Both are the least possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The preperiod, counting from heap 0.
    pub start: u64,
    /// The period.
    pub len: u64,
}

/// The Grundy values of a heap game: up to a limit, or for every heap if it has a [`Period`].
///
/// Asking about a heap that it does not [cover](Self::covers) panics.
///
/// ```
/// use common::games::{grundys_game, heap::{Move, Period}, octal, subtraction};
/// assert_eq!(octal::table("0.4", 1000)?.period(), Some(Period { start: 54, len: 34 }));
/// assert_eq!(octal::table("0.4", 2)?.period(), None);
/// assert_eq!(octal::table("0.77", 1000)?.grundy(1_000_000_000_000_000_000), 1);
/// assert_eq!(subtraction::table(&[1, 3, 4], 100)?.move_to(5, 2).unwrap().take, 1);
/// let table = grundys_game::table(100);
/// assert!(table.covers(100) && !table.covers(101) && !table.first_wins(7));
/// assert_eq!(table.winning_move(8), Some(Move { take: 0, left: (1, 7) }));
/// # Ok::<(), common::games::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    rules: Rules,
    values: Vec<u32>,
    period: Option<Period>,
}

impl Table {
    /// Tabulates heaps up to `limit`, or until a period is proved.
    pub(super) fn build(rules: Rules, limit: u64) -> Self {
        let mut sparse = Sparse::new(&rules);
        let (mut values, mut period) = (Vec::new(), None);
        while period.is_none() && values.len() as u64 <= limit {
            let goal = (values.len() as u64 * 9 / 8 + 64).min(limit);
            while values.len() as u64 <= goal {
                values.push(sparse.next(&values));
            }
            // No theorem covers splits that must be unequal.
            period = if rules.unequal { None } else { prove(&rules, &values) };
        }
        Self { rules, values, period }
    }

    /// The period, if the tabulated values prove one.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// Whether the value of heap `n` is known.
    pub fn covers(&self, n: u64) -> bool {
        self.period.is_some() || n < self.values.len() as u64
    }

    /// The Grundy value of heap `n`.
    pub fn grundy(&self, n: u64) -> u64 {
        assert!(self.covers(n), "heap {n} is beyond the table, and no period is proved");
        let index = match self.period {
            Some(Period { start, len }) if n >= start => start + (n - start) % len,
            _ => n,
        };
        self.values[index as usize].into()
    }

    /// Whether the player to move wins heap `n` alone.
    pub fn first_wins(&self, n: u64) -> bool {
        self.grundy(n) != 0
    }

    /// A move that wins heap `n` alone.
    pub fn winning_move(&self, n: u64) -> Option<Move> {
        self.move_to(n, 0)
    }

    /// A move from heap `n` to heaps whose Grundy values xor to `value`, if there is one.
    pub fn move_to(&self, n: u64, value: u64) -> Option<Move> {
        if self.grundy(n) == value {
            return None;
        }
        // A smaller part beyond one period has the value of one within it.
        let far_enough = self.period.map_or(n, |period| period.start + period.len);
        let splits = self.rules.splitting_takes().flat_map(|take| {
            let rest = n.saturating_sub(take);
            (1..=self.rules.last_split(rest).min(far_enough))
                .map(move |part| Move { take, left: (part, rest - part) })
        });
        let mut moves = self.rules.whole_moves(n).chain(splits);
        moves.find(|&Move { left: (a, b), .. }| self.grundy(a) ^ self.grundy(b) == value)
    }
}

/// The shortest period that `values` prove.
///
/// For each shift, the Z-algorithm, run from the end, gives how far back the values repeat.
fn prove(rules: &Rules, values: &[u32]) -> Option<Period> {
    let total = values.len();
    let back = |at: usize| values[total - 1 - at];
    let (mut runs, mut from, mut to) = (vec![0; total], 0, 0);
    let most = rules.each.last().map_or(0, |rule| rule.take);
    let only_takes = rules.each.iter().all(|rule| rule.leaves == [true, true, false]);
    // The number of values that prove a period.
    let evidence = |Period { start, len }| {
        most.saturating_add(if only_takes { start + len } else { 2 * (start.max(1) + len) })
    };
    for len in 1..total {
        let mut run = if len < to { runs[len - from].min(to - len) } else { 0 };
        while len + run < total && back(run) == back(len + run) {
            run += 1;
        }
        runs[len] = run;
        if len + run > to {
            (from, to) = (len, len + run);
        }
        let period = Period { start: (total - len - run) as u64, len: len as u64 };
        if evidence(period) <= total as u64 {
            return Some(period);
        }
    }
    None
}
