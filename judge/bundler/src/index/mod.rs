//! Every item of the program, and what each name may mean. There are no types here, only syntax.

mod calls;
pub mod closure;
pub mod exact;
pub mod expand;
mod globs;
pub mod mentions;
pub mod names;
mod nested;
mod node;
mod syntax;
mod tree;

pub use node::{Kind, Node, NodeId};
pub use tree::{Index, OWN_CRATE};
