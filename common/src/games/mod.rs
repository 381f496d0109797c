//! Impartial games, one a file, exact for every `u64`.

pub mod bash;
pub mod nim;
pub mod wythoff;
