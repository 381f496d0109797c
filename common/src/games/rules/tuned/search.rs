//! The depth-first search behind every solver, on a stack of its own.
//!
//! A move to a known position is counted as it is pushed, and the others wait on a shared stack. In a
//! game both deep and wide they would fill the memory, so past [`ROOM`] a position keeps only a few,
//! values those, and asks its rules again with four times the allowance. That bounds the stack by the
//! number of positions, and the times that one is asked by the logarithm of its number of moves.

use super::memo::{Memo, Numbering};
use super::tally::Tally;
use crate::games::rules::moves::{ask, Moves, Step};
use crate::games::Error;
use std::hash::Hash;

/// How many moves may wait before positions are held to their allowance.
const ROOM: usize = 1 << 16;

const FIRST_ALLOWANCE: u32 = 4;

pub struct Search<P, T: Tally, N> {
    pub memo: Memo<P, T::Value, N>,
    pub context: T::Context,
    frames: Vec<Frame<P, T>>,
    waiting: Vec<(P, T::Note)>,
}

/// A position that has moves waiting.
struct Frame<P, T> {
    position: P,
    tally: T,
    /// Where its moves start on the stack.
    base: usize,
    /// Not 0 if the rules must be asked again: the allowance for that.
    allowance: u32,
}

/// One asking of the rules.
struct Visit<'a, P, T: Tally, N> {
    memo: &'a Memo<P, T::Value, N>,
    waiting: &'a mut Vec<(P, T::Note)>,
    /// The height of the stack at which no more moves are taken.
    ceiling: usize,
    tally: T,
    /// The value of the parts of the split that is being pushed.
    parts: T::Value,
    /// Set once a move is neither counted nor waiting whole; the tally is then of no use.
    partial: bool,
    closed: bool,
    ending: Option<Step>,
    refusal: Option<&'static str>,
}

impl<P: Clone + Eq + Hash, T: Tally, N: Numbering<P>> Visit<'_, P, T, N> {
    /// The position's value if it is known; otherwise it waits.
    #[inline(always)]
    fn value_or_wait(&mut self, position: P, note: T::Note) -> Option<T::Value> {
        let value = self.memo.get(&position, T::UNMET);
        if value != T::UNMET && value != T::OPEN {
            return Some(value);
        }
        if self.waiting.len() < self.ceiling {
            self.waiting.push((position, note));
        } else {
            (self.partial, self.closed) = (true, true);
        }
        None
    }

    #[inline(always)]
    fn hear(&mut self, step: Step, next: Option<P>) -> bool {
        match T::note(step) {
            _ if step.is_ending() => self.ending = Some(step),
            Err(why) => (self.refusal, self.closed) = (Some(why), true),
            Ok(_) if self.closed => {}
            Ok(note) => {
                let value = match next {
                    Some(next) => self.value_or_wait(next, note),
                    None => Some(std::mem::replace(&mut self.parts, T::UNMET)),
                };
                match (step, value) {
                    (Step::Part, Some(value)) => self.parts = T::beside(self.parts, value),
                    (Step::Part, None) => self.partial = true,
                    (_, Some(value)) => self.tally.count_move(note, value),
                    (_, None) => {}
                }
                self.closed |= self.tally.is_settled();
            }
        }
        self.closed
    }
}

impl<P: Clone + Eq + Hash, T: Tally, N: Numbering<P>> Search<P, T, N> {
    pub fn new(numbering: N, context: T::Context) -> Self {
        let memo = Memo::new(numbering, T::UNMET);
        Self { memo, context, frames: Vec::new(), waiting: Vec::new() }
    }

    /// The position's value. After an error, all that is in the memo is still right.
    #[inline]
    pub fn value_of(
        &mut self,
        position: &P,
        rules: &mut impl FnMut(P, &mut Moves<P>),
    ) -> Result<T::Value, Error> {
        let known = self.memo.get(position, T::UNMET);
        if known != T::UNMET {
            return Ok(known);
        }
        // When positions are asked for in the order of a loop, no move has to wait. With no room
        // for one, the compiler makes much the same loop of the rules.
        match self.visit(position.clone(), None, rules)? {
            Some(value) => Ok(value),
            None => self.descend(position.clone(), rules).map_err(|error| {
                self.waiting.clear();
                self.frames.drain(..).for_each(|open| self.memo.set(open.position, T::UNMET));
                error
            }),
        }
    }

    #[inline(never)]
    fn descend(
        &mut self,
        mut position: P,
        rules: &mut impl FnMut(P, &mut Moves<P>),
    ) -> Result<T::Value, Error> {
        let mut allowance = FIRST_ALLOWANCE;
        loop {
            if let Some(value) = self.visit(position, Some(allowance), rules)? {
                if self.frames.is_empty() {
                    return Ok(value);
                }
            }
            // Counts the waiting moves of the top position, until one needs asking.
            (position, allowance) = loop {
                let frame = self.frames.last_mut().expect("a position is open");
                if self.waiting.len() > frame.base && !frame.tally.is_settled() {
                    let (next, note) = &self.waiting[self.waiting.len() - 1];
                    let value = self.memo.get(next, T::UNMET);
                    if value == T::UNMET {
                        break (next.clone(), FIRST_ALLOWANCE);
                    } else if value == T::OPEN {
                        return Err(Error::Cycle);
                    }
                    frame.tally.count_move(*note, value);
                    self.waiting.pop();
                    continue;
                }
                let frame = self.frames.pop().expect("a position is open");
                self.waiting.truncate(frame.base);
                if frame.allowance != 0 && !frame.tally.is_settled() {
                    self.memo.set(frame.position.clone(), T::UNMET);
                    break (frame.position, frame.allowance);
                }
                let value = frame.tally.conclude(&mut self.context);
                self.memo.set(frame.position, *value.as_ref().unwrap_or(&T::UNMET));
                let value = value?;
                // The position was the move on top of the stack, if it was not the first.
                let (Some(frame), Some((_, note))) = (self.frames.last_mut(), self.waiting.pop())
                else {
                    return Ok(value);
                };
                frame.tally.count_move(note, value);
            };
        }
    }

    /// Asks the rules, and gives the value, or else opens the position if it has an allowance.
    #[inline(always)]
    fn visit(
        &mut self,
        position: P,
        allowance: Option<u32>,
        rules: &mut impl FnMut(P, &mut Moves<P>),
    ) -> Result<Option<T::Value>, Error> {
        let base = self.waiting.len();
        let mut visit = Visit {
            memo: &self.memo,
            waiting: &mut self.waiting,
            ceiling: allowance.map_or(0, |moves| ROOM.max(base.saturating_add(moves as usize))),
            tally: T::default(),
            parts: T::UNMET,
            partial: false,
            closed: false,
            ending: None,
            refusal: None,
        };
        ask(rules, position.clone(), &mut |step, next| visit.hear(step, next));
        let Visit { tally, partial, ending, refusal, .. } = visit;
        let waits = (partial || self.waiting.len() > base) && !tally.is_settled();
        let value = match (ending, refusal, allowance) {
            (Some(ending), ..) => T::of_ending(ending, &mut self.context)?,
            (_, Some(why), _) => return Err(Error::Unsupported(why)),
            _ if !waits => tally.conclude(&mut self.context)?,
            (.., None) => return Ok(None),
            (.., Some(allowance)) => {
                // The moves are tried in the order of their pushing.
                self.waiting[base..].reverse();
                self.memo.set(position.clone(), T::OPEN);
                let allowance = if partial { allowance.saturating_mul(4) } else { 0 };
                self.frames.push(Frame { position, tally, base, allowance });
                return Ok(None);
            }
        };
        self.waiting.truncate(base);
        self.memo.set(position, value);
        Ok(Some(value))
    }
}
