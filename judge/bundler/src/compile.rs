//! Does with the file what the judge will do before it runs it.

use crate::model::request::{Build, Platform};
use crate::model::Crate;
use crate::print::Printed;
use crate::tools::rustc::Compiler;
use anyhow::{ensure, Result};
use cargo_metadata::diagnostic::DiagnosticLevel;
use itertools::Itertools;
use judge_system::scratch::Scratch;
use std::cmp::Reverse;

/// Fails if the file is too large, or gives a warning if it is over a limit that is only reported.
pub fn check_size(
    printed: &Printed,
    crates: &[Crate],
    platform: &Platform,
) -> Result<Option<String>> {
    let (size, Platform { name, size_limit, .. }) = (printed.source.text().len(), platform);
    if size <= *size_limit {
        return Ok(None);
    }
    let sections = printed.sections()?.into_iter();
    let mut parts = sections.map(|own| (crates[own.id].label(), own.module.len())).collect_vec();
    let libraries: usize = parts.iter().map(|(_, size)| size).sum();
    parts.push(("the solution".into(), size - libraries));
    let parts = parts.iter().sorted_by_key(|(_, size)| Reverse(*size));
    let parts = parts.map(|(name, size)| format!("\n{size:9}  {name}")).join("");
    ensure!(
        platform.size_is_reported,
        "the file has {size} bytes, and {name} takes {size_limit}:{parts}\nUse less of the largest part"
    );
    Ok(Some(format!(
        "the file has {size} bytes, and {name} is reported to take {size_limit}:{parts}"
    )))
}

/// Compiles the file alone, and gives rustc's first few warnings.
pub fn compile(printed: &Printed, compiler: &Compiler, build: Build) -> Result<Vec<String>> {
    let Printed { source, edition, .. } = printed;
    compiler.rustc.require(*edition)?;
    let report = match &compiler.stand_in {
        Some(package) => {
            package.build(source.text(), *edition, Some((compiler.platform, build.executable)))?.0
        }
        None => {
            let (mut command, scratch) = (compiler.command(), Scratch::new()?);
            command.arg("-o").arg(build.executable);
            compiler.compile(command, source.text(), &scratch.path().join("main.rs"), *edition)?
        }
    };
    ensure!(report.succeeded, report.rejection(source));
    let warnings = report
        .diagnostics
        .iter()
        .filter(|found| found.level == DiagnosticLevel::Warning && !found.spans.is_empty());
    Ok(warnings.map(|warning| report.describe(warning, source)).unique().take(5).collect())
}
