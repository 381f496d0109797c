//! A formula's keys, as statements and in words.

use super::rust::{self, Head};
use super::variable::{Variable, Variables};
use super::{width::Width, words};
use crate::formula::expr::{Expr, Node, LOCAL};
use crate::formula::op::Binary;
use crate::formula::{build::var, numbers::Int};
use crate::keys::view::{self, Step};
use crate::keys::{fold::Fold, Key};
use crate::position::Shape;
use std::rc::Rc;

pub struct Reading {
    pub variables: Variables,
    /// Functions of one pile, the views, and a `let` for each fold.
    functions: Vec<(Expr, String)>,
    statements: Vec<String>,
    /// Sentences that explain names.
    pub glossary: Vec<String>,
    /// The functions of one pile take numbers up to 10 to this power.
    pub exponent: u32,
    /// Whether a key grows with both the piles and their number.
    pub has_sum: bool,
}

impl Reading {
    /// `None` if a function of one pile does not fit `u64` at `positions`.
    pub fn of(keys: &[Rc<Key>], shape: Shape, positions: &[&[Int]]) -> Option<Self> {
        let (variables, functions) = (Variables(Vec::new()), Vec::new());
        let mut reading = Self {
            variables,
            functions,
            statements: Vec::new(),
            glossary: Vec::new(),
            exponent: 18,
            has_sum: false,
        };
        for key in keys {
            let variable = match &**key {
                Key::Number(place) => Variable::plain(shape.names()[*place]),
                Key::Folded { view, map, fold } => {
                    if shape != Shape::List {
                        reading.state(format!("let piles = [{}];", shape.names().join(", ")));
                    }
                    let sizes = positions.iter().flat_map(|at| view::apply(view, at));
                    let width = Width::of(map, &Vec::from_iter(sizes.map(|size| [size; LOCAL])))?;
                    (width.result == "u64").then_some(())?;
                    reading.exponent = reading.exponent.min(width.exponent);
                    reading.has_sum |= *fold == Fold::Sum && map.node != Node::Binary(Binary::Rem);
                    reading.fold(view, map, *fold, &width)
                }
            };
            reading.variables.0.push(variable);
        }
        Some(reading)
    }

    pub fn preamble(&self) -> String {
        let functions = self.functions.iter().map(|(_, source)| source);
        functions.chain(&self.statements).map(|part| part.clone() + "\n").collect()
    }

    fn state(&mut self, statement: String) {
        if !self.statements.contains(&statement) {
            self.statements.push(statement);
        }
    }

    /// `name`, numbered after the variables so far whose names begin with `stem`.
    fn fresh(&self, name: &str, stem: &str) -> String {
        numbered(name, self.variables.0.iter().filter(|own| own.name.starts_with(stem)).count())
    }

    /// The name of the last list that `view` builds, and an iterator over references to the view.
    fn view(&mut self, view: &[Step]) -> (String, String) {
        let (mut list, mut adapters) = ("piles".to_string(), String::new());
        for step in view {
            let (name, code) = match step {
                Step::Sort => ("sorted", "let mut NEW = OLD.to_vec();\nNEW.sort_unstable();"),
                Step::Distinct => ("distinct", "let mut NEW = OLD.to_vec();\nNEW.dedup();"),
                Step::Runs => ("runs", RUNS),
                Step::OddPlaces => ("odd_places", ODD_PLACES),
                Step::Differences => ("differences", DIFFERENCES),
                Step::Reverse => ("", ".rev()"),
                Step::Skip => ("", ".skip(1)"),
                Step::EveryOther => ("", ".step_by(2)"),
            };
            if name.is_empty() {
                adapters += code;
                continue;
            }
            let new = if list == "piles" { name.into() } else { format!("{list}_{name}") };
            self.state(code.replace("NEW", &new).replace("OLD", &list));
            list = new;
        }
        (list.clone(), format!("{list}.iter(){adapters}"))
    }

    /// The function `map` of `x`, as code and in words.
    fn map(&mut self, map: &Expr, fold: Fold, width: &Width) -> (String, String) {
        let has_right_type =
            map.is_condition() == matches!(fold, Fold::Count | Fold::Any | Fold::Leading);
        if let Some(code) = rust::inline(map).filter(|_| has_right_type && width.word == "u64") {
            return (code, words::about("x", map));
        }
        let known = self.functions.iter().position(|(own, _)| own == map);
        let name = numbered("value", known.unwrap_or(self.functions.len()));
        if known.is_none() {
            let variables = &Variables::numbers(1);
            let head = Head {
                name: &name,
                parameters: "n: u64".into(),
                preamble: String::new(),
                variables,
            };
            self.functions.push((map.clone(), rust::function(&head, map, &[], width)));
            self.glossary.push(format!("Here {name}(n) is {}.", words::value(map, variables, &[])));
        }
        (format!("{name}(x)"), format!("{name}(x)"))
    }

    fn fold(&mut self, view: &[Step], map: &Expr, fold: Fold, width: &Width) -> Variable {
        let ((list, each), (code, function)) = (self.view(view), self.map(map, fold, width));
        let (is_plain, all) = (*map == var(0), noun(view));
        let (numbers, of) = match is_plain {
            true => (format!("{each}.copied()"), all.clone()),
            false => {
                (format!("{each}.map(|&x| {code})"), format!("{function} for each x of {all}"))
            }
        };
        let summands = if is_plain { &each } else { &numbers };
        let place = |key: &str| {
            format!("(1..).zip({each}).min_by_key(|&(_, x)| {key}).map_or(0, |(place, _)| place)")
        };
        let (stem, value, said) = match fold {
            Fold::Len => (
                "len",
                format!("{list}.len() as u64"),
                format!("the number of {}", all.trim_start_matches("the ")),
            ),
            Fold::Xor => {
                ("xor", format!("{summands}.fold(0, |xor, x| xor ^ x)"), format!("the xor of {of}"))
            }
            Fold::Sum => ("sum", format!("{summands}.sum()"), format!("the sum of {of}")),
            Fold::Least => {
                ("least", format!("{numbers}.min().unwrap_or(0)"), format!("the least of {of}"))
            }
            Fold::Greatest => (
                "greatest",
                format!("{numbers}.max().unwrap_or(0)"),
                format!("the greatest of {of}"),
            ),
            Fold::First => {
                ("first", format!("{numbers}.next().unwrap_or(0)"), format!("the first of {of}"))
            }
            Fold::Mex => {
                let set = self.fresh("present", "missing");
                self.state(format!(
                    "let {set}: std::collections::HashSet<u64> = {numbers}.collect();"
                ));
                let value = format!("(1..u64::MAX).find(|x| !{set}.contains(x)).unwrap_or(0)");
                ("missing", value, format!("the least positive number that is not among {of}"))
            }
            Fold::Gcd => {
                self.state(EUCLID.into());
                ("divisor", format!("{numbers}.fold(0, euclid)"), format!("the gcd of {of}"))
            }
            Fold::PlaceOfLeast => {
                ("place", place("x"), format!("the first place, from 1, of the least of {of}"))
            }
            Fold::PlaceOfGreatest => (
                "place",
                place("std::cmp::Reverse(x)"),
                format!("the first place, from 1, of the greatest of {of}"),
            ),
            Fold::Columns(modulus) => {
                let ones = self.fresh("ones", "uneven");
                self.state(format!(
                    "let {ones} = |bit: u32| {summands}.filter(|&x| (x >> bit) & 1 == 1).count();"
                ));
                let said = format!(
                    "in SOME binary column of {of}, the number of ones is no multiple of {modulus}"
                );
                ("uneven", format!("(0..64).any(|bit| {ones}(bit) % {modulus} != 0)"), said)
            }
            Fold::Count => (
                "count",
                format!("{each}.filter(|&&x| {code}).count() as u64"),
                format!("the number of x among {all} for which {function}"),
            ),
            Fold::Any => {
                let subject = if view.is_empty() {
                    "SOME pile".into()
                } else {
                    format!("SOME number among {all}")
                };
                ("found", format!("{each}.any(|&x| {code})"), words::about(&subject, map))
            }
            Fold::Leading => (
                "run",
                format!("{each}.take_while(|&&x| {code}).count() as u64"),
                format!("how long {function}, as x runs through {all}"),
            ),
        };
        let name = self.fresh(stem, stem);
        if fold.is_flag() {
            self.state(format!("let {name} = {value};"));
            return Variable {
                name,
                said: said.replace("SOME", "some"),
                denied: Some(denial(&said)),
            };
        }
        let annotation = if value.ends_with("as u64") { "" } else { ": u64" };
        self.state(format!("let {name}{annotation} = {value};"));
        if view.is_empty() && is_plain && said.len() < 30 {
            return Variable { name, said, denied: None };
        }
        self.glossary.push(format!("Here `{name}` is {said}."));
        Variable { said: format!("`{name}`"), name, denied: None }
    }
}

fn numbered(stem: &str, earlier: usize) -> String {
    if earlier == 0 {
        stem.into()
    } else {
        format!("{stem}{}", earlier + 1)
    }
}

/// The opposite of a claim about SOME of the numbers.
fn denial(claim: &str) -> String {
    match claim.contains("is no multiple") {
        true => claim.replace("SOME", "every").replace("is no multiple", "is a multiple"),
        false if claim.contains(" is not ") => {
            claim.replace("SOME", "every").replace(" is not ", " is ")
        }
        false => claim.replace("SOME", "no"),
    }
}

/// The numbers of a view, in words.
fn noun(view: &[Step]) -> String {
    view.iter().fold("the piles".into(), |all: String, step| match (step, view[0] == Step::Sort) {
        (Step::Sort, _) => "the sorted piles".into(),
        (Step::Distinct, true) => "the distinct piles in ascending order".into(),
        (Step::Distinct, false) => "the piles without repeats in a row".into(),
        (Step::Runs, true) => "the counts of equal piles, from the smallest pile up".into(),
        (Step::Runs, false) => "the lengths of the runs of equal piles".into(),
        (Step::OddPlaces, _) => format!("the places, from 1, of the odd ones of {all}"),
        (Step::Differences, _) => format!("the differences along {all} (the first is from 0)"),
        (Step::Reverse, _) if all.ends_with("ascending order") => {
            all.replace("ascending", "descending")
        }
        (Step::Reverse, _) if all.ends_with("smallest pile up") => {
            all.replace("smallest pile up", "largest pile down")
        }
        (Step::Reverse, _) => format!("{all} in reverse"),
        (Step::Skip, _) => format!("{all} without the first"),
        (Step::EveryOther, _) => format!("the 1st, 3rd, 5th, ... of {all}"),
    })
}

/// Whether `keys` suit a long list.
pub fn cost(keys: &[Rc<Key>], tree: &Expr) -> String {
    let folds = || {
        keys.iter().filter_map(|key| match &**key {
            Key::Folded { view, map, .. } => Some((view, map)),
            Key::Number(_) => None,
        })
    };
    let is_slow = |formula: &Expr| {
        formula.any(&mut |part| matches!(part.node, Node::Unary(op) if op.largest() < Int::from(u64::MAX) / 2))
    };
    let sorts = folds().any(|(view, _)| view.contains(&Step::Sort));
    let more = match (folds().any(|(_, map)| is_slow(map)), is_slow(tree)) {
        (true, _) => ", and it looks for primes once for each pile, which is slow for large ones",
        (_, true) => ", and it looks for primes once",
        _ => "",
    };
    format!("It takes O({}) time for n piles{more}.", if sorts { "n log n" } else { "n" })
}

const RUNS: &str = "let mut NEW: Vec<u64> = Vec::new();
for (i, x) in OLD.iter().enumerate() {
match NEW.last_mut() {
Some(run) if *x == OLD[i - 1] => *run += 1,
_ => NEW.push(1),
}
}";
const ODD_PLACES: &str = "let NEW: Vec<u64> = (1..=OLD.len() as u64).filter(|&i| OLD[i as usize - 1] % 2 == 1).collect();";
const DIFFERENCES: &str = "let mut NEW = OLD.to_vec();
for i in 1..OLD.len() {
NEW[i] = OLD[i].abs_diff(OLD[i - 1]);
}";
const EUCLID: &str = "fn euclid(a: u64, b: u64) -> u64 {
if b == 0 { a } else { euclid(b, a % b) }
}";
