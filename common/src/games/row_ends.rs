//! A move takes the first or the last number of a row, and each player wants the greatest sum.
//!
//! **Theorem.** Three neighbours a ≤ b ≥ c may be replaced by the one number a − b + c, and the
//! difference of the scores stays the same. Once no such three are left, the row falls and then
//! rises, and it is best to take the larger end every time.
//!
//! **Proof.** Let V be the difference, and let no number exceed M. For a row T with an end x,
//! V(T) + V(T − x) ≤ 2M − x: the sum is x if x is the best move, and if the other end y is, the
//! reply x bounds it by y − x + V(T − x) + V(T − x − y), to which induction applies. By that bound
//! and induction, an M at an end is a best move, and a row that falls and rises always has one there.
//! For the replacement, in outline: either player can follow the best plan for the shorter row, by
//! answering a or c with b, and taking the third after such an answer. An opponent who leaves b or
//! the third for later only changes which of them takes what, at no gain since b is the greatest.
//!
//! **Cost.** Linear, with a stack, in place of the usual table of n² ranges. The numbers may be any
//! `i64`; a function panics if its answer does not fit one.

/// An end of the row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum End {
    /// The first number.
    Front,
    /// The last number.
    Back,
}

fn lead(row: &[i64]) -> i128 {
    let mut valley = Vec::new();
    for &number in row {
        let mut c = i128::from(number);
        while let [.., a, b] = valley[..] {
            if a > b || b < c {
                break;
            }
            valley.truncate(valley.len() - 2);
            c += a - b;
        }
        valley.push(c);
    }
    let (mut rest, mut lead, mut sign) = (&valley[..], 0, 1);
    while let (Some(front), Some(back)) = (rest.first(), rest.last()) {
        (lead, sign) = (lead + sign * front.max(back), -sign);
        rest = if front >= back { &rest[1..] } else { &rest[..rest.len() - 1] };
    }
    lead
}

/// The first player's points less the second's.
///
/// ```
/// assert_eq!(common::games::row_ends::difference(&[4, 5, 1, 3]), 3);
/// ```
pub fn difference(row: &[i64]) -> i64 {
    lead(row).try_into().expect("a score must fit i64")
}

/// The first player's points.
///
/// ```
/// assert_eq!(common::games::row_ends::total(&[4, 5, 1, 3]), 8);
/// ```
pub fn total(row: &[i64]) -> i64 {
    let sum: i128 = row.iter().map(|&number| i128::from(number)).sum();
    ((sum + lead(row)) / 2).try_into().expect("a score must fit i64")
}

/// The end to take; the front if both are as good, and `None` for an empty row.
///
/// ```
/// use common::games::row_ends::{self, End};
/// assert_eq!(row_ends::best_move(&[4, 5, 1, 3]), Some(End::Back));
/// ```
pub fn best_move(row: &[i64]) -> Option<End> {
    let (&front, rest) = row.split_first()?;
    Some(if i128::from(front) - lead(rest) == lead(row) { End::Front } else { End::Back })
}
