//! Lists of rules: if a simple condition holds, a simple result; otherwise on to the next rule.

use crate::formula::build::{binary, by, int, not, when};
use crate::formula::cost;
use crate::formula::expr::Expr;
use crate::formula::op::Binary::{self, *};
use crate::methods::bank::{fingerprint, Bank};
use crate::pool::Pool;
use crate::rows::Row;
use std::collections::HashMap;

const WORDS: usize = 12;
const MOST_RULES: usize = 4;
const MOST_RESULTS: usize = 12;
const MOST_WRONG: f64 = 6.0;

/// So many of the best rules are followed up at each step.
const BREADTH: usize = 4;

/// A set of the rows that are looked at.
type Set = [u64; WORDS];

/// A condition with the rows where it holds, or a result with the rows that it gives.
struct Part {
    expr: Expr,
    bits: f64,
    rows: Set,
}

struct Parts {
    conditions: Vec<Part>,
    results: Vec<Part>,
}

pub fn offer(pool: &mut Pool) {
    let rows = choose(pool.body());
    if rows.len() < 24 || pool.ceiling() < 15.0 || pool.best() < 25.0 {
        return;
    }
    let mut bank = Bank::new(rows.iter().map(|row| row.at.into()).collect(), pool.piles);
    let largest = 6 - pool.piles;
    if !(0..largest).all(|_| bank.grow(true, pool.budget, &mut |_, _, _| true)) {
        return;
    }
    let conditions = conditions(&bank, largest, &rows);
    pool.budget.spend(conditions.len() * rows.len() / 2);
    let parts = Parts { conditions, results: results(&bank, largest, &rows) };
    parts.nearly(pool);
    parts.extend(pool, set(rows.len(), &|_| true), &mut Vec::new());
}

/// The first rows, and later ones from all over the table.
fn choose(rows: &[Row]) -> Vec<Row> {
    let (first, later) = rows[..rows.len().min(4000)].split_at(rows.len().min(WORDS * 32));
    let count = later.len().min(WORDS * 32);
    // The uneven stride keeps the choice from falling in step with a period.
    let spread = (0..count).map(|x| later[(x * later.len() + x * x * 7919 % later.len()) / count]);
    first.iter().copied().chain(spread).collect()
}

fn set(count: usize, has: &dyn Fn(usize) -> bool) -> Set {
    let mut set = [0; WORDS];
    (0..count).for_each(|index| set[index / 64] |= u64::from(has(index)) << (index % 64));
    set
}

fn size(set: &Set) -> f64 {
    set.iter().map(|word| word.count_ones()).sum::<u32>().into()
}

fn both(x: &Set, y: &Set) -> Set {
    std::array::from_fn(|word| x[word] & y[word])
}

fn without(x: &Set, y: &Set) -> Set {
    std::array::from_fn(|word| x[word] & !y[word])
}

fn part(expr: Expr, rows: Set) -> Part {
    Part { bits: cost::bits(&expr), expr, rows }
}

/// Comparisons of the bank's entries with small numbers and with each other, and their opposites.
fn conditions(bank: &Bank, largest: usize, rows: &[Row]) -> Vec<Part> {
    let all = set(rows.len(), &|_| true);
    let (mut conditions, mut seen) = (Vec::<Part>::new(), HashMap::new());
    let mut add = |x: &[i64], op: Binary, y: &[i64], expr: &dyn Fn() -> Expr| {
        let mut holds = [0; WORDS];
        for (word, (x, y)) in holds.iter_mut().zip(x.chunks(64).zip(y.chunks(64))) {
            for (x, y) in x.iter().zip(y).rev() {
                *word = *word << 1 | u64::from(x == y || op == Le && x < y);
            }
        }
        if holds == all || holds == [0; WORDS] {
            return;
        }
        let (new, opposite) = (part(expr(), holds), without(&all, &holds));
        let print = fingerprint(&holds.min(opposite).map(|word| word as i64));
        let place = *seen.entry(print).or_insert(conditions.len());
        if conditions.get(place).map_or(true, |known| new.bits < known.bits) {
            let pair = [part(not(new.expr.clone()), opposite), new];
            conditions.splice(place..conditions.len().min(place + 2), pair);
        }
    };
    let numbers: Vec<Vec<i64>> = (0..4).map(|number| vec![number; rows.len()]).collect();
    for size in 1..=largest {
        for x in bank.level(size).filter(|&x| !bank.is_number(x)) {
            let values = bank.values(x);
            for (number, column) in (0..).zip(&numbers) {
                for op in [Eq, Le] {
                    add(values, op, column, &|| by(op, bank.entry(x), number));
                }
            }
            for modulus in 2..=if size <= 3 { 3 } else { 2 } {
                let remainders: Vec<i64> = values.iter().map(|value| value % modulus).collect();
                let expr = || by(Eq, by(Rem, bank.entry(x), modulus.into()), 0);
                add(&remainders, Eq, &numbers[0], &expr);
            }
            for y in (1..=5 - size.min(5)).flat_map(|other| bank.level(other)) {
                for op in [Eq, Le] {
                    add(values, op, bank.values(y), &|| binary(op, bank.entry(x), bank.entry(y)));
                }
            }
        }
    }
    conditions
}

/// The numbers and entries that give the most rows.
fn results(bank: &Bank, largest: usize, rows: &[Row]) -> Vec<Part> {
    let values = crate::rows::values(rows);
    let constant = |&value| part(int(value), set(rows.len(), &|index| rows[index].value == value));
    let mut results: Vec<Part> = values.iter().take(4).map(constant).collect();
    if values.len() <= 2 {
        return results;
    }
    let gives = |x| set(rows.len(), &|index| rows[index].value == bank.values(x)[index].into());
    let mut entries: Vec<Part> =
        (0..bank.level(largest).end).map(|x| part(bank.entry(x), gives(x))).collect();
    while results.len() < MOST_RESULTS {
        // What an earlier result gives as well counts for less, so that the results differ.
        let worth = |entry: &Part| {
            let fresh = results.iter().map(|known| size(&without(&entry.rows, &known.rows)));
            fresh.fold(f64::MAX, f64::min) - entry.bits
        };
        let worths: Vec<f64> = entries.iter().map(worth).collect();
        let best = (0..entries.len()).max_by(|&x, &y| worths[x].total_cmp(&worths[y]));
        let Some(best) = best.filter(|&best| worths[best] > 0.0) else { break };
        results.push(entries.swap_remove(best));
    }
    results
}

impl Parts {
    /// Offers the single conditions that get only a few rows wrong; those may be exceptions.
    fn nearly(&self, pool: &mut Pool) {
        let [no, yes] = &self.results[..] else { return };
        for condition in &self.conditions {
            let wrong =
                size(&both(&condition.rows, &no.rows)) + size(&without(&yes.rows, &condition.rows));
            if wrong <= MOST_WRONG && 4.0 * wrong < size(&no.rows).min(size(&yes.rows)) {
                pool.offer(when(condition.expr.clone(), yes.expr.clone(), no.expr.clone()));
            }
        }
    }

    /// About how many bits it takes to give `rows` by one result and a list of its errors.
    fn unexplained(&self, rows: &Set) -> f64 {
        let total = size(rows);
        let wrong = self.results.iter().map(|result| size(&without(rows, &result.rows)));
        let wrong = wrong.fold(total, f64::min);
        let each = (self.results.len() as f64 - 1.0).clamp(1.0, 4.0).log2();
        let share = |count: f64| if count > 0.0 { count * (total / count).log2() } else { 0.0 };
        let listed = wrong.min(total / 2.0);
        share(listed) + share(total - listed) + wrong * each
    }

    /// Adds rules to `list` until they give the rows that are `left`. Each has to save more bits
    /// than it takes, or it would only be a way to list rows.
    fn extend<'a>(&'a self, pool: &mut Pool, left: Set, list: &mut Vec<(&'a Part, &'a Part)>) {
        let spent: f64 = list.iter().map(|rule| rule.0.bits + rule.1.bits).sum();
        let before = self.unexplained(&left);
        let mut best: Vec<(f64, &Part, &Part)> = Vec::new();
        if !pool.budget.spend(self.conditions.len() * (2 + self.results.len())) {
            return;
        }
        for condition in &self.conditions {
            let covered = both(&left, &condition.rows);
            if spent + condition.bits > pool.ceiling() || covered == [0; WORDS] || covered == left {
                continue;
            }
            let gives = |rows: &Set| {
                self.results.iter().find(|x| rows.iter().zip(&x.rows).all(|(x, y)| x & !y == 0))
            };
            let Some(result) = gives(&covered) else { continue };
            let rest = without(&left, &covered);
            let saved = before - self.unexplained(&rest) - condition.bits - result.bits;
            if saved <= 0.0 {
                continue;
            }
            if let Some(last) = gives(&rest) {
                let rules = list.iter().copied().chain([(condition, result)]).rev();
                pool.offer(rules.fold(last.expr.clone(), |rest, (condition, result)| {
                    when(condition.expr.clone(), result.expr.clone(), rest)
                }));
            } else {
                // Short conditions are likelier to be the game's own than ones that save more.
                let worth = saved.log2() - condition.bits / 6.0;
                best.insert(best.partition_point(|x| x.0 >= worth), (worth, condition, result));
                best.truncate(BREADTH);
            }
        }
        for (_, condition, result) in best {
            if list.len() + 1 < MOST_RULES {
                list.push((condition, result));
                self.extend(pool, without(&left, &condition.rows), list);
                list.pop();
            }
        }
    }
}
