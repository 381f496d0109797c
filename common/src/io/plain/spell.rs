//! Prints text and integers.

use crate::io::Print;

impl Print for str {
    fn text(&self, _: &mut [u8; 48]) -> &[u8] {
        self.as_bytes()
    }

    #[inline]
    fn put(&self, out: &mut Vec<u8>) {
        out.extend(self.as_bytes());
    }
}

displayed!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
