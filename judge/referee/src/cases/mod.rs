//! A problem's cases, in any of the layouts that judges use.

mod case;
mod extras;
mod gather;
mod layout;
#[cfg_attr(not(feature = "packs"), path = "no_packs.rs")]
mod packs;
mod search;

pub use case::{Case, Unmarked};
pub use extras::is_pack;
pub use gather::Cases;
pub(crate) use packs::settings_in;
pub use search::Search;
