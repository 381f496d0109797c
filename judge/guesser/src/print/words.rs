//! A formula in words.

use super::helpers::{list, recurrence};
use super::variable::{Variable, Variables};
use crate::formula::build::not;
use crate::formula::expr::{Expr, Node};
use crate::formula::numbers::Int;
use crate::formula::op::{Binary, Unary};
use crate::formula::sequence::{Rule, Sequence};
use crate::formula::slope::Slope;
use crate::position::Shape;

/// What completes "the value is".
pub fn value(formula: &Expr, variables: &Variables, words: &[String]) -> String {
    let mut sayer = Sayer { variables, words, clauses: Vec::new(), functions: Vec::new() };
    sayer.result(formula) + &sayer.clauses.concat()
}

/// A sentence or a few on when the first player wins, if `formula` is made of conditions for that.
pub fn winner(formula: &Expr, variables: &Variables) -> Option<String> {
    let mut sayer = Sayer { variables, words: &[], clauses: Vec::new(), functions: Vec::new() };
    let text = sayer.winner(formula)? + &sayer.clauses.concat();
    Some(format!("{}{}.", text[..1].to_uppercase(), &text[1..]))
}

struct Sayer<'a> {
    variables: &'a Variables,
    /// What the values 0, 1, … stand for, at the top of the formula.
    words: &'a [String],
    /// What follows the main clause: the meaning of names, and the exceptions.
    clauses: Vec<String>,
    functions: Vec<Expr>,
}

impl Sayer<'_> {
    fn winner(&mut self, part: &Expr) -> Option<String> {
        Some(match &part.node {
            Node::Const(value) => {
                format!("the first player {}", if *value == 0 { "loses" } else { "wins" })
            }
            Node::If => {
                let (condition, then) = (self.phrase(&part.args[0]), self.winner(&part.args[1])?);
                format!("if {condition}, {then}; otherwise {}", self.winner(&part.args[2])?)
            }
            _ if part.is_condition() => {
                format!("the first player wins exactly when {}", self.phrase(part))
            }
            _ => return None,
        })
    }

    fn value(&self, value: Int) -> String {
        let word = usize::try_from(value).ok().and_then(|place| self.words.get(place));
        word.map_or(value.to_string(), |word| format!("{word:?}"))
    }

    /// What completes "the value is".
    fn result(&mut self, part: &Expr) -> String {
        let args = &part.args;
        if let Some(cycle) = self.cycle(part) {
            return cycle;
        }
        match &part.node {
            Node::Const(value) => self.value(*value),
            Node::Let(set) if set.len() == 2 => {
                self.clauses.push(", where a is the smaller pile and b the larger".to_string());
                self.result(&args[2])
            }
            Node::Let(_) => {
                let (place, meaning) = (self.clauses.len(), self.phrase(&args[0]));
                let link = if place == 0 { "where" } else { "and" };
                self.clauses.insert(place, format!(", {link} k is {meaning}"));
                self.result(&args[1])
            }
            Node::If => {
                let (then, condition) = (self.result(&args[1]), self.phrase(&args[0]));
                format!("{then} if {condition}; otherwise {}", self.result(&args[2]))
            }
            Node::Match { keys, exceptions: true } => {
                let rule = self.result(part.rule());
                let subject = match args[0].node {
                    Node::Var(0) if ["n", "a"].contains(&self.variables.name(0)) => String::new(),
                    _ => format!("{} = ", self.operand(&args[0])),
                };
                let last = keys.iter().map(|key| key[0].max(key[1])).max().unwrap_or(0);
                self.clauses.push(match (args.len() - keys.len() - 1, &keys[..]) {
                    (1, [_]) => format!(", except at {subject}{last}"),
                    (_, [[a, b]]) => format!(", except at ({a}, {b})"),
                    _ => format!(", with exceptions up to {subject}{last}"),
                });
                rule
            }
            Node::Match { keys, .. } => {
                let (subjects, results) = args.split_at(args.len() - keys.len() - 1);
                let mut text = String::new();
                for (key, result) in keys.iter().zip(results).take(4) {
                    let tests = subjects.iter().zip(key);
                    let tests = tests.map(|(x, key)| format!("{} is {key}", self.phrase(x)));
                    let tests = tests.collect::<Vec<_>>().join(" and ");
                    text += &format!("{} if {tests}; ", self.result(result));
                }
                let more = if keys.len() > 4 { "and so on; " } else { "" };
                format!("{text}{more}otherwise {}", self.result(&results[keys.len()]))
            }
            Node::Call(body)
                if args
                    .iter()
                    .map(|arg| &arg.node)
                    .eq(&Vec::from_iter((0..args.len()).map(Node::Var)))
                    && self.variables.name(0) == Variables::numbers(args.len()).name(0) =>
            {
                self.result(body)
            }
            _ if part.is_condition() => {
                // Whichever way round has fewer negations.
                let [holds, fails] = [part.clone(), not(part.clone())];
                let (value, condition) =
                    if denials(&fails) <= denials(&holds) { (0, fails) } else { (1, holds) };
                let (then, otherwise) = (self.value(value), self.value(1 - value));
                format!("{then} if {}, and otherwise {otherwise}", self.phrase(&condition))
            }
            _ if self.words.is_empty() => self.phrase(part),
            _ => format!("the word that {} picks", self.phrase(part)),
        }
    }

    /// A list that is read round and round, perhaps with a step each time.
    fn cycle(&mut self, part: &Expr) -> Option<String> {
        let period = |index: &Expr| {
            let mut period = None;
            index
                .any(&mut |part| {
                    period = part.args.get(1).and_then(Expr::constant);
                    part.node == Node::Binary(Binary::Rem)
                })
                .then_some(period)?
        };
        match (&part.node, &part.args[..]) {
            (Node::Lookup { .. }, [down, across]) => {
                let [down, across] = [down, across].map(|index| period(index).unwrap_or(1));
                Some(format!("periodic in both directions, with periods {down} and {across}"))
            }
            (Node::Lookup { .. } | Node::Among(_), [index])
                if index.node == Node::Binary(Binary::Rem) =>
            {
                let period = period(index)?;
                Some(format!("periodic in {}, with period {period}", self.phrase(&index.args[0])))
            }
            (Node::Binary(Binary::Add), [rounds, cycle])
                if matches!(cycle.node, Node::Lookup { .. }) =>
            {
                let (step, round) = match rounds.node {
                    Node::Binary(Binary::Mul) => (rounds.args[0].constant()?, &rounds.args[1]),
                    _ => (1, rounds),
                };
                (round.node == Node::Binary(Binary::Div) && round.args == cycle.args[0].args)
                    .then_some(())?;
                Some(format!("{} and a step of {step} each time round", self.cycle(cycle)?))
            }
            _ => None,
        }
    }

    /// A phrase that can be an operand.
    fn operand(&mut self, part: &Expr) -> String {
        let text = self.phrase(part);
        let closed = matches!(
            part.node,
            Node::Call(_)
                | Node::If
                | Node::Match { .. }
                | Node::Let(_)
                | Node::Binary(Binary::Min | Binary::Max | Binary::Gcd | Binary::Distance)
        );
        if part.args.is_empty() && !text.contains(' ') || closed {
            text
        } else {
            format!("({text})")
        }
    }

    fn phrase(&mut self, part: &Expr) -> String {
        if let Some((flag, holds)) = self.variables.flag(part) {
            return flag.denied.clone().filter(|_| !holds).unwrap_or(flag.said.clone());
        }
        let args = &part.args;
        match &part.node {
            Node::Const(value) => value.to_string(),
            Node::Var(index) => self.variables.said(*index).into(),
            Node::Unary(Unary::Not) => {
                self.phrase(&args[0]).replacen(" is one of", " is none of", 1)
            }
            Node::Unary(op) => unary(*op).replace('_', &self.operand(&args[0])),
            Node::Binary(op) => self.binary(*op, &args[0], &args[1]),
            Node::Among(keys) => format!("{} is one of {}", self.phrase(&args[0]), start(keys)),
            Node::Lookup { .. } => self.cycle(part).map_or_else(
                || format!("a list's entry for {}", self.operand(&args[0])),
                |cycle| format!("a value that is {cycle}"),
            ),
            Node::Again => {
                let piles: Vec<String> = args.iter().map(|arg| self.phrase(arg)).collect();
                format!("the value at {}", piles.join(" and "))
            }
            Node::Call(body) => {
                let name = self.function(body, args.len());
                let piles: Vec<String> = args.iter().map(|arg| self.phrase(arg)).collect();
                format!("{name}({})", piles.join(", "))
            }
            Node::Slope(slope) => line(slope, &self.operand(&args[0])),
            Node::IsTerm(sequence) => {
                format!("{} is one of {}", self.phrase(&args[0]), terms(sequence))
            }
            Node::TermsBelow(sequence) => {
                format!(
                    "the count of numbers below {} among {}",
                    self.phrase(&args[0]),
                    terms(sequence)
                )
            }
            Node::If | Node::Match { .. } | Node::Let(_) => {
                let words = std::mem::take(&mut self.words);
                let text = self.result(part);
                self.words = words;
                format!("({text})")
            }
        }
    }

    /// The name of an inner function, which gets a sentence of its own.
    fn function(&mut self, body: &Expr, piles: usize) -> String {
        let known = self.functions.iter().position(|function| function == body);
        let place = known.unwrap_or(self.functions.len());
        let name = if place == 0 { "f".to_string() } else { format!("f{}", place + 1) };
        if known.is_none() {
            self.functions.push(body.clone());
            let functions = std::mem::take(&mut self.functions);
            let variables = &Variables::numbers(piles);
            let mut inner = Sayer { variables, words: &[], clauses: Vec::new(), functions };
            let (main, parameters) = (inner.result(body), Shape::Numbers(piles).names().join(", "));
            self.clauses
                .push(format!("; {name}({parameters}) is {main}{}", inner.clauses.concat()));
            self.functions = inner.functions;
        }
        name
    }

    fn binary(&mut self, op: Binary, x: &Expr, y: &Expr) -> String {
        use Binary::*;
        if let (Eq | Ne, Node::Binary(Rem), Some(r)) = (op, &x.node, y.constant()) {
            let (number, modulus) = (self.phrase(&x.args[0]), self.phrase(&x.args[1]));
            match (modulus == "2", (op == Eq) == (r == 0)) {
                (true, even) => {
                    return format!("{number} is {}", if even { "even" } else { "odd" })
                }
                (_, true) if r == 0 => return format!("{number} is a multiple of {modulus}"),
                _ => {}
            }
        }
        let (pattern, loose) = match op {
            Add => ("_ + _", false),
            Sub => ("_ - _", false),
            Mul => ("_ * _", false),
            Div => ("_ / _ rounded down", false),
            Rem => ("_ mod _", false),
            Xor => ("_ xor _", false),
            And => ("the bitwise and of _ and _", false),
            Or => ("the bitwise or of _ and _", false),
            Min => ("min(_, _)", true),
            Max => ("max(_, _)", true),
            Distance => ("|_ - _|", false),
            Gcd => ("gcd(_, _)", true),
            DigitSum => ("the digit sum of _ in base _", false),
            Multiplicity => ("the trailing zeros of _ in base _", false),
            Log => ("the logarithm of _ to base _, rounded down", false),
            Eq => ("_ is _", true),
            Ne => ("_ is not _", true),
            Lt => ("_ is less than _", true),
            Le => ("_ is at most _", true),
            Gt => ("_ is more than _", true),
            Ge => ("_ is at least _", true),
            Both => ("_ and _", true),
            Either => ("_ or _", true),
        };
        let [x, y] = [x, y].map(|side| {
            let mixed = matches!(side.node, Node::Binary(inner @ (Both | Either)) if inner != op);
            let product = side.node == Node::Binary(Mul) && matches!(op, Add | Sub);
            if loose && !mixed || product {
                self.phrase(side)
            } else {
                self.operand(side)
            }
        });
        let pieces: Vec<&str> = pattern.split('_').collect();
        [pieces[0], &x, pieces[1], &y, pieces[2]].concat()
    }
}

fn denials(condition: &Expr) -> usize {
    let own = matches!(condition.node, Node::Unary(Unary::Not) | Node::Binary(Binary::Ne));
    usize::from(own) + condition.args.iter().map(denials).sum::<usize>()
}

fn unary(op: Unary) -> &'static str {
    match op {
        Unary::Not => "not _",
        Unary::Square => "_ squared",
        Unary::Root => "the square root of _, rounded down",
        Unary::TriangularRoot => "the number of terms of 1 + 2 + 3 + ... that fit in _",
        Unary::Ones => "the number of one bits in _",
        Unary::TrailingZeros => "the number of trailing zero bits in _",
        Unary::TrailingOnes => "the number of trailing one bits in _",
        Unary::Log2 => "the binary logarithm of _, rounded down",
        Unary::BitLength => "the number of binary digits in _",
        Unary::LowestBit => "the lowest one bit of _",
        Unary::OddPart => "the odd part of _",
        Unary::LeastFibonacci => "the least term of _ as a greedy sum of Fibonacci numbers",
        Unary::LeastPrime => "the least prime factor of _",
        Unary::GreatestPrime => "the greatest prime factor of _",
        Unary::PrimeFactors => "the number of prime factors of _",
        Unary::DistinctPrimes => "the number of distinct prime factors of _",
        Unary::Divisors => "the number of divisors of _",
        Unary::PrimesUpTo => "the number of primes up to _",
    }
}

fn start(numbers: &[Int]) -> String {
    let more = if numbers.len() > 6 { ", ..." } else { "" };
    list(&numbers[..numbers.len().min(6)], ", ") + more
}

fn terms(sequence: &Sequence) -> String {
    let rule = match &sequence.rule {
        Rule::Linear { parts, constant, divisor } => {
            format!("x[i] = {}", recurrence(parts, *constant, *divisor).replace("i - ", "i-"))
        }
        Rule::Fraction(k) => format!("each adds the first term that is at least 1/{k} of the last"),
    };
    format!("{} ({rule})", start(&sequence.terms))
}

fn line(slope: &Slope, x: &str) -> String {
    let Slope { whole, radicand, offset, divisor, .. } = *slope;
    let signed = |x: Int| {
        if x == 0 {
            String::new()
        } else {
            format!(" {} {}", if x < 0 { '-' } else { '+' }, x.abs())
        }
    };
    let mut text = match whole {
        0 => format!("{x} * sqrt({radicand})"),
        _ => format!("{x} * (sqrt({radicand}){})", signed(whole)),
    };
    if offset != 0 {
        text = format!("({text}{})", signed(offset));
    }
    if divisor > 1 {
        text += &format!(" / {divisor}");
    }
    text + " rounded down"
}

/// A function or a condition of one number, which is called `subject`.
pub fn about(subject: &str, formula: &Expr) -> String {
    let variables = &Variables(vec![Variable::plain(subject)]);
    let mut sayer = Sayer { variables, words: &[], clauses: Vec::new(), functions: Vec::new() };
    sayer.phrase(formula) + &sayer.clauses.concat()
}
