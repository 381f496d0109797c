//! The solvers that remember their values, and are built for speed.

mod endless;
mod goal;
mod grundy;
mod memo;
mod options;
mod partisan;
mod prospect;
mod score;
mod search;
mod tally;
mod winner;

pub use goal::{Difference, Total};
pub use grundy::Grundy;
pub use memo::{Hashed, Numbered, Numbering};
pub use partisan::Partisan;
pub use score::Score;
pub use search::Search;
pub use tally::{or_panic, Tally, SPLIT};
pub use winner::Winner;
