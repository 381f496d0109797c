//! What the players of a scoring game play for, as the search counts it.

use super::tally::{gain_of, Tally};
use crate::games::rules::Step;
use crate::games::Error;

pub trait Goal: Tally<Note = (i64, bool), Context = ()> {
    /// The score of a position with this value, for the player who starts there.
    fn score_in(value: Self::Value) -> i64;
}

/// The goal of [`Score::new`](super::Score::new).
pub struct Difference {
    best: i64,
    count: usize,
}

/// The goal of [`Score::total`](super::Score::total) if `OWN`; otherwise that of `highest`, or of
/// `lowest` if `LOW`.
pub struct Total<const OWN: bool, const LOW: bool> {
    /// The total if the player to move wants it high.
    high: i64,
    /// The total if that player wants it low.
    low: i64,
    count: usize,
}

fn fitting(score: Option<i64>) -> i64 {
    score.expect("a score must fit i64")
}

/// The memo keeps a score's distance from `i64::MIN`, so that its marks are 0 and 1, and a new array
/// is zeros that take no memory until they are used.
#[inline]
fn stored(score: i64) -> u64 {
    fitting(Some(score).filter(|&score| score > i64::MIN + 1)).abs_diff(i64::MIN)
}

fn loaded(value: u64) -> i64 {
    i64::MIN.wrapping_add_unsigned(value)
}

impl Default for Difference {
    fn default() -> Self {
        Self { best: i64::MIN, count: 0 }
    }
}

impl Tally for Difference {
    type Value = u64;
    type Note = (i64, bool);
    type Context = ();
    const UNMET: u64 = 0;
    const OPEN: u64 = 1;

    #[inline]
    fn note(step: Step) -> Result<(i64, bool), &'static str> {
        gain_of(step)
    }

    #[inline]
    fn count_move(&mut self, (gain, again): (i64, bool), next: u64) {
        let next = loaded(next);
        let score = if again { gain.checked_add(next) } else { gain.checked_sub(next) };
        self.best = self.best.max(fitting(score));
        self.count += 1;
    }

    fn conclude(self, (): &mut ()) -> Result<u64, Error> {
        Ok(stored(if self.count > 0 { self.best } else { 0 }))
    }

    fn of_ending(ending: Step, (): &mut ()) -> Result<u64, Error> {
        gain_of(ending).map(|(gain, _)| stored(gain)).map_err(Error::Unsupported)
    }
}

impl Goal for Difference {
    fn score_in(value: u64) -> i64 {
        loaded(value)
    }
}

impl<const OWN: bool, const LOW: bool> Default for Total<OWN, LOW> {
    fn default() -> Self {
        Self { high: i64::MIN, low: i64::MAX, count: 0 }
    }
}

impl<const OWN: bool, const LOW: bool> Tally for Total<OWN, LOW> {
    type Value = (u64, i64);
    type Note = (i64, bool);
    type Context = ();
    const UNMET: (u64, i64) = (0, 0);
    const OPEN: (u64, i64) = (1, 0);

    #[inline]
    fn note(step: Step) -> Result<(i64, bool), &'static str> {
        gain_of(step)
    }

    #[inline]
    fn count_move(&mut self, (gain, again): (i64, bool), (high, low): (u64, i64)) {
        let (high, low) = if again { (loaded(high), low) } else { (low, loaded(high)) };
        self.high = self.high.max(fitting(high.checked_add(gain)));
        self.low = self.low.min(if OWN { low } else { fitting(low.checked_add(gain)) });
        self.count += 1;
    }

    fn conclude(self, (): &mut ()) -> Result<(u64, i64), Error> {
        Ok(if self.count > 0 { (stored(self.high), self.low) } else { (stored(0), 0) })
    }

    fn of_ending(ending: Step, (): &mut ()) -> Result<(u64, i64), Error> {
        let (gain, _) = gain_of(ending).map_err(Error::Unsupported)?;
        Ok((stored(gain), if OWN { 0 } else { gain }))
    }
}

impl<const OWN: bool, const LOW: bool> Goal for Total<OWN, LOW> {
    fn score_in((high, low): (u64, i64)) -> i64 {
        [loaded(high), low][usize::from(LOW)]
    }
}
