//! What the expansions of [`read!`](crate::read) call.

use super::Scanner;
use proconio::source::{Readable, RuntimeReadable};
use std::io::Read;

impl<R> Scanner<R> {
    /// Borrows the scanner, whether the caller owns it or has a reference to it.
    #[doc(hidden)]
    pub fn by_ref(&mut self) -> &mut Self {
        self
    }
}

/// What proconio reads for the type `T`.
pub fn readable<T: Readable>(input: &mut Scanner<impl Read>) -> T::Output {
    T::read(input)
}

/// What `reader` reads.
pub fn with<T: RuntimeReadable>(reader: T, input: &mut Scanner<impl Read>) -> T::Output {
    reader.read(input)
}
