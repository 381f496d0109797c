//! A partisan position equals the simplest number between the best moves of Left and of Right.
//!
//! Only the moves to Left's greatest number a and to Right's least number b matter; let A and B be
//! the nimbers that come with those. A number *fits* if no move of Left reaches it or more, and no
//! move of Right reaches it or less: it lies between a and b, and may be a if 0 is not in A, or b if
//! 0 is not in B.
//!
//! **Theorem** (Conway). If a number fits, the position equals the simplest that does. If none does,
//! it is a + \*n when a = b and mex A = mex B = n, and otherwise no number plus a nimber.
//!
//! **Proof.** Beside minus the simplest number, a move in the position loses because the number
//! fits, and a move in the number leaves a simpler one, which does not fit and so has an answer. If
//! none fits, play stops at a when Left starts and at b when Right does, so a = b is needed. Then
//! {A | B} + \*n is lost for whoever starts exactly when neither set has n and both have all below.

use super::{dyadic::Dyadic, moves::Step, search::Solved, value::Value};

/// One player's best moves so far.
struct Best {
    /// Their number in units of 2^-64, with the sign that makes more better.
    number: i128,
    /// Whether one is a plain number, and the nimbers of the others. So a game of plain numbers
    /// allocates nothing.
    has_zero: bool,
    nimbers: Vec<u32>,
}

impl Best {
    const NONE: Self = Self { number: -i128::MAX, has_zero: false, nimbers: Vec::new() };

    fn offer(&mut self, number: i128, nimber: u32) {
        if number > self.number {
            *self = Self { number, ..Self::NONE };
        }
        if number == self.number {
            match nimber {
                0 => self.has_zero = true,
                _ => self.nimbers.push(nimber),
            }
        }
    }

    fn mex(mut self) -> u32 {
        self.nimbers.sort_unstable();
        let least = u32::from(self.has_zero);
        self.nimbers.iter().fold(least, |mex, &nimber| mex + u32::from(nimber == mex))
    }
}

/// The value of a position with these steps.
pub fn simplest_between(steps: &[(Step, Value)]) -> Solved<Value> {
    let (mut left, mut right, mut sum) = (Best::NONE, Best::NONE, Value::default());
    for &(step, value) in steps {
        sum += value;
        match step {
            Step::Part | Step::Verdict(-1) => continue,
            Step::Move | Step::Split | Step::Left | Step::Right => {}
            _ => return Err("a game with points, `again`, `win` or `draw` has no value in a sum"),
        }
        if step != Step::Right {
            left.offer(sum.number.units, sum.nimber);
        }
        if step != Step::Left {
            right.offer(-sum.number.units, sum.nimber);
        }
        sum = Value::default();
    }
    let (a, b) = (left.number, -right.number);
    let (mex_a, mex_b) = (left.mex(), right.mex());
    // A number fits between Left's best and Right's, and may be one that comes only with nimbers.
    let (low, high) = (a + i128::from(mex_a > 0), b - i128::from(mex_b > 0));
    if low <= high {
        Ok(Value { number: Dyadic::simplest(low, high), nimber: 0 })
    } else if a == b && mex_a == mex_b {
        Ok(Value { number: Dyadic { units: a }, nimber: mex_a })
    } else if a < b {
        Err("a position's number has a denominator above 2^64")
    } else if a > b {
        Err("a position is no number plus a nimber: both players gain by moving")
    } else {
        Err("a position is no number plus a nimber: both reach one number, with different nimbers")
    }
}
