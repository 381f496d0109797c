//! Keys: the few numbers that a formula reads off a position before it does anything else.
//!
//! One or two numbers are their own keys, and the `methods` take them as they are. Any other
//! position is first brought down to keys: `catalogue` has thousands of them, and `choose` finds
//! those that settle the value.

mod catalogue;
pub mod choose;
pub mod fold;
mod learn;
mod tree;
pub mod view;

use crate::formula::build::{int, var};
use crate::formula::expr::{Expr, Node, LOCAL};
use crate::formula::op::{Binary, Unary};
use crate::formula::{cost, eval, numbers::Int};
use fold::Fold;
use std::rc::Rc;
use view::Step;

#[derive(Debug, PartialEq)]
pub enum Key {
    /// One of the position's numbers.
    Number(usize),
    /// A view of the numbers, a function of each, and a fold of the results.
    Folded { view: Vec<Step>, map: Expr, fold: Fold },
}

impl Key {
    pub fn value(&self, at: &[Int]) -> Option<Int> {
        match self {
            Self::Number(place) => at.get(*place).copied(),
            Self::Folded { view, map, fold } => {
                let each = view::apply(view, at).into_iter().map(|x| eval::value(map, [x]));
                Some(fold.apply(&each.map(|x| x.filter(|&x| x >= 0)).collect::<Option<Vec<_>>>()?))
            }
        }
    }

    /// How much it says, as [`cost::bits`] measures.
    pub fn bits(&self) -> f64 {
        match self {
            Self::Number(_) => 0.0,
            Self::Folded { view, map, fold } => {
                view::bits(view) + cost::bits(map) - cost::bits(&var(0)) + fold.bits()
            }
        }
    }
}

/// A function of a position: an expression whose variables are keys.
#[derive(Clone, PartialEq)]
pub struct Keyed {
    pub keys: Vec<Rc<Key>>,
    pub tree: Expr,
}

impl Keyed {
    pub fn constant(value: Int) -> Self {
        Self { keys: Vec::new(), tree: int(value) }
    }

    pub fn key(key: Key) -> Self {
        Self { keys: vec![Rc::new(key)], tree: var(0) }
    }

    /// What `make` makes of the trees of `parts`, unless that has too many keys.
    pub fn join(parts: &[&Self], make: impl FnOnce(Vec<Expr>) -> Expr) -> Option<Self> {
        let mut keys: Vec<Rc<Key>> = Vec::new();
        let mut variable = |key: &Rc<Key>| {
            var(keys.iter().position(|own| own == key).unwrap_or_else(|| {
                keys.push(key.clone());
                keys.len() - 1
            }))
        };
        let trees = parts
            .iter()
            .map(|part| part.tree.with(&Vec::from_iter(part.keys.iter().map(&mut variable))));
        let tree = make(trees.collect());
        (keys.len() <= LOCAL).then_some(Self { keys, tree })
    }

    /// Games seldom do more with their folds than add and compare them, so anything else counts extra.
    pub fn bits(&self) -> f64 {
        use Binary::*;
        let (mut oddities, has_folds) =
            (0.0, self.keys.iter().any(|key| !matches!(**key, Key::Number(_))));
        self.tree.any(&mut |part| {
            let is_odd = match part.node {
                Node::Binary(And | Or) => true,
                Node::Binary(Xor | Min | Max | Distance | Gcd) => has_folds,
                Node::Binary(Mul | Div | Rem) => {
                    has_folds && part.args.iter().all(|x| x.constant().is_none())
                }
                Node::Unary(op) => has_folds && op != Unary::Not,
                _ => false,
            };
            oddities += if is_odd { 8.0 } else { 0.0 };
            false
        });
        cost::bits(&self.tree) + oddities + self.keys.iter().map(|key| key.bits()).sum::<f64>()
    }

    /// How hard it is to read. A function of one pile stands apart, and costs a reader little.
    pub fn effort(&self) -> f64 {
        let own = |key: &Rc<Key>| match &**key {
            Key::Number(_) => 0.0,
            Key::Folded { view, .. } => 4.0 * view.len() as f64 - 0.7 * key.bits(),
        };
        self.bits() + self.keys.iter().map(own).sum::<f64>()
    }

    pub fn key_values(&self, at: &[Int]) -> Option<[Int; LOCAL]> {
        let mut values = [0; LOCAL];
        for (value, key) in values.iter_mut().zip(&self.keys) {
            *value = key.value(at)?;
        }
        Some(values)
    }

    pub fn value(&self, at: &[Int]) -> Option<Int> {
        eval::value(&self.tree, self.key_values(at)?)
    }
}
