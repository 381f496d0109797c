//! Coins on a grid: a move picks rows by one rule, columns by another, and turns where they cross.
//! Each is a [`Rule`]. The coin in the last row and column must go from heads to tails.
//!
//! **Theorem** (the Tartan theorem). A lone head has the [nim product](super::nimber) of its row's
//! value a and its column's value b, and a grid has the xor of its heads.
//!
//! **Proof.** If the other rows of a move have the xor a′ and the other columns b′, then by induction
//! and distributivity it leaves (a ⊗ b) ⊕ ((a ⊕ a′) ⊗ (b ⊕ b′)). That is never a ⊗ b, as a field has
//! no divisors of zero; and over a′ < a and b′ < b it is the set whose mex defines a ⊗ b.
//!
//! **Cost.** One nim product a head. A move takes up to min(a, b) more, and lists its rows and
//! columns.

use super::coins::{distinct, head_to_lower, Rule};
use super::{nim, nimber};

/// The coins at these rows and columns are turned. Both lists ascend.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The rows, from 0.
    pub rows: Vec<u64>,
    /// The columns, from 0.
    pub columns: Vec<u64>,
}

/// The game with the first rule for rows and the second for columns. A head is `(row, column)`.
///
/// ```
/// use common::games::{coins_product::Product, ruler::Ruler};
/// // Rugs: turn a whole rectangle.
/// let rugs = Product(Ruler, Ruler);
/// assert_eq!(rugs.coin((3, 3)), 6);
/// assert!(!rugs.first_wins([(1, 1), (0, 0), (0, 1)]));
/// let turn = rugs.winning_move([(1, 1), (0, 1)]).unwrap();
/// assert_eq!((turn.rows, turn.columns), (vec![1], vec![0, 1]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Product<R, C>(pub R, pub C);

impl<R: Rule, C: Rule> Product<R, C> {
    /// The Grundy value of a lone head.
    pub fn coin(&self, (row, column): (u64, u64)) -> u64 {
        nimber::product(self.0.coin(row), self.1.coin(column))
    }

    /// The Grundy value of a grid with these heads.
    pub fn grundy(&self, heads: impl IntoIterator<Item = (u64, u64)>) -> u64 {
        nim::grundy(distinct(heads).into_iter().map(|head| self.coin(head)))
    }

    /// Whether the player to move wins.
    pub fn first_wins(&self, heads: impl IntoIterator<Item = (u64, u64)>) -> bool {
        self.grundy(heads) != 0
    }

    /// A winning move.
    pub fn winning_move(&self, heads: impl IntoIterator<Item = (u64, u64)>) -> Option<Move> {
        self.move_to(heads, 0)
    }

    /// A move to that Grundy value; there is one whenever it is below the grid's own.
    pub fn move_to(&self, heads: impl IntoIterator<Item = (u64, u64)>, value: u64) -> Option<Move> {
        let ((row, column), value) = head_to_lower(heads, |head| self.coin(head), value)?;
        let (a, b) = (self.0.coin(row), self.1.coin(column));
        let (small, large, change) = (a.min(b), a.max(b), nimber::product(a, b) ^ value);
        // Each way to lower the smaller value leaves one value for the larger to take.
        let (x, y) = (0..small).find_map(|x| {
            let y = large ^ nimber::product(change, nimber::inverse(small ^ x)?);
            (y < large).then_some(if a <= b { (x, y) } else { (y, x) })
        })?;
        Some(Move { rows: self.0.turn_to(row, x)?, columns: self.1.turn_to(column, y)? })
    }
}
