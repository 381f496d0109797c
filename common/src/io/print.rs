//! Text and integers as bytes, without the formatting machinery.

/// What a [`Writer`](super::Writer) prints fast. For anything else, use `write!`.
pub trait Print {
    /// The value's text, which may be put together in `room`.
    fn text<'a>(&'a self, room: &'a mut [u8; 48]) -> &'a [u8];
}

impl Print for str {
    #[inline(always)]
    fn text(&self, _: &mut [u8; 48]) -> &[u8] {
        self.as_bytes()
    }
}

impl Print for String {
    fn text(&self, _: &mut [u8; 48]) -> &[u8] {
        self.as_bytes()
    }
}

impl Print for char {
    fn text<'a>(&self, room: &'a mut [u8; 48]) -> &'a [u8] {
        self.encode_utf8(room).as_bytes()
    }
}

impl<T: Print + ?Sized> Print for &T {
    #[inline(always)]
    fn text<'a>(&'a self, room: &'a mut [u8; 48]) -> &'a [u8] {
        T::text(self, room)
    }
}

macro_rules! print_integers {
    ($($type:ty)*) => {$(
        impl Print for $type {
            #[inline]
            fn text<'a>(&self, room: &'a mut [u8; 48]) -> &'a [u8] {
                decimal(*self != 0 && *self < 1, self.abs_diff(0) as u128, room)
            }
        }
    )*};
}

print_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// Fills `room` from its end, eight digits at a time.
#[inline]
fn decimal(negative: bool, mut size: u128, room: &mut [u8; 48]) -> &[u8] {
    const EIGHT: u64 = 100_000_000;
    let mut end = room.len();
    let start = loop {
        // Dividing a `u128` is many times slower.
        let (rest, eight) = match u64::try_from(size) {
            Ok(size) => (u128::from(size / EIGHT), size % EIGHT),
            Err(_) => (size / u128::from(EIGHT), (size % u128::from(EIGHT)) as u64),
        };
        // A digit a byte, the most significant first: each step splits every lane in two.
        let fours = (eight / 10_000) | ((eight % 10_000) << 32);
        let high = ((fours * 5243) >> 19) & 0x7F_0000_007F;
        let twos = high | ((fours - 100 * high) << 16);
        let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
        let digits = tens | ((twos - 10 * tens) << 8);
        room[end - 8..end].copy_from_slice(&(digits | 0x3030_3030_3030_3030).to_le_bytes());
        (size, end) = (rest, end - 8);
        if size == 0 {
            break end + (digits.trailing_zeros() as usize / 8).min(7);
        }
    };
    room[start - 1] = b'-';
    &room[start - usize::from(negative)..]
}
