//! What all parts of the tool need from the system: other programs under a deadline, locks,
//! temporary folders, and a quick, clean end after Ctrl-C.

pub mod interrupt;
pub mod lock;
pub mod scratch;
pub mod tool;
pub mod waiting;
