//! The simple functions of a position, each with its values at a sample of positions. Of those with
//! the same values only the simplest is kept.

use super::fold::Fold::{self, *};
use super::view::{self, Step};
use super::{Key, Keyed};
use crate::formula::build::{by, not, unary, var};
use crate::formula::expr::{Expr, Node};
use crate::formula::op::{Binary, Unary};
use crate::formula::{eval, numbers::Int};
use crate::methods::bank::{fingerprint, Bank};
use crate::{pool::Budget, position::Shape, scope::Scope};
use itertools::Itertools;
use std::collections::HashSet;

/// The work for all folds. Long lists use it up, and then get only the simpler views.
const STEPS: u64 = 60_000_000;

/// The most bits of a key whose function of a pile is not learned.
const MOST_BITS: f64 = 20.0;

/// What it costs to take three numbers for a list.
const AS_A_LIST: f64 = 3.0;

pub struct Term {
    pub formula: Keyed,
    pub bits: f64,
    pub values: Vec<i64>,
    /// Whether it is true or false, and no number.
    pub is_flag: bool,
}

/// Simplest first. `learned` are functions of one pile.
pub fn terms(scope: &Scope, sample: &[&[Int]], learned: &[Expr]) -> Vec<Term> {
    let mut terms = folded(scope, sample, learned);
    terms.extend(arithmetic(scope, sample));
    terms.sort_by(|x, y| x.bits.total_cmp(&y.bits));
    let mut seen = HashSet::new();
    terms.retain(|term| {
        !term.values.iter().all_equal() && seen.insert((fingerprint(&term.values), term.is_flag))
    });
    terms
}

/// The functions of one pile that are tried on every table, with the folds that suit each.
fn maps() -> Vec<(Expr, &'static [Fold])> {
    use {
        Binary::{Add, Div, Eq, Le, Rem, Sub},
        Unary::*,
    };
    const ALL: &[Fold] = &[
        Len,
        Xor,
        Sum,
        Least,
        Greatest,
        First,
        Gcd,
        Mex,
        PlaceOfLeast,
        PlaceOfGreatest,
        Columns(3),
        Columns(4),
        Columns(5),
    ];
    let with = |op, y| by(op, var(0), y);
    let mut numbers = (2..=10).map(|modulus| with(Rem, modulus)).collect_vec();
    numbers.extend([with(Sub, 1), with(Add, 1), with(Div, 2), with(Div, 3)]);
    numbers.extend((2..=4).map(|modulus| by(Rem, with(Sub, 1), modulus)));
    numbers.extend([TrailingZeros, Ones, BitLength, PrimeFactors].map(|op| unary(op, var(0))));
    let mut tests = (0..=2).map(|y| with(Eq, y)).chain([with(Le, 1)]).collect_vec();
    tests.extend([(2, 0), (3, 0), (3, 1), (3, 2), (4, 0)].map(|(m, r)| by(Eq, with(Rem, m), r)));
    let tests = tests.into_iter().flat_map(|test| [not(test.clone()), test]);
    let numbers = numbers.into_iter().map(|map| (map, &[Xor, Sum, Least, Greatest][..]));
    [(var(0), ALL)]
        .into_iter()
        .chain(numbers)
        .chain(tests.map(|test| (test, &[Count, Any, Leading][..])))
        .collect()
}

fn folded(scope: &Scope, sample: &[&[Int]], learned: &[Expr]) -> Vec<Term> {
    let usual = maps().into_iter().map(|(map, folds)| (map, folds, MOST_BITS));
    let folds = &[Xor, Sum, Least, Greatest, Columns(3)][..];
    let maps = usual.chain(learned.iter().map(|map| (map.clone(), folds, f64::MAX))).collect_vec();
    let (budget, mut terms) = (Budget::new(STEPS), Vec::new());
    let extra = if scope.shape == Shape::List { 0.0 } else { AS_A_LIST };
    let ignores_order = scope.order_matters == Some(false);
    for view in view::all() {
        if ignores_order && view.first().is_some_and(|&step| step != Step::Sort) {
            continue;
        }
        let lists = sample.iter().map(|at| view::apply(&view, at)).collect_vec();
        let sizes = lists.iter().flatten().copied().sorted_unstable().dedup().collect_vec();
        let places =
            lists.iter().flatten().map(|x| sizes.partition_point(|size| size < x)).collect_vec();
        for (map, folds, most_bits) in &maps {
            let keys = folds
                .iter()
                .filter(|fold| !(ignores_order && view.is_empty() && fold.heeds_order()));
            let keys =
                keys.filter(|&&fold| fold != Len || !view.iter().any(|step| step.only_picks()));
            let keys = keys
                .map(|&fold| (fold, Key::Folded { view: view.clone(), map: map.clone(), fold }));
            let keys = keys.filter(|(_, key)| key.bits() + extra <= *most_bits).collect_vec();
            if keys.is_empty() {
                continue;
            }
            let Some(results) = results(map, &sizes, &budget) else { continue };
            let mapped = places.iter().map(|&place| results[place]).collect_vec();
            for (fold, key) in keys {
                if !budget.spend(mapped.len()) {
                    return terms;
                }
                let mut rest = &mapped[..];
                let values = lists.iter().map(|list| {
                    let own;
                    (own, rest) = rest.split_at(list.len());
                    i64::try_from(fold.apply(own)).ok()
                });
                let (values, formula) = (values.collect::<Option<Vec<_>>>(), Keyed::key(key));
                let (bits, is_flag) = (formula.bits() + extra, fold.is_flag());
                terms.extend(values.map(|values| Term { formula, bits, values, is_flag }));
            }
        }
    }
    terms
}

/// `map` of each of the ascending `sizes`, unless one is undefined, negative or slow to work out.
fn results(map: &Expr, sizes: &[Int], budget: &Budget) -> Option<Vec<Int>> {
    let mut evaluator = eval::Evaluator::default();
    let result = |&size: &Int| {
        let result = evaluator.value(map, [size]).filter(|&result| result >= 0);
        result.filter(|_| evaluator.steps < 1_000_000)
    };
    let results = sizes.iter().map(result).collect();
    budget.spend(evaluator.steps as usize);
    results
}

/// Short expressions in the position's numbers, or in a list's plainest folds.
fn arithmetic(scope: &Scope, sample: &[&[Int]]) -> Vec<Term> {
    let plain = |view: &[Step], fold| Key::Folded { view: view.into(), map: var(0), fold };
    let (mut keys, largest) = match scope.shape {
        Shape::Numbers(count) => ((0..count).map(Key::Number).collect_vec(), 5),
        Shape::List => ([Len, Sum, Least, Greatest, Xor, Gcd].map(|it| plain(&[], it)).into(), 3),
    };
    if scope.shape == Shape::List && scope.order_matters != Some(false) {
        keys.extend([plain(&[], First), plain(&[Step::Reverse], First)]);
    }
    let values = |at: &&[Int]| keys.iter().map(|key| key.value(at).unwrap_or(0)).collect();
    let mut bank = Bank::new(sample.iter().map(values).collect(), keys.len());
    (0..largest).for_each(|_| _ = bank.grow(true, &Budget::new(STEPS), &mut |_, _, _| true));

    let (keys, unused) = (keys.into_iter().map(Keyed::key).collect_vec(), Keyed::constant(0));
    let term = |entry| {
        let mut tree = bank.entry(entry);
        if tree.node == Node::Binary(Binary::And) && tree.args[1].constant() == Some(1) {
            tree = by(Binary::Rem, tree.args.remove(0), 2);
        }
        let parts =
            (0..keys.len()).map(|key| if tree.uses(key) > 0 { &keys[key] } else { &unused });
        let formula = Keyed::join(&parts.collect_vec(), |parts| tree.with(&parts))?;
        Some(Term {
            bits: formula.bits(),
            formula,
            values: bank.values(entry).into(),
            is_flag: false,
        })
    };
    (0..bank.level(largest).end).filter_map(term).collect()
}

/// Pairs of places in a list that is sorted by cost: the cheap with many, and the dear with few.
pub fn pairs(count: usize, reach: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |x| (x + 1..count.min(reach / (x + 1))).map(move |y| (x, y)))
}
