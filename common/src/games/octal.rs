//! Octal games: digit t of the code says what taking t stones from a heap may leave.
//! That is 1 for no heap, plus 2 for one heap, plus 4 for two. A 4 before the point allows a split
//! with no take. Kayles is 0.77, Dawson's chess 0.137.
//!
//! **Method.** Values are tabulated, by the sparse-space method where that applies, until they
//! prove a period as [`heap`](super::heap) explains.
//!
//! **Cost.** For n heaps, n²/4 steps for each digit of 4 or more at worst; nearly linear for a
//! game with a sparse space, such as 0.16.

use super::heap::Table;
use super::heap_rules::{Rule, Rules};
use super::Error;

/// The values of the game with this `code`, for heaps up to `limit` or until a period is proved.
/// The limit bounds the work: not every game is known to have a period.
///
/// ```
/// use common::games::{heap::Period, octal};
/// let dawson = octal::table(".137", 1000)?;
/// assert_eq!(dawson.period(), Some(Period { start: 52, len: 34 }));
/// assert!(dawson.winning_move(1_000_000_000_000_000_001).is_some());
/// # Ok::<(), common::games::Error>(())
/// ```
pub fn table(code: &str, limit: u64) -> Result<Table, Error> {
    let (whole, digits) = code.split_once('.').unwrap_or((code, ""));
    let octal = digits.bytes().all(|digit| matches!(digit, b'0'..=b'7'));
    if !octal || !(whole == "0" || whole == "4" || whole.is_empty() && !digits.is_empty()) {
        return Err(Error::new("an octal code is 0 or 4, a point, and digits from 0 to 7"));
    }
    let digits = [whole.bytes().next().unwrap_or(b'0')].into_iter().chain(digits.bytes());
    let rule = |(take, digit): (u64, u8)| Rule { take, leaves: [1, 2, 4].map(|b| digit & b != 0) };
    let each = (0..).zip(digits).filter(|&(_, digit)| digit != b'0').map(rule);
    Ok(Table::build(Rules { each: each.collect(), unequal: false }, limit))
}
