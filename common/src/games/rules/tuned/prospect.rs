//! Win, lose or draw, as the search counts it.

use super::tally::{gain_of, Tally};
use crate::games::rules::{Outcome, Step};
use crate::games::Error;

impl Outcome {
    /// The outcome in a memo's value.
    pub(super) fn of(value: u32) -> Self {
        match value % 8 {
            1 => Self::Loss,
            2 => Self::Draw,
            _ => Self::Win,
        }
    }

    /// What this outcome is to the player who moved here.
    pub(super) fn for_mover(self, again: bool) -> Self {
        Self::of(if again { 1 << self as u32 } else { 4 >> self as u32 })
    }

    pub(super) fn at(ending: Step) -> Self {
        match ending {
            Step::Verdict(1) | Step::Points(1..) => Self::Win,
            Step::Verdict(0) | Step::Points(0) => Self::Draw,
            _ => Self::Loss,
        }
    }
}

/// A value has a bit for its outcome, under the time at which that was found. A winner who
/// always moves to the earliest cannot go round in a circle.
#[derive(Default)]
pub struct Clock {
    pub time: usize,
    pub misere: bool,
}

impl Clock {
    pub fn stamp(&mut self, outcome: Outcome) -> u32 {
        self.time += 1;
        assert!(self.time < 1 << 29, "a solver holds fewer than 2^29 positions");
        (self.time as u32) << 3 | 1 << outcome as u32
    }

    /// The outcome for a player with no move.
    pub fn stuck(&self) -> Outcome {
        Outcome::Loss.for_mover(!self.misere)
    }
}

/// The bits of the outcomes that the moves so far leave the opponent with.
#[derive(Default)]
pub struct Prospect(u32);

impl Tally for Prospect {
    type Value = u32;
    /// Whether the same player moves again.
    type Note = bool;
    type Context = Clock;
    const UNMET: u32 = 0;
    const OPEN: u32 = 1;

    #[inline]
    fn note(step: Step) -> Result<bool, &'static str> {
        gain_of(step).map(|(_, again)| again)
    }

    #[inline]
    fn count_move(&mut self, again: bool, next: u32) {
        self.0 |= if again { 4 >> Outcome::of(next) as u32 } else { next };
    }

    fn is_settled(&self) -> bool {
        self.0 & 1 == 1
    }

    fn conclude(self, clock: &mut Clock) -> Result<u32, Error> {
        Ok(clock.stamp(match self.0.trailing_zeros() {
            0 => Outcome::Win,
            1 => Outcome::Draw,
            2 => Outcome::Loss,
            _ => clock.stuck(),
        }))
    }

    fn of_ending(ending: Step, clock: &mut Clock) -> Result<u32, Error> {
        Ok(clock.stamp(Outcome::at(ending)))
    }
}
