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

use super::moves::{Moves, Step};
use super::{dyadic::Dyadic, search::search, value::Value};
use std::{collections::HashMap, hash::Hash};

/// The value of `start` in a partisan game.
///
/// # Panics
/// If a position in reach is no number plus a nimber, or needs a denominator above 2^64, or if play
/// can go on for ever, a player moves again, or the game ends otherwise than in a loss.
#[track_caller]
pub fn partisan<P: Clone + Eq + Hash>(start: P, mut rules: impl FnMut(P, &mut Moves<P>)) -> Value {
    let value_of = |steps: &[_]| {
        let value = between(best(steps, Step::Right, 1), best(steps, Step::Left, -1));
        Some(value.expect("a position is no number plus a nimber, or has a denominator above 2^64"))
    };
    search(start, &mut rules, &mut HashMap::new(), |_| false, value_of)
        .expect("the moves form a cycle")
}

/// The greatest number times `sign` among the moves but the `barred`, and the mex of its nimbers.
fn best(steps: &[(Step, Value)], barred: Step, sign: i128) -> (i128, u32) {
    let (mut best, mut nimbers, mut sum) = (-i128::MAX, Vec::new(), Value::default());
    for &(step, value) in steps {
        sum += value;
        match step {
            Step::Part | Step::Verdict(-1) => continue,
            Step::Move(_) | Step::Split | Step::Left | Step::Right => {}
            _ => panic!("a game with `again`, `win`, `draw` or `end` has no value in a sum"),
        }
        let units = sign * sum.number.0;
        if step != barred && units >= best {
            if units > best {
                nimbers.clear();
            }
            best = units;
            nimbers.push(sum.nimber);
        }
        sum = Value::default();
    }
    nimbers.sort();
    (best, nimbers.into_iter().fold(0, |mex, nimber| mex + u32::from(nimber == mex)))
}

/// The theorem, from a and mex A, and from −b and mex B. Numbers count units of 2^-64.
#[inline]
pub fn between((a, mex_a): (i128, u32), (minus_b, mex_b): (i128, u32)) -> Option<Value> {
    let (low, high) = (a + i128::from(mex_a > 0), -minus_b - i128::from(mex_b > 0));
    if low <= high {
        return Some(Value { number: Dyadic::simplest(low, high), nimber: 0 });
    }
    (a == -minus_b && mex_a == mex_b).then_some(Value { number: Dyadic(a), nimber: mex_a })
}
