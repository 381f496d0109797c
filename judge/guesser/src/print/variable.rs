//! What the code and the words call a formula's variables.

use crate::formula::expr::{Expr, Node, LOCAL};
use crate::formula::op::Binary;
use crate::position::Shape;

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    /// In words; for a `bool`, that it is true.
    pub said: String,
    /// For a `bool`, that it is false.
    pub denied: Option<String>,
}

#[derive(Clone)]
pub struct Variables(pub Vec<Variable>);

impl Variable {
    pub fn plain(name: &str) -> Self {
        Self { name: name.into(), said: name.into(), denied: None }
    }
}

impl Variables {
    /// Those of a function of so many numbers.
    pub fn numbers(count: usize) -> Self {
        Self(Shape::Numbers(count).names().iter().copied().map(Variable::plain).collect())
    }

    pub fn name(&self, index: usize) -> &str {
        if index == LOCAL {
            "k"
        } else {
            &self.0[index].name
        }
    }

    pub fn said(&self, index: usize) -> &str {
        if index == LOCAL {
            "k"
        } else {
            &self.0[index].said
        }
    }

    /// If `part` compares a `bool` with 0: that variable, and whether `part` says that it is true.
    pub fn flag(&self, part: &Expr) -> Option<(&Variable, bool)> {
        let Node::Binary(op @ (Binary::Eq | Binary::Ne)) = part.node else { return None };
        let Node::Var(index) = part.args[0].node else { return None };
        self.0.get(index).filter(|own| own.denied.is_some()).map(|own| (own, op == Binary::Ne))
    }
}
