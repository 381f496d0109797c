//! Makes the libraries in the finished file look as if they had been written there.

mod arrange;
mod lints;
mod merge;

use crate::model::request::Request;
use crate::model::Crate;
use crate::print::Printed;
use crate::tools::rustc::Compiler;
use anyhow::Result;

/// A file that does not compile keeps its lines, so that the errors name their places.
pub fn polish(
    printed: &mut Printed,
    crates: &[Crate],
    request: &Request,
    compiler: &Compiler,
) -> Result<()> {
    if printed.libraries.is_empty() {
        // A manifest may allow what rustc alone denies.
        return lints::check(printed, compiler, &["-Cdebug-assertions=off"]).map(drop);
    }
    let compiles = lints::satisfy(printed, crates, compiler)?;
    printed.source = arrange::arrange(printed, crates, request, compiles)?;
    Ok(())
}
