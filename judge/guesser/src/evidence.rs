//! Whether a table is evidence enough for a formula that fits it.

use crate::formula::numbers::{bits_of, Int};
use crate::rows::{self, Row};
use crate::{position::Entry, scope::Scope};
use std::collections::HashMap;

/// The most bits that a formula for a whole table may have: two thirds of what the table says.
pub fn allowance(rows: &[Row]) -> f64 {
    let allowance = information(rows) * 2.0 / 3.0 - 1.0;
    let [first, _] = rows::values(rows)[..] else { return allowance };
    // A handful of losing positions lie on many a curve, however large the table around them.
    // Each but the first is worth a few bits.
    let rows = half(rows);
    let firsts = rows.iter().filter(|row| row.value == first).count();
    allowance.min(5.0 * (firsts.min(rows.len() - firsts) as f64 - 1.0))
}

/// The same for positions of any shape. Rows that differ only in an order that never matters count
/// once.
pub fn allowance_for_positions(rows: &[Entry], scope: &Scope) -> f64 {
    let is_ascending = |row: &&Entry| row.at.windows(2).all(|pair| pair[0] <= pair[1]);
    let own = rows.iter().filter(|row| scope.order_matters != Some(false) || is_ascending(row));
    allowance(&Vec::from_iter(
        (0..).zip(own.take(20_000)).map(|(n, row)| Row::single(n, row.value)),
    ))
}

/// The rows without those that only repeat another with the piles exchanged.
fn half(rows: &[Row]) -> Vec<Row> {
    let symmetric = rows::symmetric(rows);
    rows.iter().filter(|row| !symmetric || row.at[0] <= row.at[1]).copied().collect()
}

/// How much `rows` say, in bits, to someone who knows no pattern but how common each value is, or
/// each step from one value to the next. A formula has to say the same in far fewer.
pub fn information(rows: &[Row]) -> f64 {
    let mut rows = half(rows);
    let mut least = f64::MAX;
    for _ in 0..if rows.iter().any(|row| row.at[1] != 0) { 2 } else { 1 } {
        rows.sort_unstable();
        let values: Vec<Int> = rows.iter().map(|row| row.value).collect();
        let mut steps: Vec<Int> = values.windows(2).map(|pair| pair[1] - pair[0]).collect();
        // With two values, a step only says whether the value changes, which is news if it is rare.
        let changes = steps.iter().filter(|&&step| step != 0).count();
        if values.iter().all(|&value| value == 0 || value == 1) && 2 * changes < steps.len() {
            steps.iter_mut().for_each(|step| *step = step.abs());
        }
        let first = values.first().map_or(0.0, |&value| bits_of(value));
        least = least.min(coded(&values)).min(first + coded(&steps));
        rows.iter_mut().for_each(|row| row.at.reverse());
    }
    least
}

/// The length of `numbers` in a code that learns how common each one is as it goes.
fn coded(numbers: &[Int]) -> f64 {
    let mut counts: HashMap<Int, f64> = HashMap::new();
    let mut bits = 0.0;
    for (seen, &number) in numbers.iter().enumerate() {
        let novelty = (counts.len() as f64 + 1.0) / 2.0;
        let count = counts.entry(number).or_insert(0.0);
        let (weight, spelling) =
            if *count > 0.0 { (*count, 0.0) } else { (novelty, bits_of(number)) };
        bits += ((seen as f64 + novelty) / weight).log2() + spelling;
        *count += 1.0;
    }
    bits
}

/// Whether exceptions at these ascending `sizes` look finished, in a table from `start` to `end`.
///
/// Exceptions at 2, 8, 32 and 128 are a pattern of their own, and the next is due at 512. So the
/// table must go on for longer the more they thin out, and longer still if the rule is `plain`,
/// because then the exceptions are all that the table shows.
pub fn exceptions_have_ended(sizes: &[Int], start: Int, end: Int, plain: bool) -> bool {
    let scale = |size: Int| (size - start + 1) as f64;
    let Some(last) = sizes.last().map(|&size| scale(size)) else { return true };
    let (mut before, mut thinning) = (1.0, 1.0f64);
    for size in sizes.iter().map(|&size| scale(size)) {
        if size * 8.0 > last {
            thinning = thinning.max(size / before);
        }
        before = size;
    }
    let (least, most) = if plain { (4.0, 32.0) } else { (2.0, 8.0) };
    scale(end) >= last * (1.5 * thinning).clamp(least, most)
}

/// Whether a period along `pile` may be only the last level that the table shows of a pattern in
/// the digits. The parity of trailing zeros nearly repeats after 16, and more nearly after 32, and
/// so in any table it has some period. Such a period needs many more rounds to be believed.
pub fn period_may_grow(rows: &[Row], pile: usize, period: Int) -> bool {
    let (start, _) = rows::start_and_step(rows, pile);
    if rows.iter().any(|row| row.at[pile] - start >= 8 * period) {
        return false;
    }
    let later = &rows[rows.len() / 4..];
    let changes = |shift: Int| {
        let differs = |row: &&Row| {
            let mut at = row.at;
            at[pile] -= shift;
            rows::find(rows, at).is_some_and(|value| value != row.value)
        };
        later.iter().filter(differs).count()
    };
    [2, 3].into_iter().filter(|base| period % (base * base) == 0 && period >= 8).any(|base| {
        let levels = [1, 2, 3].map(|level| changes(period / Int::pow(base, level)));
        6 * levels[0] <= later.len() && 2 * levels[1].max(levels[2]) > 3 * levels[0]
    })
}
