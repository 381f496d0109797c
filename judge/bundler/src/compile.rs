//! Does with the file what the judge will do before it runs it.

use crate::model::request::{Build, Platform};
use crate::model::Crate;
use crate::print::Printed;
use crate::tools::rustc::{self, Compiler};
use anyhow::{ensure, Result};
use cargo_metadata::diagnostic::DiagnosticLevel;
use itertools::Itertools;
use std::cmp::Reverse;

pub fn check_size(printed: &Printed, crates: &[Crate], platform: &Platform) -> Result<()> {
    let size = printed.source.text().len();
    let sections = printed.sections()?.into_iter();
    let mut parts = sections.map(|own| (crates[own.id].label(), own.module.len())).collect_vec();
    let libraries: usize = parts.iter().map(|(_, size)| size).sum();
    parts.push(("the solution".into(), size - libraries));
    let parts = parts.iter().sorted_by_key(|(_, size)| Reverse(*size));
    ensure!(
        size <= platform.size_limit,
        "the file has {size} bytes, and {} takes {}:{}",
        platform.name,
        platform.size_limit,
        parts.map(|(name, size)| format!("\n{size:9}  {name}")).join("")
    );
    Ok(())
}

/// Compiles the file alone, and gives rustc's first few warnings.
pub fn compile(printed: &Printed, compiler: &Compiler, build: Build) -> Result<Vec<String>> {
    let Printed { source, edition, .. } = printed;
    compiler.rustc.require(*edition)?;
    let scratch = tempfile::tempdir()?;
    let mut command = compiler.command();
    command.arg("-o").arg(build.executable);
    compiler.add_externs(&mut command);
    let report = rustc::compile(command, source.text(), &scratch.path().join("main.rs"), *edition)?;
    ensure!(report.succeeded, report.rejection(source));
    let warnings = report
        .diagnostics
        .iter()
        .filter(|found| found.level == DiagnosticLevel::Warning && !found.spans.is_empty());
    Ok(warnings.map(|warning| report.describe(warning, source)).unique().take(5).collect())
}
