//! The scanner that local builds and `cargo judge bundle --fast` use.
//!
//! It finds all of a chunk's tokens at once, and decodes those that are integers. A token that has
//! no value that way, and every token on a processor without AVX2, is read a byte at a time.
//! Bad input is explained in one line.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
mod batch;
pub mod entry;
mod intake;
pub mod integers;
mod lines;
mod records;
pub mod scanner;
mod spaces;
mod spell;
mod text;
