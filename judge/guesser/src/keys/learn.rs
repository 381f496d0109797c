//! Learns the function of one pile from a table of lists. The rows give a number for each size of
//! pile, in one of three ways, and the methods for one number find the formula.

use crate::formula::{expr::Expr, numbers::Int};
use crate::position::Entry;
use crate::rows::{self, Row};
use crate::{pool::Budget, solve};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

const STEPS: u64 = 25_000_000;

/// Sizes beyond this many are left to the check of the whole formula.
const MOST_SIZES: usize = 300;

/// `losing` is the value of a loss, if the table says only who wins.
pub fn functions(rows: &[Entry], losing: Option<Int>) -> Vec<Expr> {
    let alone = rows.iter().filter(|row| row.at.len() == 1);
    let mut tables = match losing {
        None => vec![alone.map(|row| Row::single(row.at[0], row.value)).collect_vec()],
        Some(losing) => [2, 3].map(|piles| grundy_values(rows, losing, piles)).into(),
    };
    tables.push(classes(rows));
    let tables = tables.into_iter().unique().filter(|table| rows::values(table).len() > 1);
    let found = tables.flat_map(|table| solve::derived(&table, 1, 0, &Budget::new(STEPS)));
    found.filter(|function| function.uses(0) > 0).collect()
}

/// The least numbers whose xor is 0 in just the losing rows, for the sizes that are the largest of
/// some list of at least `piles` piles. Shorter lists say too little about the others.
fn grundy_values(rows: &[Entry], losing: Int, piles: usize) -> Vec<Row> {
    let mut values = BTreeMap::new();
    for (size, own) in rows.iter().chunk_by(|row| row.size()).into_iter().take(MOST_SIZES) {
        let (mut forced, mut barred, mut longest) = (None, BTreeSet::new(), 0);
        for row in own {
            let others = row.at.iter().filter(|&&pile| pile != size);
            let is_odd = (row.at.len() - others.clone().count()) % 2 == 1;
            longest = longest.max(row.at.len());
            match others.into_iter().try_fold(0, |xor, pile| Some(xor ^ values.get(pile)?)) {
                Some(xor) if is_odd && row.value == losing => forced = Some(xor),
                Some(xor) if is_odd => _ = barred.insert(xor),
                _ => {}
            }
        }
        if longest >= piles || size == 0 {
            values.extend(forced.or((0..).find(|x| !barred.contains(x))).map(|x: Int| (size, x)));
        }
    }
    values.into_iter().map(|(size, value)| Row::single(size, value)).collect()
}

/// Sizes that do the same beside every other pile get one number, in the order in which they come.
/// Those that do the same as no pile get 0.
fn classes(rows: &[Entry]) -> Vec<Row> {
    let mut beside: BTreeMap<Option<Int>, BTreeMap<Int, Int>> = BTreeMap::new();
    for row in rows {
        match *row.at {
            [other] => _ = beside.entry(None).or_default().insert(other, row.value),
            [x, y] => {
                for (size, other) in [(x, y), (y, x)] {
                    beside.entry(Some(size)).or_default().insert(other, row.value);
                }
            }
            _ => {}
        }
    }
    let mut kinds: Vec<&BTreeMap<Int, Int>> = Vec::new();
    let numbered = beside.iter().take(MOST_SIZES).filter_map(|(size, own)| {
        let agrees =
            |kind: &&BTreeMap<_, _>| own.iter().all(|(x, y)| kind.get(x).map_or(true, |z| y == z));
        let class = kinds.iter().position(agrees).unwrap_or_else(|| {
            kinds.push(own);
            kinds.len() - 1
        });
        Some(Row::single((*size)?, class as Int))
    });
    numbered.collect()
}
