//! Runs the methods on a table, and chooses among the formulas that fit.

use crate::domain::Domain;
use crate::evidence::{allowance, information};
use crate::formula::build::{enclosed, int, when};
use crate::formula::cost;
use crate::formula::eval::{self, Evaluator};
use crate::formula::expr::{Expr, Node};
use crate::formula::numbers::Int;
use crate::methods::{curves, digits, grid, line, periodic, rules, search, separate, split, terms};
use crate::pool::{Budget, Pool, Solver, LEAD, WINDOW};
use crate::probes::Probes;
use crate::rows::{self, Row};

/// The work for one table: a few seconds at most.
const STEPS: u64 = 160_000_000;

/// And this much for each row, to confirm a few formulas on a long table.
const STEPS_A_ROW: u64 = 60;

/// The methods see no more rows than this, for one pile and for two.
const MOST_SHOWN: [usize; 2] = [50_000, 12_000];

pub enum Outcome {
    /// The formula, and how many rows it was fitted on.
    Found(Expr, usize),
    Nothing,
    /// Two formulas, about as simple as each other, fit the table and differ here.
    Rivals([Int; 2]),
}

/// The formula for `rows`. With `labels`, it must keep to that many values everywhere.
pub fn solve(rows: &[Row], piles: usize, probes: &Probes, labels: Option<Int>) -> Outcome {
    let shown = (rows.len() * 3 / 4).min(MOST_SHOWN[piles - 1]);
    let budget = Budget::new(STEPS + STEPS_A_ROW * rows.len() as u64);
    let admits = |formula: &Expr| {
        let mut evaluator = Evaluator::default();
        let defined = probes.of(formula).iter().all(|&at| {
            let value = evaluator.value(formula, at);
            value.is_some_and(|value| labels.map_or(true, |count| (0..count).contains(&value)))
        });
        budget.spend(evaluator.steps as usize);
        defined
    };
    let allowance = allowance(&rows[..rows.len().min(2 * shown)]);
    let formulas = find(rows, shown, piles, allowance, 0, &budget, &admits);

    let Some((least, best)) = formulas.first() else { return Outcome::Nothing };
    // Rivals have not all been held to the whole of a long table.
    let gives_all =
        |rival: &Expr| rows.iter().all(|row| eval::value(rival, row.at) == Some(row.value));
    for (_, rival) in formulas[1..].iter().take_while(|rival| rival.0 < least + LEAD).take(40) {
        if let Some(at) = probes.difference(best, rival).filter(|_| gives_all(rival)) {
            return Outcome::Rivals(at);
        }
    }
    let plainest = plainest(best, &formulas, probes, &gives_all);
    Outcome::Found(plainest.clone(), shown)
}

/// Of the `formulas` that do the same as `best` and `pass`, the easiest to read.
fn plainest<'a>(
    best: &'a Expr,
    formulas: &'a [(f64, Expr)],
    probes: &Probes,
    pass: &dyn Fn(&Expr) -> bool,
) -> &'a Expr {
    let mut plainer: Vec<(u64, usize)> =
        formulas.iter().map(|x| (100.0 * cost::effort(&x.1)) as u64).zip(0..).collect();
    plainer.sort_unstable();
    let mut plainer = plainer.iter().take(20).map(|&(_, index)| &formulas[index].1);
    plainer.find(|&x| x == best || probes.difference(best, x).is_none() && pass(x)).unwrap_or(best)
}

/// The formulas for a table, or at a `depth` above 0 for a table derived from it.
fn find(
    rows: &[Row],
    shown: usize,
    piles: usize,
    allowance: f64,
    depth: usize,
    budget: &Budget,
    admits: &dyn Fn(&Expr) -> bool,
) -> Vec<(f64, Expr)> {
    if shown < 5 || !budget.spend(50 * shown) {
        return Vec::new();
    }
    // Any two values are a condition's two outcomes.
    if let [low, high] = rows::values(rows)[..] {
        if [low, high] != [0, 1] {
            let truth = |row: &Row| Row { value: (row.value == high).into(), ..*row };
            let rows: Vec<Row> = rows.iter().map(truth).collect();
            let formulas = find(&rows, shown, piles, allowance, depth, budget, admits);
            let relabel = |(bits, x)| (bits, outcomes(enclosed(&x, piles), low, high));
            return formulas.into_iter().map(relabel).collect();
        }
    }
    let solver = |rows: &[Row], piles: usize| derived(rows, piles, depth + 1, budget);
    let mut pool = Pool::new(rows, shown, piles, allowance, budget, admits);
    run(&mut pool, depth, &solver);
    pool.into_formulas()
}

/// The quick methods go first: what they find cuts the searches short.
fn run(pool: &mut Pool, depth: usize, solver: Solver) {
    pool.offer(int(pool.rows[pool.rows.len() - 1].value));
    if pool.piles == 1 {
        periodic::offer(pool);
        line::offer(pool);
        terms::offer(pool);
    } else {
        grid::offer(pool);
        separate::offer(pool, solver);
        curves::offer(pool, solver);
    }
    digits::offer(pool);
    if pool.piles == 1 {
        split::remainders(pool, solver);
        split::trend(pool, solver);
    }
    if depth == 0 && pool.is_empty() {
        // Among a million expressions, some long one fits any two dozen smooth values.
        pool.allow_only(pool.rows.len() as f64);
    }
    search::offer(pool, if depth == 0 { 9 } else { 6 } - pool.piles, solver);
    if depth == 0 {
        rules::offer(pool);
        split::halves(pool, solver);
    }
}

/// The simplest few formulas, no two the same in effect, for a table that a method has derived.
pub fn derived(rows: &[Row], piles: usize, depth: usize, budget: &Budget) -> Vec<Expr> {
    if depth > 2 {
        return Vec::new();
    }
    // The rows held back from the whole table confirm these too, so less saving is asked for.
    let allowance = information(rows) * 0.8;
    let probes = Probes::new(&Domain::of(rows, piles));
    let mut distinct: Vec<Expr> = Vec::new();
    let formulas = find(rows, rows.len(), piles, allowance, depth, budget, &|_| true);
    for (_, formula) in formulas.iter().take(12).take_while(|x| x.0 < formulas[0].0 + WINDOW) {
        budget.spend(100_000);
        if distinct.len() < 3 && distinct.iter().all(|x| probes.difference(x, formula).is_some()) {
            distinct.push(plainest(formula, &formulas, &probes, &|_| true).clone());
        }
    }
    distinct
}

/// A formula whose values are 0 and 1, with `low` and `high` for them.
fn outcomes(mut formula: Expr, low: Int, high: Int) -> Expr {
    let results = match &formula.node {
        Node::Let(set) => set.len(),
        Node::Match { keys, .. } => formula.args.len() - keys.len() - 1,
        Node::If => 1,
        _ => return when(formula, int(high), int(low)),
    };
    let tail = formula.args.split_off(results);
    formula.args.extend(tail.into_iter().map(|result| outcomes(result, low, high)));
    formula
}
