//! The short way to a value, for a position whose moves all lead to known ones.
//!
//! That is every position when they are asked for in the order of a hand-written loop. Nothing is
//! stored while the rules run, so the compiler makes much the same loop of them.

use super::memo::{Memo, Numbering};
use super::tally::{rarely, Tally};
use crate::games::rules::moves::{ask, Moves, Step};
use std::hash::Hash;

struct Glance<'a, P, T: Tally, N> {
    memo: &'a Memo<P, T::Value, N>,
    tally: T,
    /// The value of the parts of the split that is being pushed.
    parts: T::Value,
    /// Whether there was anything that takes a search.
    missed: bool,
    ending: Option<Step>,
}

/// Asks the rules once, and gives the position's value if the memo is enough for that.
pub fn glance<P: Clone + Eq + Hash, T: Tally>(
    memo: &Memo<P, T::Value, impl Numbering<P>>,
    context: &mut T::Context,
    position: P,
    rules: &mut impl FnMut(P, &mut Moves<P>),
) -> Option<T::Value> {
    let mut glance =
        Glance { memo, tally: T::default(), parts: T::NOTHING, missed: false, ending: None };
    ask(rules, position, &mut |step, next| glance.hear(step, next));
    match glance.ending {
        Some(ending) => T::of_ending(ending, context).ok(),
        None if glance.missed => None,
        None => glance.tally.conclude(context).ok(),
    }
}

impl<P: Clone + Eq + Hash, T: Tally, N: Numbering<P>> Glance<'_, P, T, N> {
    fn hear(&mut self, step: Step, next: Option<P>) -> bool {
        if step.is_ending() {
            self.ending = Some(step);
        } else if self.count(step, next).is_none() {
            rarely();
            self.missed = true;
        }
        self.missed || self.tally.is_settled()
    }

    fn count(&mut self, step: Step, next: Option<P>) -> Option<()> {
        let note = T::note(step).ok()?;
        let value = match next {
            Some(_) if self.tally.is_settled() => return Some(()),
            Some(next) => {
                Some(self.memo.get(&next, T::UNMET)).filter(|&value| value != T::UNMET)?
            }
            None => std::mem::replace(&mut self.parts, T::NOTHING),
        };
        match step {
            Step::Part => self.parts = T::beside(self.parts, value),
            _ => self.tally.count_move(note, value),
        }
        Some(())
    }
}
