//! Grundy's game: a move splits a heap into two of different sizes.
//!
//! **What is known.** No period and no closed form, so the values are tabulated, by the
//! sparse-space method.
//!
//! **Cost.** A few thousand steps a heap.

use super::heap::Table;
use super::heap_rules::{Rule, Rules};

/// The largest losing heap that anyone has found. That there is no larger one is not proved; this
/// crate's tests compute that there is none up to 10^6.
pub const LAST_KNOWN_LOSS: u64 = 1222;

/// The values of the heaps up to `limit`.
///
/// ```
/// use common::games::grundys_game::{table, LAST_KNOWN_LOSS};
/// assert!(!table(2000).first_wins(LAST_KNOWN_LOSS));
/// ```
pub fn table(limit: u64) -> Table {
    let split = Rule { take: 0, leaves: [false, false, true] };
    Table::build(Rules { each: vec![split], unequal: true }, limit)
}
