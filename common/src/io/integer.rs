//! Reads one integer a word at a time: the path for signs, long numbers and other processors.

use std::str::FromStr;

/// 1 in every byte.
pub(super) const EACH: u64 = u64::MAX / 255;

/// A primitive integer type, signed or not.
pub trait Integer: Copy + FromStr + TryFrom<u64> + TryFrom<i128> {}

impl<T: Copy + FromStr + TryFrom<u64> + TryFrom<i128>> Integer for T {}

/// What `str::parse` makes of `text[start..end]`. At least 8 bytes come before `start`.
#[inline]
pub(super) fn parse<T: Integer>(text: &[u8], start: usize, end: usize) -> Option<T> {
    let negative = text[start] == b'-';
    let digits = magnitude(text, start + usize::from(negative), end);
    // `-0` is left to `str::parse`, which refuses it for unsigned types.
    match digits.filter(|&value| !negative | (value > 0)) {
        Some(value) => T::try_from(if negative { -value } else { value }).ok(),
        None => std::str::from_utf8(&text[start..end]).ok()?.parse().ok(),
    }
}

/// The value of 1 to 32 digits.
#[inline]
fn magnitude(text: &[u8], start: usize, end: usize) -> Option<i128> {
    if !(1..=32).contains(&(end - start)) {
        return None;
    }
    let (mut value, mut stray) = (0, 0);
    // The first word is the short one: the bytes before `start` are masked off.
    let mut at = start + (end - start - 1) % 8 + 1;
    let mut keep = u64::MAX << (8 * (start + 8 - at));
    while at <= end {
        let word = (word_before(text, at) ^ (0x30 * EACH)) & keep;
        stray |= word | word.wrapping_add(0x76 * EACH);
        value = value * 100_000_000 + i128::from(eight_digits(word));
        (at, keep) = (at + 8, u64::MAX);
    }
    // A byte above 9 has its top bit set, either as it is or once 0x76 is added.
    (stray & (0x80 * EACH) == 0).then_some(value)
}

/// Completes `value`, which is what the 16 bytes before `end` give, in text of only digits and
/// spaces. `None` if the token has 24 digits or more, or does not fit.
#[inline]
#[cfg(target_arch = "x86_64")]
pub(super) fn lengthen(text: &[u8], end: usize, value: u64) -> Option<u64> {
    let spaces = |back: usize| !word_before(text, end - back) & (0x10 * EACH);
    if spaces(0) | spaces(8) != 0 {
        return Some(value);
    }
    let own = u64::MAX << spaces(16).checked_ilog2()?;
    let head = eight_digits(word_before(text, end - 16) & own & (0x0F * EACH));
    head.checked_mul(10u64.pow(16))?.checked_add(value)
}

#[inline(always)]
pub(super) fn word_before(text: &[u8], end: usize) -> u64 {
    u64::from_le_bytes(text[end - 8..end].try_into().unwrap_or_default())
}

/// The value of a digit a byte, the most significant first. Each step joins neighbouring lanes.
#[inline(always)]
fn eight_digits(word: u64) -> u64 {
    let twos = word.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = twos.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}
