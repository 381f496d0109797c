//! The vector path: classifies bytes 32 at a time and decodes numbers four at a time.
//!
//! Judges pass no `target-cpu`, so the instructions are looked for at run time. That is one reason
//! for `unsafe`; the other is in [`tails`]. All other memory goes through bounds-checked slices.
//!
//! The helpers are functions that are always inlined, not closures: a closure inside one is
//! compiled without the features, which turns each instruction into a call.

#![allow(unsafe_op_in_unsafe_fn)] // each body is nothing but instructions

use super::batch::{Batch, Classes};
use super::integer::lengthen;
use std::arch::x86_64::*;

/// Fills `batch` as [`Batch::scan`] does, or returns false if the processor lacks the instructions.
pub(super) fn scan(batch: &mut Batch, text: &[u8], from: usize) -> bool {
    let present = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    if present {
        // SAFETY: every feature that the function enables has just been detected.
        unsafe { scan_unchecked(batch, text, from) }
    }
    present
}

/// # Safety
/// The processor must have the three features. So it is for every function below.
#[target_feature(enable = "avx2,bmi1,popcnt")]
unsafe fn scan_unchecked(batch: &mut Batch, text: &[u8], from: usize) {
    batch.find_ends(
        text,
        from,
        #[inline(always)]
        |block| classify(block),
    );
    if batch.plain && batch.len > 0 && decode(batch, text) {
        batch.decoded = batch.len;
    }
}

#[inline(always)]
unsafe fn classify(block: &[u8]) -> Classes {
    let low = _mm256_loadu_si256(block[..32].as_ptr().cast());
    let high = _mm256_loadu_si256(block[32..64].as_ptr().cast());
    Classes {
        space: members(b" \0\0\0\0\0\0\0\0\t\n\x0b\x0c\r\0\0", low, high),
        digit: members(b"0123456789\0\0\0\0\0\0", low, high),
        lf: members(&[b'\n'; 16], low, high),
        cr: members(&[b'\r'; 16], low, high),
    }
}

/// The mask of a class. Each member stands in `table` at the index of its low four bits, so a byte
/// is a member exactly when it looks itself up.
#[inline(always)]
unsafe fn members(table: &[u8; 16], low: __m256i, high: __m256i) -> u64 {
    let table = _mm256_broadcastsi128_si256(load(table));
    let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_shuffle_epi8(table, low), low));
    let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_shuffle_epi8(table, high), high));
    u64::from(low as u32) | u64::from(high as u32) << 32
}

#[inline(always)]
unsafe fn load(bytes: &[u8]) -> __m128i {
    _mm_loadu_si128(bytes[..16].as_ptr().cast())
}

/// Decodes a batch of digits and spaces; returns false if a number is too long for that.
#[inline(always)]
unsafe fn decode(batch: &mut Batch, text: &[u8]) -> bool {
    let last = batch.ends[batch.len - 1];
    batch.ends[batch.len..batch.len + 3].fill(last);
    let ends = batch.ends[..batch.len + 3].chunks_exact(4);
    let mut fours = ends.zip(batch.values.chunks_exact_mut(4));
    // The short way is tried until it fails once, so mixed lengths cost no wrong guesses.
    for (ends, values) in &mut fours {
        if !decode_four::<false>(text, ends, values) {
            let mut fits = decode_four::<true>(text, ends, values);
            for (ends, values) in fours {
                fits &= decode_four::<true>(text, ends, values);
            }
            let mut tokens = batch.ends[..batch.len].iter().zip(&mut batch.values);
            return fits
                || tokens.all(|(&end, value)| {
                    lengthen(text, end as usize, *value).map(|whole| *value = whole).is_some()
                });
        }
    }
    true
}

/// Decodes four tokens; returns whether each has under 8 digits, or if `LONG`, under 16.
#[inline(always)]
unsafe fn decode_four<const LONG: bool>(text: &[u8], ends: &[u32], values: &mut [u64]) -> bool {
    let (even, odd) = (tails(text, ends[0], ends[2]), tails(text, ends[1], ends[3]));
    let zero = _mm256_setzero_si256();
    // A token's last eight bytes, then the eight before them if it reaches that far.
    let (low, long) = digits(_mm256_unpacklo_epi64(even, odd));
    let (high, too_long) = match LONG {
        true => digits(_mm256_and_si256(_mm256_unpackhi_epi64(even, odd), long)),
        false => (zero, long),
    };
    let fours = _mm256_packus_epi32(low, high);
    let eights = _mm256_madd_epi16(fours, _mm256_set1_epi32(10_000 << 16 | 1));
    let mut value = _mm256_unpacklo_epi32(eights, zero);
    if LONG {
        let high = _mm256_unpackhi_epi32(eights, zero);
        value = _mm256_add_epi64(value, _mm256_mul_epu32(high, _mm256_set1_epi64x(100_000_000)));
    }
    _mm256_storeu_si256(values[..4].as_mut_ptr().cast(), value);
    _mm256_movemask_epi8(too_long) == 0
}

/// The 16 bytes before each of two ends, reversed so that the units come first.
///
/// The loads have no bounds checks, for speed. That is sound because every end comes from
/// `find_ends` on this same `text`, and so lies in `from..text.len()`, with `from` asserted to be
/// at least 16.
#[inline(always)]
unsafe fn tails(text: &[u8], first: u32, second: u32) -> __m256i {
    let first = load(text.get_unchecked(first as usize - 16..first as usize));
    let second = load(text.get_unchecked(second as usize - 16..second as usize));
    let reverse = _mm_set_epi64x(0x0001_0203_0405_0607, 0x0809_0A0B_0C0D_0E0F);
    _mm256_shuffle_epi8(_mm256_set_m128i(second, first), _mm256_broadcastsi128_si256(reverse))
}

/// For each of four words: the digits before its first space, as two values below 10^4; and all
/// ones if it has no space.
///
/// Digits have bit 4 set and spaces do not. Subtracting 1 from the bits that are missing gives a
/// mask of the bytes below the first space.
#[inline(always)]
unsafe fn digits(words: __m256i) -> (__m256i, __m256i) {
    let spaces = _mm256_andnot_si256(words, _mm256_set1_epi8(0x10));
    let own = _mm256_sub_epi64(spaces, _mm256_set1_epi64x(1));
    let ones = _mm256_and_si256(_mm256_subs_epu8(words, _mm256_set1_epi8(0x30)), own);
    let twos = _mm256_maddubs_epi16(ones, _mm256_set1_epi16(10 << 8 | 1));
    let fours = _mm256_madd_epi16(twos, _mm256_set1_epi32(100 << 16 | 1));
    (fours, _mm256_cmpeq_epi64(spaces, _mm256_setzero_si256()))
}
