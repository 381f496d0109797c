//! What keeps the tool from just sitting there: deadlines for the programs that it calls, a word
//! on each long wait, and a quick, clean end after Ctrl-C.

pub mod interrupt;
pub mod scratch;
pub mod tool;
pub mod waiting;
