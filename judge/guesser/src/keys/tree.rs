//! Rules on many keys: a condition gives the value, or parts the rows into two that have rules.

use super::catalogue::{self, Term};
use super::Keyed;
use crate::formula::build::{binary, by, not, var, when};
use crate::formula::op::Binary::*;
use crate::formula::{cost, expr::Expr, numbers::Int};
use itertools::{iproduct, Itertools};
use std::collections::HashSet;

/// The sample has at most this many positions.
pub const MOST_POSITIONS: usize = 64 * WORDS;
const WORDS: usize = 12;

/// So many of the simplest conditions are tried as a split: first, and further down.
const SPLITS: [usize; 2] = [500, 60];

/// So many splits that explain one side are followed up, down to this depth.
const BREADTH: usize = 3;
const DEPTH: usize = 3;

/// So many rules are kept for the same rows, so that rivals show.
const ALTERNATIVES: usize = 4;

/// A rule for fewer rows than this would only be a way to list them.
const FEWEST_ROWS: f64 = 4.0;

/// No formula with a split has fewer bits.
const SIMPLEST_SPLIT: f64 = 14.0;

/// A set of the sample's positions.
type Set = [u64; WORDS];

/// A test of one or two terms, and where it holds.
struct Condition {
    holds: Set,
    bits: f64,
    test: usize,
    terms: [usize; 2],
}

pub struct Rules<'a> {
    terms: &'a [Term],
    tests: Vec<Expr>,
    /// Simplest first.
    conditions: Vec<Condition>,
    /// Each value, with its rows.
    values: Vec<(Int, Set)>,
    /// Each term that may be the value, with the rows for which it is.
    results: Vec<(usize, Set)>,
    rows: Set,
}

fn set<T>(items: &[T], has: impl Fn(usize) -> bool) -> Set {
    let mut set = [0; WORDS];
    for index in 0..items.len() {
        set[index / 64] |= u64::from(has(index)) << (index % 64);
    }
    set
}

fn size(set: &Set) -> f64 {
    set.iter().map(|word| word.count_ones()).sum::<u32>().into()
}

/// The part of `rows` that is in `other`, or else outside it.
fn side(rows: &Set, other: &Set, inside: bool) -> Set {
    std::array::from_fn(|word| rows[word] & if inside { other[word] } else { !other[word] })
}

/// Whether `x` and `y` are the same on `rows`, after `y` is xored with `flip`.
fn agree(rows: &Set, x: &Set, y: &Set, flip: u64) -> bool {
    let mut word = 0;
    while word < WORDS && rows[word] & (x[word] ^ y[word] ^ flip) == 0 {
        word += 1;
    }
    word == WORDS
}

/// The tests as expressions, and all conditions that they make of `terms`.
fn conditions(terms: &[Term]) -> (Vec<Expr>, Vec<Condition>) {
    type Test = (Expr, fn(&[i64], &[i64]) -> Set);
    let (x, y, twice) = (|| var(0), || var(1), |z| by(Mul, z, 2));
    let divides = |modulus| by(Eq, by(Rem, x(), modulus), 0);
    let of_one: [Test; 8] = [
        (by(Eq, x(), 0), |x, _| set(x, |at| x[at] == 0)),
        (divides(2), |x, _| set(x, |at| x[at] % 2 == 0)),
        (by(Eq, x(), 1), |x, _| set(x, |at| x[at] == 1)),
        (by(Le, x(), 1), |x, _| set(x, |at| x[at] <= 1)),
        (by(Eq, x(), 2), |x, _| set(x, |at| x[at] == 2)),
        (by(Le, x(), 2), |x, _| set(x, |at| x[at] <= 2)),
        (divides(3), |x, _| set(x, |at| x[at] % 3 == 0)),
        (divides(4), |x, _| set(x, |at| x[at] % 4 == 0)),
    ];
    let of_two: [Test; 7] = [
        (binary(Eq, x(), y()), |x, y| set(x, |at| x[at] == y[at])),
        (binary(Le, x(), y()), |x, y| set(x, |at| x[at] <= y[at])),
        (binary(Lt, x(), y()), |x, y| set(x, |at| x[at] < y[at])),
        (binary(Le, twice(x()), y()), |x, y| set(x, |at| x[at] <= y[at] - x[at])),
        (binary(Lt, twice(x()), y()), |x, y| set(x, |at| x[at] < y[at] - x[at])),
        (binary(Le, x(), twice(y())), |x, y| set(x, |at| x[at] - y[at] <= y[at])),
        (binary(Lt, x(), twice(y())), |x, y| set(x, |at| x[at] - y[at] < y[at])),
    ];
    let mut wanted = Vec::new();
    for (x, term) in terms.iter().enumerate() {
        let count = if term.is_flag {
            1
        } else if x < 1500 {
            of_one.len()
        } else {
            4
        };
        wanted.extend((0..count).map(|test| (test, [x, x], term.bits)));
    }
    let numbers = terms.iter().positions(|term| !term.is_flag).collect_vec();
    for (reach, tests) in [(4000, 0..3), (2500, 3..of_two.len())] {
        for (test, (x, y)) in iproduct!(tests, catalogue::pairs(numbers.len(), reach).collect_vec())
        {
            let (x, y) = (numbers[x], numbers[y]);
            wanted.push((
                of_one.len() + test,
                [x, y],
                terms[x].bits + terms[y].bits - cost::bits(&var(0)),
            ));
        }
    }
    let tests = of_one.into_iter().chain(of_two).collect_vec();
    let bits = tests.iter().map(|(test, _)| cost::bits(test) - cost::bits(&var(0))).collect_vec();
    let all = wanted.into_iter().map(|(test, [x, y], own)| {
        let holds = tests[test].1(&terms[x].values, &terms[y].values);
        Condition { holds, bits: own + bits[test], test, terms: [x, y] }
    });
    let mut all = all.sorted_by(|x, y| x.bits.total_cmp(&y.bits)).collect_vec();
    let (mut seen, everywhere) =
        (HashSet::new(), terms.first().map_or([0; WORDS], |it| set(&it.values, |_| true)));
    seen.insert([0; WORDS]);
    all.retain(|it| seen.insert(it.holds.min(side(&everywhere, &it.holds, false))));
    (tests.into_iter().map(|(test, _)| test).collect(), all)
}

impl<'a> Rules<'a> {
    /// `wanted` are the values at the first positions of the sample. The others are beyond the table,
    /// and keep apart the conditions that differ only there.
    pub fn find(terms: &'a [Term], wanted: &[Int], are_numbers: bool) -> Vec<Keyed> {
        let (tests, conditions) = conditions(terms);
        let values = wanted.iter().copied().sorted().dedup();
        let values =
            values.map(|value| (value, set(wanted, |at| wanted[at] == value))).collect_vec();
        let numbers = terms
            .iter()
            .enumerate()
            .filter(|(_, term)| are_numbers && values.len() > 2 && !term.is_flag);
        let results = numbers
            .map(|(x, term)| (x, set(wanted, |at| wanted[at] == term.values[at].into())))
            .collect();
        let rules = Self { terms, tests, conditions, values, results, rows: set(wanted, |_| true) };
        let mut found = rules.leaves(&rules.rows);
        if found.iter().all(|leaf| leaf.bits() > SIMPLEST_SPLIT) {
            found.extend(rules.trees(&rules.rows, 0));
        }
        found
    }

    /// `then` where `condition` is `holds`, and `otherwise` elsewhere.
    fn branch(
        &self,
        condition: &Condition,
        holds: bool,
        then: &Keyed,
        otherwise: &Keyed,
    ) -> Option<Keyed> {
        let [x, y] = condition.terms.map(|term| &self.terms[term].formula);
        Keyed::join(&[x, y, then, otherwise], |parts| {
            let test = self.tests[condition.test].with(&parts[..2]);
            when(if holds { test } else { not(test) }, parts[2].clone(), parts[3].clone())
        })
    }

    fn constant(&self, rows: &Set) -> Option<Int> {
        self.values.iter().find(|(_, own)| agree(rows, own, rows, 0)).map(|(value, _)| *value)
    }

    /// The simplest formulas without a split that give `rows`.
    fn leaves(&self, rows: &Set) -> Vec<Keyed> {
        if let Some(value) = self.constant(rows) {
            return vec![Keyed::constant(value)];
        }
        let results = self.results.iter().filter(|(_, gives)| agree(rows, gives, rows, 0));
        let mut found =
            results.take(ALTERNATIVES).map(|&(x, _)| self.terms[x].formula.clone()).collect_vec();
        let mut present = self.values.iter().filter(|(_, own)| !agree(rows, own, &[0; WORDS], 0));
        if let (Some((low, _)), Some((high, its)), None) =
            (present.next(), present.next(), present.next())
        {
            let [low, high] = [*low, *high].map(Keyed::constant);
            for condition in &self.conditions {
                let holds = agree(rows, &condition.holds, its, 0);
                if holds || agree(rows, &condition.holds, its, !0) {
                    found.extend(self.branch(condition, holds, &high, &low));
                    if found.len() >= ALTERNATIVES {
                        break;
                    }
                }
            }
        }
        found
    }

    /// About how many bits it takes to list the values of `rows`.
    fn unexplained(&self, rows: &Set) -> f64 {
        let counts = self.values.iter().map(|(_, own)| size(&side(rows, own, true)));
        counts.filter(|&count| count > 0.0).map(|count| count * (size(rows) / count).log2()).sum()
    }

    /// The splits worth trying: the simplest, and those that set aside the most rows of one value.
    fn splits(&self, rows: &Set, depth: usize) -> Vec<&Condition> {
        let sides = |it: &Condition| [true, false].map(|inside| side(rows, &it.holds, inside));
        let divides = |it: &&Condition| sides(it).iter().all(|own| size(own) >= FEWEST_ROWS);
        let (mut all, before) = (self.conditions.iter().filter(divides), self.unexplained(rows));
        let mut splits = all.by_ref().take(SPLITS[depth.min(1)]).collect_vec();
        let savings = all.filter_map(|condition| {
            let sides = sides(condition);
            let pure = sides.iter().position(|own| self.constant(own).is_some())?;
            Some((before - self.unexplained(&sides[1 - pure]) - 3.0 * condition.bits, condition))
        });
        let best = savings.filter(|(saved, _)| *saved > 0.0).sorted_by(|x, y| y.0.total_cmp(&x.0));
        splits.extend(best.take(SPLITS[1]).map(|(_, condition)| condition));
        splits
    }

    /// The simplest formulas with splits that give `rows`.
    fn trees(&self, rows: &Set, depth: usize) -> Vec<Keyed> {
        let (mut found, mut halves, before) = (Vec::new(), Vec::new(), self.unexplained(rows));
        for split in self.splits(rows, depth) {
            let sides = [true, false].map(|inside| side(rows, &split.holds, inside));
            let leaves = sides.map(|own| self.leaves(&own));
            let both = iproduct!(&leaves[0], &leaves[1]);
            let both = both.filter(|(then, otherwise)| then != otherwise);
            found.extend(
                both.filter_map(|(then, otherwise)| self.branch(split, true, then, otherwise)),
            );
            if let Some(done) = leaves
                .iter()
                .position(|own| !own.is_empty())
                .filter(|&done| leaves[1 - done].is_empty())
            {
                let (rest, leaves) = (sides[1 - done], leaves[done].clone());
                let saved =
                    before - self.unexplained(&rest) - 3.0 * (split.bits + leaves[0].bits());
                halves.push((saved, split, done == 0, leaves, rest));
            }
        }
        if found.is_empty() && depth + 1 < DEPTH {
            halves.sort_by(|x, y| y.0.total_cmp(&x.0));
            for (_, split, holds, leaves, rest) in halves.into_iter().take(BREADTH) {
                let others = self.trees(&rest, depth + 1);
                let both = iproduct!(&leaves, &others);
                found.extend(
                    both.filter_map(|(then, otherwise)| self.branch(split, holds, then, otherwise)),
                );
            }
        }
        found.sort_by_cached_key(|formula| (100.0 * formula.bits()) as u64);
        found.truncate(10 * ALTERNATIVES);
        found
    }
}
