//! The numbers of partisan games: fractions whose denominator is a power of two.

use std::{fmt, ops};

/// An exact dyadic number of size below 2^62, with a denominator of at most 2^64. Arithmetic that
/// leaves this range panics.
///
/// ```
/// use common::games::rules::Dyadic;
/// let sum = Dyadic::new(3, 4) + Dyadic::from(-2);
/// assert_eq!((sum.to_string(), sum.fraction()), ("-5/4".into(), (-5, 4)));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dyadic {
    pub(super) units: i128,
}

/// A number is kept as a count of 2^-64.
const ONE: i128 = 1 << 64;

impl Dyadic {
    /// The number 0.
    pub const ZERO: Self = Self { units: 0 };

    /// That fraction. Panics unless the denominator is a power of two, at most 2^64.
    pub fn new(numerator: i128, denominator: u128) -> Self {
        let fits = denominator.is_power_of_two() && denominator <= ONE as u128;
        assert!(fits, "the denominator {denominator} must be a power of two, at most 2^64");
        Self::of_units(numerator.saturating_mul(ONE / denominator as i128))
    }

    #[inline]
    fn of_units(units: i128) -> Self {
        assert!(units.unsigned_abs() < 1 << 126, "the size of a game's number must be below 2^62");
        Self { units }
    }

    /// The numerator and the denominator, in lowest terms.
    pub fn fraction(self) -> (i128, u128) {
        let twos = self.units.trailing_zeros().min(64);
        (self.units >> twos, ONE as u128 >> twos)
    }

    /// The simplest number from `low` to `high` units, ends included: the integer nearest 0, or
    /// else the one with the least denominator.
    #[inline]
    pub(super) fn simplest(low: i128, high: i128) -> Self {
        if low <= 0 && 0 <= high {
            return Self::ZERO;
        }
        let (sign, low, high) = if low > 0 { (1, low, high) } else { (-1, -high, -low) };
        let integer = (low + (ONE - 1)) & -ONE;
        // Above the top bit in which low - 1 and high differ, all in between agree.
        let bit = ((low - 1) ^ high).ilog2();
        Self::of_units(sign * if integer <= high { integer } else { high >> bit << bit })
    }
}

impl From<i64> for Dyadic {
    fn from(integer: i64) -> Self {
        Self::new(integer.into(), 1)
    }
}

impl ops::Add for Dyadic {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::of_units(self.units + other.units)
    }
}

impl ops::Neg for Dyadic {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { units: -self.units }
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.fraction() {
            (integer, 1) => write!(f, "{integer}"),
            (numerator, denominator) => write!(f, "{numerator}/{denominator}"),
        }
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
