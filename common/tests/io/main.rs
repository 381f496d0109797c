//! The scanner and the writer, on bytes in memory.

mod errors;
mod reference;
mod scanner;
mod writer;
