//! Guesses a formula from a table of a game's small values, and prints it as Rust. It knows no
//! file and no process. `docs/guess.md` is the manual.
//!
//! ```
//! use judge_guesser::{guess, Table};
//!
//! let rows: String = (0..100).map(|n| format!("{n} {}\n", n % 4)).collect();
//! let table = Table::parse(&rows, 0).unwrap();
//! assert!(guess(&table).unwrap().rust().contains("n % 4"));
//! ```
//!
//! A formula reads a few `keys` off a position, and works the value out from those. Each of the
//! `methods` proposes formulas in one or two keys. The `pool` keeps those that give every row and say
//! far less than the table does, `solve` picks the simplest unless it has a close rival, and `print`
//! writes it out.

mod domain;
mod evidence;
mod formula;
mod keys;
mod known;
mod methods;
mod pool;
mod position;
mod print;
mod probes;
mod rows;
mod scope;
mod solve;
mod table;

pub use position::{Entry, Shape};
pub use table::{BadTable, Table, MOST_ROWS};

use domain::Domain;
use formula::expr::{Expr, Node};
use keys::{Key, Keyed};
use probes::Probes;
use scope::Scope;
use solve::Outcome;
use std::{fmt, rc::Rc};

/// The fewest rows from which anything is guessed.
pub const FEWEST_ROWS: usize = 8;

/// A formula that gives every row of a table.
pub struct Formula {
    keyed: Keyed,
    rust: String,
}

impl Formula {
    /// The source of `fn guess`, with its comment.
    pub fn rust(&self) -> &str {
        &self.rust
    }

    /// The value at a position, as an [`Entry`] would hold it, if the formula has one there.
    pub fn value(&self, at: &[i128]) -> Option<i128> {
        self.keyed.value(at)
    }
}

/// Why there is no formula. A position is in the form of [`Shape::spell`].
#[derive(Debug, PartialEq, Eq)]
pub enum NoFormula {
    TooFewRows,
    NoPattern,
    /// Two equally simple formulas fit, and differ at this position.
    Rivals(String),
    /// A formula fits, but this position is among its exceptions and the table lacks it.
    MissingRow(String),
}

impl fmt::Display for NoFormula {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooFewRows => {
                write!(out, "it takes at least {FEWEST_ROWS} rows, and better hundreds")
            }
            Self::NoPattern => out.write_str(
                "nothing simple gives every row; a longer table, or who wins in place of Grundy \
                 values, may show more",
            ),
            Self::Rivals(at) => write!(
                out,
                "two equally simple ones fit the table and differ at {at}; a longer table may \
                 settle it"
            ),
            Self::MissingRow(at) => write!(
                out,
                "the pattern has an irregular start, and the table lacks {at}, which is part of it"
            ),
        }
    }
}

/// The simplest formula for `table`, if the table is good evidence for one.
pub fn guess(table: &Table) -> Result<Formula, NoFormula> {
    if table.rows().len() < FEWEST_ROWS {
        return Err(NoFormula::TooFewRows);
    }
    let scope = Scope::of(table.shape(), table.rows());
    let (keyed, fitted, probes) = match table.shape() {
        Shape::Numbers(count @ ..=2) => in_own_numbers(table, count)?,
        _ => {
            let (keyed, fitted) = keys::choose::formula(table, &scope)?;
            (keyed, fitted, scope.probes(2000))
        }
    };
    let known = known::call(table, &keyed);
    let facts = print::Facts { table, scope: &scope, probes: &probes, fitted, known };
    let rust = print::source(&keyed, &facts).ok_or(NoFormula::NoPattern)?;
    Ok(Formula { keyed, rust })
}

/// A formula, how many rows it was fitted on, and positions beyond the table at which it is defined.
type Fit = (Keyed, usize, Vec<Box<[i128]>>);

/// For positions whose numbers are their keys.
fn in_own_numbers(table: &Table, piles: usize) -> Result<Fit, NoFormula> {
    let rows = &rows::of_entries(table.rows());
    let position = |at: [i128; 2]| table.shape().spell(&at[..piles]);
    let domain = Domain::of(rows, piles);
    let probes = Probes::new(&domain);
    // Words, or two numbers, are a game's outcomes, and there will be no others further on.
    let outcomes = rows::values(rows).len();
    let labels = (outcomes == 2 || !table.words().is_empty()).then_some(outcomes as i128);
    let (tree, fitted) = match solve::solve(rows, piles, &probes, labels) {
        Outcome::Found(tree, fitted) => (tree, fitted),
        Outcome::Nothing => return Err(NoFormula::NoPattern),
        Outcome::Rivals(at) => return Err(NoFormula::Rivals(position(at))),
    };
    if let Some(at) = irregular_start(&tree, piles).and_then(|size| domain.first_gap(rows, size)) {
        return Err(NoFormula::MissingRow(position(at)));
    }
    let probes = probes.of(&tree).iter().map(|at| at[..piles].into()).collect();
    let keys = (0..piles).map(Key::Number).map(Rc::new).collect();
    Ok((Keyed { keys, tree }, fitted, probes))
}

/// The pile up to which a formula lists values instead of working them out, and a little
/// more: a missing row there may be one more exception.
fn irregular_start(tree: &Expr, piles: usize) -> Option<i128> {
    let mut last = None;
    tree.any(&mut |part| {
        last = last.max(match &part.node {
            Node::Match { keys, exceptions: true } => {
                let last = keys.iter().map(|key| key[0].max(key[1])).max();
                last.map(|last| if piles == 1 { last + last / 2 + 2 } else { last + 1 })
            }
            Node::IsTerm(terms) | Node::TermsBelow(terms) => Some(terms.terms[terms.seeds - 1]),
            _ => None,
        });
        false
    });
    last
}
