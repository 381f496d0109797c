//! Other tools' formats: zips, cargo-compete's files and Luogu's `config.yml`.

mod archive;
mod compete;
mod luogu;
mod yaml;

pub use archive::unpack as unzip;
pub use compete::{settings_in, write_samples};
pub use luogu::limits;
