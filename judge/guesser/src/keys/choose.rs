//! Finds the keys that settle a table's values, and the formula in them.

use super::catalogue::{self, Term};
use super::tree::{Rules, MOST_POSITIONS};
use super::{learn, Keyed};
use crate::formula::build::{call, compose, truth, untangled};
use crate::formula::expr::{Expr, Node};
use crate::formula::numbers::Int;
use crate::pool::{Budget, LEAD};
use crate::position::Entry;
use crate::rows::{self, Row};
use crate::{evidence, scope::Scope, solve, table::Table, NoFormula};
use itertools::Itertools;
use std::collections::HashMap;

/// So many of the sample's positions are beyond the table.
const SAMPLED_PROBES: usize = 128;
const PROBES: usize = 2000;

/// The most rows that are fitted, and that a formula is held to unless it is the simplest so far.
const MOST_SHOWN: usize = 20_000;

/// A formula may fit the sample and not the table. The rows that it gets wrong then join the sample.
const ROUNDS: usize = 3;

/// So many single keys, and then pairs, get a table of their own, with this much work for each.
const DERIVED: [usize; 2] = [2, 2];
const STEPS: u64 = 40_000_000;

/// Formulas within this many bits of the simplest are kept.
const WINDOW: f64 = 10.0;

/// No longer formula is believed, however long the table.
const MOST_BITS: f64 = 90.0;

struct Search<'a> {
    table: &'a Table,
    shown: Vec<Entry>,
    /// The values of the shown rows that are in the sample.
    sampled: Vec<Int>,
    probes: Vec<Box<[Int]>>,
    /// The values that a formula must keep to, if they are a game's outcomes.
    outcomes: Option<Vec<Int>>,
    allowance: f64,
    /// Those that give the table, simplest first.
    kept: Vec<(f64, Keyed)>,
}

/// The simplest formula, and how many rows it was fitted on.
pub fn formula(table: &Table, scope: &Scope) -> Result<(Keyed, usize), NoFormula> {
    let values = table.rows().iter().map(|row| row.value).sorted().dedup().collect_vec();
    let losing = (values.len() == 2).then(|| values[0]);
    let mut search = Search {
        table,
        shown: shown(table.rows()),
        sampled: Vec::new(),
        probes: scope.probes(PROBES),
        outcomes: (values.len() == 2 || !table.words().is_empty()).then_some(values),
        allowance: evidence::allowance_for_positions(table.rows(), scope).min(MOST_BITS),
        kept: Vec::new(),
    };
    let learned = learn::functions(&search.shown, losing);
    let (mut hard, mut terms) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let sample = sample(&search.shown, &hard);
        let beyond = search.probes.iter().take(SAMPLED_PROBES).map(|at| &**at);
        let positions = sample.iter().map(|row| &*row.at).chain(beyond).collect_vec();
        terms = catalogue::terms(scope, &positions, &learned);
        search.sampled = sample.iter().map(|row| row.value).collect();
        let formulas = Rules::find(&terms, &search.sampled, table.words().is_empty());
        let missed = formulas.into_iter().flat_map(|formula| search.offer(formula)).collect_vec();
        if !search.kept.is_empty() || missed.is_empty() {
            break;
        }
        hard.extend(missed.into_iter().unique().take(60));
    }
    search.derive(&terms);
    let fitted = search.shown.len();
    search.best().map(|formula| (formula, fitted))
}

/// All but the longest lists and the largest numbers, which are kept to confirm a formula.
fn shown(rows: &[Entry]) -> Vec<Entry> {
    let (start, end) = (rows[0].size(), rows[rows.len() - 1].size());
    let largest = (start + (end - start) * 3 / 4).max(rows[rows.len() / 2].size().min(end - 1));
    let lengths = rows.iter().map(|row| row.at.len()).sorted().dedup().collect_vec();
    // Lists of only two sizes, such as coins, are confirmed by their length alone.
    let largest = if end - start < 3 && lengths.len() > 2 { end } else { largest };
    let longest = lengths[lengths.len() - if lengths.len() > 2 { 2 } else { 1 }];
    let shown = rows.iter().filter(|row| row.size() <= largest && row.at.len() <= longest);
    shown.take(MOST_SHOWN).cloned().collect()
}

/// The `hard` rows, the smallest, and then others of each value and length in turn; shuffled, so
/// that a wrong rule fails among the first few.
fn sample(rows: &[Entry], hard: &[usize]) -> Vec<Entry> {
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut later, mut turns) = ((0..rows.len()).collect_vec(), HashMap::new());
    rng.shuffle(&mut later);
    later.sort_by_cached_key(|&index| {
        *turns
            .entry((rows[index].value, rows[index].at.len()))
            .and_modify(|turn| *turn += 1)
            .or_insert(0)
    });
    let all = hard.iter().copied().chain(0..rows.len().min(100)).chain(later).unique();
    let mut sample =
        all.take(MOST_POSITIONS - SAMPLED_PROBES).map(|index| rows[index].clone()).collect_vec();
    rng.shuffle(&mut sample);
    sample
}

impl Search<'_> {
    /// A formula of more bits than this is not even an easier way to write the simplest.
    fn ceiling(&self) -> f64 {
        self.kept.first().map_or(self.allowance, |best| best.0 + WINDOW)
    }

    /// Keeps `formula` if it gives the table. If not, tells the first shown rows that it gets wrong.
    fn offer(&mut self, formula: Keyed) -> Vec<usize> {
        let bits = formula.bits();
        let is_plain = formula.keys.is_empty() && self.kept.is_empty();
        if bits > self.ceiling() && !is_plain || self.kept.iter().any(|kept| kept.1 == formula) {
            return Vec::new();
        }
        let gives = |row: &Entry| formula.value(&row.at) == Some(row.value);
        let wrong = self.shown.iter().positions(|row| !gives(row)).take(6).collect_vec();
        let is_value = |value| self.outcomes.as_ref().map_or(true, |all| all.contains(&value));
        let place = self.kept.partition_point(|kept| kept.0 <= bits);
        let rows =
            self.table.rows().iter().take(if place == 0 { usize::MAX } else { 2 * MOST_SHOWN });
        if wrong.is_empty()
            && rows.into_iter().all(gives)
            && self.probes.iter().all(|at| formula.value(at).is_some_and(is_value))
        {
            self.kept.insert(place, (bits, formula));
        }
        wrong
    }

    /// Gives the methods the table of the simplest terms that settle the value, alone or as a pair.
    fn derive(&mut self, terms: &[Term]) {
        let numbers = terms.iter().filter(|term| !term.is_flag).collect_vec();
        let singles = numbers.iter().map(|&term| vec![term]).collect_vec();
        let pairs =
            catalogue::pairs(numbers.len(), 3000).map(|(x, y)| vec![numbers[x], numbers[y]]);
        let bits = |keys: &[&Term]| keys.iter().map(|term| term.bits).sum::<f64>();
        let pairs = pairs.sorted_by(|x, y| bits(x).total_cmp(&bits(y))).collect_vec();
        for (candidates, mut tries) in [singles, pairs].into_iter().zip(DERIVED) {
            for keys in candidates {
                // A last test that says less than this has been tried as a rule.
                if tries == 0 || bits(&keys) + 8.0 + WINDOW > self.ceiling() {
                    break;
                }
                let Some(table) = self.settled(&keys) else { continue };
                tries -= 1;
                let parts = keys.iter().map(|term| &term.formula).collect_vec();
                for function in solve::derived(&table, keys.len(), 0, &Budget::new(STEPS)) {
                    let is_bit = self.outcomes == Some(vec![0, 1])
                        && matches!(function.node, Node::Binary(_) | Node::Unary(_));
                    let function = if is_bit { truth(function) } else { function };
                    let whole = (0..keys.len()).all(|key| function.uses(key) > 0);
                    let formula = Keyed::join(&parts, |parts| applied(&function, parts));
                    formula.into_iter().filter(|_| whole).for_each(|it| drop(self.offer(it)));
                }
            }
        }
    }

    /// The table from `keys` to the value, if they settle it and make the table much shorter.
    fn settled(&self, keys: &[&Term]) -> Option<Vec<Row>> {
        let mut values = HashMap::new();
        for (index, &wanted) in self.sampled.iter().enumerate() {
            let at = (keys[0].values[index], keys[keys.len() - 1].values[index]);
            (*values.entry(at).or_insert(wanted) == wanted).then_some(())?;
        }
        (4 * values.len() <= 3 * self.sampled.len()).then_some(())?;
        let row = |row: &Entry| {
            let key =
                |place: usize| keys.get(place).map_or(Some(0), |it| it.formula.value(&row.at));
            Some(Row { at: [key(0)?, key(1)?], value: row.value })
        };
        rows::function(self.shown.iter().map(row).collect::<Option<_>>()?)
    }

    /// The easiest to read of those that do the same as the simplest, unless that has a close rival.
    fn best(self) -> Result<Keyed, NoFormula> {
        let (least, best) = self.kept.first().ok_or(NoFormula::NoPattern)?;
        let difference =
            |other: &Keyed| self.probes.iter().find(|at| best.value(at) != other.value(at));
        let mut rivals = self.kept[1..].iter().take_while(|rival| rival.0 < least + LEAD);
        if let Some(at) = rivals.find_map(|rival| difference(&rival.1)) {
            return Err(NoFormula::Rivals(self.table.shape().spell(at)));
        }
        let all = self.kept.iter().map(|kept| &kept.1);
        let mut plainer = all.sorted_by(|x, y| x.effort().total_cmp(&y.effort()));
        let gives_all =
            |it: &Keyed| self.table.rows().iter().all(|row| it.value(&row.at) == Some(row.value));
        let plainest = plainer.find(|&it| it == best || difference(it).is_none() && gives_all(it));
        let Keyed { keys, tree } = plainest.unwrap_or(best);
        Ok(Keyed { keys: keys.clone(), tree: untangled(tree) })
    }
}

fn applied(function: &Expr, mut keys: Vec<Expr>) -> Expr {
    if keys.len() == 1 {
        compose(function, keys.remove(0))
    } else if function.recurses() || function.any(&mut |part| matches!(part.node, Node::Let(_))) {
        call(function, keys)
    } else {
        function.with(&keys)
    }
}
