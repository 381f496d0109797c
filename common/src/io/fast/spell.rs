//! Prints integers eight digits at a time.

use crate::io::Print;

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Print for $type {
            #[inline]
            fn put(&self, out: &mut Vec<u8>) {
                let size: u128 = self.abs_diff(0) as _;
                match size >> 64 {
                    0 => decimal(*self != 0 && *self < 1, size as u64, out),
                    _ => self.to_string().put(out),
                }
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

const EIGHT: u64 = 100_000_000;

/// The four digits of each number below 10^4, a digit a byte, the most significant first.
static FOURS: [u32; 10_000] = {
    let (mut fours, mut n) = ([0; 10_000], 0);
    while n < 10_000 {
        fours[n] = fours[n / 10] >> 8 | (n as u32 % 10) << 24;
        n += 1;
    }
    fours
};

/// Adds the digits of `size` to `out`, after a minus sign if it is `negative`.
///
/// Writing too much and cutting it off is cheaper than a branch, or a copy of unknown length.
#[inline]
fn decimal(negative: bool, size: u64, out: &mut Vec<u8>) {
    let (start, mut len) = (out.len(), usize::from(negative));
    out.extend_from_slice(&[b'-'; 32]);
    let room = &mut out[start..][..32];
    // A value below 10^8, which has no leading zeros if it comes `first`.
    let mut put = |value: u64, first: bool| {
        let four = |value: u32| u64::from(FOURS[value as usize]);
        let digits = four(value as u32 / 10_000) | four(value as u32 % 10_000) << 32;
        let zeros = if first { (digits | 1 << 56).trailing_zeros() as usize / 8 } else { 0 };
        let text = (digits | 0x3030_3030_3030_3030) >> (8 * zeros);
        room[len..][..8].copy_from_slice(&text.to_le_bytes());
        len += 8 - zeros;
    };
    if size < EIGHT {
        put(size, true);
    } else {
        if size < EIGHT * EIGHT {
            put(size / EIGHT, true);
        } else {
            put(size / EIGHT / EIGHT, true);
            put(size / EIGHT % EIGHT, false);
        }
        put(size % EIGHT, false);
    }
    out.truncate(start + len);
}
