//! A search through small expressions for a key that settles the value, and for two that give it.

use crate::evidence::information;
use crate::formula::build::{binary, compose};
use crate::formula::cost;
use crate::formula::expr::Node;
use crate::formula::numbers::Int;
use crate::formula::op::Binary::*;
use crate::methods::bank::{fingerprint, Bank};
use crate::methods::outer;
use crate::pool::{Pool, Solver};
use crate::rows::{self, Row};

/// An expression is tried on so many rows before it is tried on the table.
const SAMPLE: usize = 32;

/// Few expressions have fewer bits than this for each unit of their size.
const BITS_A_UNIT: f64 = 2.4;

/// So many keys get a table of their own, on which every method is tried.
const DEEP_KEYS: usize = 3;

/// Tries expressions up to `largest` in size, and pairs of them that are a little larger.
pub fn offer(pool: &mut Pool, largest: usize, solver: Solver) {
    let sample = sample(pool.body());
    let Ok(wanted) = sample.iter().map(|row| row.value.try_into()).collect::<Result<Vec<i64>, _>>()
    else {
        return;
    };
    let mut bank = Bank::new(sample.iter().map(|row| row.at.into()).collect(), pool.piles);
    let (budget, mut deep) = (pool.budget, Vec::new());
    for size in 1..=largest {
        // The largest size is most of the work, and is for when nothing short has been found.
        if size as f64 * BITS_A_UNIT > pool.ceiling() || size == largest && pool.best() < 50.0 {
            return;
        }
        let finished = bank.grow(size < largest, budget, &mut |bank, recipe, keys| {
            if !promising(keys, &wanted, size <= 4) {
                return true;
            }
            let key = bank.expr(recipe);
            if cost::bits(&key) > pool.ceiling() {
                return true;
            }
            let Some(table) = outer::table(pool, &key) else { return true };
            outer::offer(pool, &key, &table);
            // If a count of bits or factors settles the value, the table says only as much as its ten
            // or so counts do, and some long expression would fit those by chance.
            if matches!(key.node, Node::Unary(_) | Node::Binary(Log | Multiplicity))
                && table.len() < 20
            {
                pool.allow_only(cost::bits(&key) + 0.6 * information(&table) + 3.0);
            }
            let shrinks = (12..=pool.rows.len() * 2 / 3).contains(&table.len());
            if size <= 4 && shrinks && deep.len() < DEEP_KEYS && is_new(&mut deep, &table) {
                for function in solver(&table, 1).iter().filter(|x| x.rule().constant().is_none()) {
                    pool.offer(compose(function, key.clone()));
                }
            }
            true
        });
        if !finished {
            return;
        }
        pairs(pool, &bank, &wanted, size, largest);
    }
    pairs(pool, &bank, &wanted, largest + 1, largest);
}

/// Whether `table` is more than an earlier one with its keys renamed.
fn is_new(earlier: &mut Vec<u64>, table: &[Row]) -> bool {
    let print = fingerprint(&table.iter().map(|row| row.value as i64).collect::<Vec<_>>());
    let new = !earlier.contains(&print);
    earlier.extend(new.then_some(print));
    new
}

/// Rows from all over the table, with each value in turn, so that rare values are among them.
fn sample(rows: &[Row]) -> Vec<Row> {
    let rows = &rows[..rows.len().min(4000)];
    let values = rows::values(rows);
    let mut groups = vec![Vec::new(); values.len().min(SAMPLE / 2)];
    let count = groups.len();
    for row in rows {
        groups[values.partition_point(|&x| x < row.value) * count / values.len()].push(*row);
    }
    let (mut sample, mut state) = (Vec::new(), 1u64);
    for turn in (0..count).cycle() {
        if sample.len() == SAMPLE.min(rows.len()) {
            break;
        }
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let group = &mut groups[turn];
        if !group.is_empty() {
            sample.push(group.swap_remove((state >> 33) as usize % group.len()));
        }
    }
    sample
}

/// Whether `keys` may settle the values. Distinct keys settle anything, so unless the expression is
/// `small` they also have to repeat, to part two values, or to be in line with the values.
fn promising(keys: &[i64], wanted: &[i64], small: bool) -> bool {
    let two_values = wanted.iter().all(|&value| value == 0 || value == 1);
    let (mut repeats, mut rising, mut falling) = (0, two_values, two_values);
    let step = |list: &[i64], index: usize| Int::from(list[index]) - Int::from(list[0]);
    let in_line =
        |x: usize| step(keys, x) * step(wanted, x - 1) == step(keys, x - 1) * step(wanted, x);
    let small = small || !two_values && (2..keys.len()).all(in_line);
    for (index, (&key, &value)) in keys.iter().zip(wanted).enumerate() {
        let mut repeated = false;
        for (&other, &its) in keys[..index].iter().zip(wanted) {
            if key == other && value != its {
                return false;
            }
            repeated |= key == other;
            rising &= value == its || (key < other) == (value < its);
            falling &= value == its || (key < other) != (value < its);
        }
        repeats += usize::from(repeated);
        if index == 15 && !(small || rising || falling || repeats >= 4) {
            return false;
        }
    }
    small || rising || falling || repeats >= keys.len() * 2 / 5
}

/// Offers each operation on two entries, whose sizes add up to `size`, that gives the values.
fn pairs(pool: &mut Pool, bank: &Bank, wanted: &[i64], size: usize, largest: usize) {
    let conditions = wanted.iter().all(|&value| value == 0 || value == 1);
    let ops: &[_] =
        if conditions { &[Eq, Ne, Lt, Le] } else { &[Add, Sub, Xor, Div, Mul, Min, Max, Rem] };
    // Large values rule out the most.
    let top = (0..wanted.len()).max_by_key(|&index| wanted[index]).unwrap_or(0);
    for left in (1..size).filter(|&left| left < largest && size - left < largest) {
        let right = bank.level(size - left);
        let tops: Vec<Int> = right.clone().map(|y| bank.values(y)[top].into()).collect();
        for x in bank.level(left) {
            if size as f64 * BITS_A_UNIT > pool.ceiling() || !pool.budget.spend(4 * right.len()) {
                return;
            }
            let own = bank.values(x);
            for &op in ops.iter().filter(|op| !op.commutes() || 2 * left <= size) {
                for (y, &other) in right.clone().zip(&tops) {
                    let gives = |index: usize, other: Int| {
                        op.apply(own[index].into(), other) == Some(wanted[index].into())
                    };
                    if gives(top, other)
                        && (0..own.len()).all(|index| gives(index, bank.values(y)[index].into()))
                    {
                        pool.offer(binary(op, bank.entry(x), bank.entry(y)));
                    }
                }
            }
        }
    }
}
