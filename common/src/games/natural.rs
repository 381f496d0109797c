//! Natural numbers of any size, with only the arithmetic that Wythoff's game needs.

use super::Error;
use std::{cmp::Ordering, fmt, iter, str::FromStr};

pub const BASE: u64 = 1_000_000_000;

/// The most digits that a parsed [`Natural`] may have, leading zeros aside.
pub const MAX_DIGITS: usize = 100_000;

/// A pile of any size. It parses from decimal digits, so `input!` can read it, and prints as them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Natural(
    /// Nine digits each, lowest first, with no zero at the end.
    Vec<u32>,
);

impl Natural {
    /// From limbs that may be too large or, so long as the whole is not, negative.
    fn carried(limbs: impl Iterator<Item = i64>) -> Self {
        let mut carry = 0;
        let limbs = limbs.chain([0; 2]).map(|limb| {
            let total = limb + carry;
            carry = total.div_euclid(BASE as i64);
            total.rem_euclid(BASE as i64) as u32
        });
        Self::trimmed(limbs.collect())
    }

    fn trimmed(mut limbs: Vec<u32>) -> Self {
        limbs.truncate(limbs.iter().rposition(|&limb| limb != 0).map_or(0, |last| last + 1));
        Self(limbs)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// The sum of each number times its small factor, which must not come out negative.
    pub(super) fn combine(terms: &[(i64, &Self)]) -> Self {
        let len = terms.iter().map(|(_, number)| number.len()).max().unwrap_or(0);
        let limb = |at| {
            terms
                .iter()
                .filter_map(move |(factor, number)| Some(factor * i64::from(*number.0.get(at)?)))
        };
        Self::carried((0..len).map(|at| limb(at).sum()))
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        let mut sums = vec![0u64; self.len() + other.len() + 1];
        // Sixteen products below 10^18 fit in a `u64` beside a limb, so carries wait that long.
        for (round, limbs) in self.0.chunks(16).enumerate() {
            let sums = &mut sums[16 * round..];
            for (at, &x) in limbs.iter().enumerate() {
                for (sum, &y) in sums[at..].iter_mut().zip(&other.0) {
                    *sum += u64::from(x) * u64::from(y);
                }
            }
            for at in 0..limbs.len() + other.len() {
                sums[at + 1] += sums[at] / BASE;
                sums[at] %= BASE;
            }
        }
        Self::trimmed(sums.into_iter().map(|limb| limb as u32).collect())
    }

    /// Times `BASE` to the power `limbs`.
    pub(super) fn shifted_up(&self, limbs: usize) -> Self {
        Self::trimmed(iter::repeat(0).take(limbs).chain(self.0.iter().copied()).collect())
    }

    /// Divided by `BASE` to the power `limbs`, rounding down.
    pub(super) fn shifted_down(&self, limbs: usize) -> Self {
        Self(self.0.get(limbs..).unwrap_or_default().to_vec())
    }
}

impl From<u64> for Natural {
    fn from(value: u64) -> Self {
        Self::carried([(value % BASE) as i64, (value / BASE) as i64].into_iter())
    }
}

impl FromStr for Natural {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = text.strip_prefix('+').unwrap_or(text);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Error::new("a pile must be written in decimal digits"));
        }
        let digits = digits.trim_start_matches('0').as_bytes();
        if digits.len() > MAX_DIGITS {
            return Err(Error::new(format!("a pile may have at most {MAX_DIGITS} digits")));
        }
        let limb =
            |nine: &[u8]| nine.iter().fold(0, |limb, digit| 10 * limb + u32::from(digit - b'0'));
        Ok(Self(digits.rchunks(9).map(limb).collect()))
    }
}

impl fmt::Display for Natural {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0.last().unwrap_or(&0))?;
        self.0.iter().rev().skip(1).try_for_each(|limb| write!(f, "{limb:09}"))
    }
}

impl Ord for Natural {
    fn cmp(&self, other: &Self) -> Ordering {
        let digits = || self.0.iter().rev().cmp(other.0.iter().rev());
        self.len().cmp(&other.len()).then_with(digits)
    }
}

impl PartialOrd for Natural {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
