//! A formula as Rust, under a comment that says it in words.

mod code;
mod helpers;
mod keys;
mod layout;
mod rust;
mod variable;
mod width;
mod words;

use crate::formula::numbers::Int;
use crate::keys::{Key, Keyed};
use crate::scope::{Scope, LONGEST_EXPONENT};
use crate::{position::Shape, table::Table};
use itertools::Itertools;
use keys::Reading;
use rust::Head;
use width::Width;

/// What is known about a formula besides its tree.
pub struct Facts<'a> {
    pub table: &'a Table,
    pub scope: &'a Scope,
    /// Positions beyond the table at which the formula is defined.
    pub probes: &'a [Box<[Int]>],
    /// How many of the rows it was fitted on.
    pub fitted: usize,
    /// The call in `common::games` that gives the same table.
    pub known: Option<String>,
}

/// The source of `fn guess`, or `None` if its numbers outgrow every type within the table.
pub fn source(formula: &Keyed, facts: &Facts) -> Option<String> {
    let (table, shape, tree) = (facts.table, facts.table.shape(), &formula.tree);
    let rows = table.rows().iter().take(20_000).map(|row| &row.at);
    let positions = rows.chain(facts.probes).map(|at| &**at).collect_vec();
    let width =
        Width::of(tree, &positions.iter().filter_map(|at| formula.key_values(at)).collect_vec())?;
    let reading = Reading::of(&formula.keys, shape, &positions)?;
    let room = match shape {
        _ if !reading.has_sum => 0,
        Shape::List => LONGEST_EXPONENT,
        Shape::Numbers(_) => 1,
    };
    let exponent = width.exponent.checked_sub(room)?.min(reading.exponent);
    if reading.has_sum && table.rows().last()?.size() > Int::pow(10, exponent) {
        return None;
    }

    let is_used = |place| {
        let reads = |key: &Key| !matches!(key, Key::Number(own) if *own != place);
        formula.keys.iter().enumerate().any(|(variable, key)| {
            reads(key) && (tree.uses(variable) > 0 || **key != Key::Number(place))
        })
    };
    let parameters = match shape {
        Shape::List => rust::parameters(&["piles"], is_used, "&[u64]"),
        _ => rust::parameters(shape.names(), is_used, "u64"),
    };
    let head = Head {
        name: "guess",
        parameters,
        preamble: reading.preamble(),
        variables: &reading.variables,
    };
    let comment =
        comment(formula, facts, &reading, exponent).iter().map(|it| layout::comment(it)).join("");
    Some(comment + &layout::code(&rust::function(&head, tree, table.words(), &width)))
}

fn comment(formula: &Keyed, facts: &Facts, reading: &Reading, exponent: u32) -> Vec<String> {
    let (table, Keyed { keys, tree }) = (facts.table, formula);
    let (is_long, is_list) =
        (!matches!(table.shape(), Shape::Numbers(..=2)), table.shape() == Shape::List);
    let winner =
        words::winner(tree, &reading.variables).filter(|_| is_long && table.tells_the_winner());
    let value =
        || format!("The value is {}.", words::value(tree, &reading.variables, table.words()));
    let mut sentences = vec![winner.unwrap_or_else(value)];
    sentences.extend(reading.glossary.iter().cloned());
    sentences.extend(facts.scope.order_matters.filter(|_| is_long).map(|matters| {
        let numbers = if is_list { "piles" } else { "numbers" };
        format!(
            "The order of the {numbers} {}.",
            if matters { "matters" } else { "does not matter" }
        )
    }));
    let (rows, fitted) = (table.rows().len(), facts.fitted);
    sentences.push(match is_list {
        true => format!("A conjecture, held to {rows} rows: fitted on {fitted} and confirmed on the longest and largest."),
        false => format!("A conjecture, held to {rows} rows: fitted on the first {fitted} and confirmed on the rest."),
    });
    sentences.push(format!("For {}.", facts.scope.describe(exponent)));
    sentences.extend(is_list.then(|| keys::cost(keys, tree)));
    sentences.extend(facts.known.iter().map(|call| format!("{call} gives the same table.")));
    sentences
}
