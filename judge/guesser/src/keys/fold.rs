//! Folds: each makes one number of a list. That of an empty list is 0, but for its mex.

use crate::formula::numbers::{gcd, Int};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fold {
    Len,
    Xor,
    Sum,
    Least,
    Greatest,
    First,
    Gcd,
    /// The least positive number that is missing.
    Mex,
    /// The first such place, from 1, for this and the next.
    PlaceOfLeast,
    PlaceOfGreatest,
    /// Whether in some binary column the number of ones is no multiple of this.
    Columns(usize),
    /// This and the next two take the results of a condition.
    Count,
    Any,
    /// How many at the start meet it.
    Leading,
}

use Fold::*;

impl Fold {
    pub fn apply(self, list: &[Int]) -> Int {
        let each = list.iter().copied();
        let place =
            |wanted: Int| list.iter().position(|&x| x == wanted).map_or(0, |at| at as Int + 1);
        match self {
            Len => list.len() as Int,
            Xor => each.fold(0, |xor, x| xor ^ x),
            Sum | Count => each.fold(0, Int::saturating_add),
            Least => each.min().unwrap_or(0),
            Greatest | Any => each.max().unwrap_or(0),
            First => list.first().copied().unwrap_or(0),
            Mex => (1..).find(|x| !list.contains(x)).unwrap_or(0),
            Gcd => each.fold(0, gcd),
            PlaceOfLeast => place(Least.apply(list)),
            PlaceOfGreatest => place(Greatest.apply(list)),
            Columns(modulus) => {
                let mut columns = 0..Int::BITS - Greatest.apply(list).leading_zeros();
                let ones = |bit| list.iter().filter(|&&x| x >> bit & 1 == 1).count();
                columns.any(|bit| ones(bit) % modulus != 0).into()
            }
            Leading => each.take_while(|&x| x == 1).count() as Int,
        }
    }

    /// Whether it is true or false, and no number.
    pub fn is_flag(self) -> bool {
        matches!(self, Any | Columns(_))
    }

    pub fn heeds_order(self) -> bool {
        matches!(self, First | PlaceOfLeast | PlaceOfGreatest | Leading)
    }

    pub fn bits(self) -> f64 {
        match self {
            // The condition has paid for the comparison.
            Any => -2.0,
            Count | Leading => 0.5,
            Len => 1.5,
            Sum => 1.8,
            Xor | Least | Greatest => 2.0,
            First => 2.5,
            Gcd | Mex | PlaceOfLeast | PlaceOfGreatest => 4.5,
            Columns(modulus) => 2.0 + modulus as f64,
        }
    }
}
