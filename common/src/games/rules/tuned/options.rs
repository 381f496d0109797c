//! A partisan position's value, as the search counts it.

use super::tally::{kept, nimber_in, Tally, AGAIN};
use crate::games::rules::{partisan::between, Dyadic, Step, Value};
use crate::games::{seen::Seen, Error};

/// One player's best moves, with the sign that makes more better.
struct Best {
    units: i128,
    nimbers: Seen,
}

impl Default for Best {
    fn default() -> Self {
        Self { units: -i128::MAX, nimbers: Seen::default() }
    }
}

impl Best {
    fn offer(&mut self, units: i128, nimber: u32) {
        if units >= self.units {
            if units > self.units {
                self.units = units;
                self.nimbers.clear();
            }
            self.nimbers.insert(nimber);
        }
    }
}

/// A [`Value`] in 20 bytes in place of 32, since the search mostly waits for the memo.
#[derive(Clone, Copy, PartialEq)]
#[repr(C, packed(4))]
pub struct Packed {
    nimber: u32,
    units: i128,
}

impl Packed {
    pub fn unpacked(self) -> Value {
        Value { number: Dyadic(self.units), nimber: nimber_in(self.nimber) }
    }
}

#[derive(Default)]
pub struct Options {
    left: Best,
    right: Best,
}

#[cold]
fn no_value(a: i128, b: i128) -> Error {
    if a < b {
        return Error::TooFine;
    }
    let (left, right) = (Dyadic(a), Dyadic(b));
    Error::NotANumber(match a > b {
        true => format!("Left can move to {left} and Right to {right}, so both gain by moving"),
        false => format!("both can move to {left}, but with different nimbers"),
    })
}

impl Tally for Options {
    type Value = Packed;
    type Note = Step;
    type Context = ();
    const UNMET: Packed = Packed { nimber: 0, units: 0 };
    const OPEN: Packed = Packed { nimber: 1, units: 0 };

    fn note(step: Step) -> Result<Step, &'static str> {
        (!matches!(step, Step::Again(_))).then_some(step).ok_or(AGAIN)
    }

    fn beside(a: Packed, b: Packed) -> Packed {
        Packed { nimber: a.nimber ^ b.nimber, units: (Dyadic(a.units) + Dyadic(b.units)).0 }
    }

    #[inline]
    fn count_move(&mut self, step: Step, next: Packed) {
        if step != Step::Right {
            self.left.offer(next.units, nimber_in(next.nimber));
        }
        if step != Step::Left {
            self.right.offer(-next.units, nimber_in(next.nimber));
        }
    }

    fn conclude(self, (): &mut ()) -> Result<Packed, Error> {
        let [left, right] = [self.left, self.right].map(|best| (best.units, best.nimbers.mex()));
        let value = between(left, right).ok_or_else(|| no_value(left.0, -right.0))?;
        Ok(Packed { nimber: kept(value.nimber), units: value.number.0 })
    }
}
