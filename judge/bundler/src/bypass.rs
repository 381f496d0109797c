//! Refuses a program that prints through a library's buffer and also goes around it.
//!
//! `println!` would overtake the answers that wait there, and `process::exit` would lose them. That
//! may happen on a branch that no sample takes. So the calls are read from the code that rustc
//! generates, where no alias or macro hides one, and an unused function has none.

use crate::model::{Crate, CrateId, SOLUTION};
use crate::print::Printed;
use crate::text::source::Source;
use crate::tools::ir::{self, Function, Program};
use crate::tools::rustc::Compiler;
use anyhow::{ensure, Result};
use itertools::Itertools;

/// A function of std that goes around a buffer.
struct Bypass {
    callee: &'static str,
    /// A word without which no code reaches it.
    word: &'static str,
    fault: &'static str,
    /// The key under which the library says what to write instead.
    remedy: &'static str,
}

const BYPASSES: [Bypass; 3] = [
    Bypass {
        callee: "std::io::stdio::_print",
        word: "print",
        fault: "`print!` or `println!` would overtake them",
        remedy: "print",
    },
    Bypass {
        callee: "std::io::stdio::stdout",
        word: "stdout",
        fault: "what is written to `stdout()` would overtake them",
        remedy: "print",
    },
    Bypass {
        callee: "std::process::exit",
        word: "exit",
        fault: "`process::exit` would lose them",
        remedy: "exit",
    },
];

/// A library has a buffer if its `package.metadata.judge.buffer` names the `methods` that fill it.
pub fn refuse(file: &Printed, crates: &[Crate], compiler: &Compiler) -> Result<()> {
    for (&library, module) in &file.libraries {
        let buffer = &crates[library].package.metadata["judge"]["buffer"];
        let Some(methods) = buffer["methods"].as_array() else { continue };
        if !may_bypass(&file.source, library) {
            continue;
        }
        let code =
            ir::generate(file.source.text(), compiler, file.edition, "-Cdebug-assertions=off")?;
        // If it does not compile, a later stage says why.
        let Ok(code) = code else { continue };
        let mut program = Program::default();
        program.read(&code);
        let is_filled = program.functions.iter().any(|function| {
            let path = function.name.replace(['<', '>'], "");
            let mut methods = methods.iter().filter_map(|method| method.as_str());
            path.starts_with(&format!("bundle::{module}::"))
                && methods.any(|method| path.contains(&format!("::{method}")))
        });
        if !is_filled {
            continue;
        }
        let calls = program.functions.iter().flat_map(Function::calls);
        let calls = calls.filter(|call| call.place.file == "bundle");
        let faults = calls.sorted_by_key(|call| &call.place).filter_map(|call| {
            let bypass = BYPASSES.iter().find(|bypass| bypass.callee == call.callee)?;
            let at = file.source.line(call.place.line)?.start;
            let remedy = buffer[bypass.remedy].as_str().unwrap_or("through the buffer");
            (file.source.crate_at(at) != Some(library))
                .then(|| format!("\n{}: {}; write {remedy}", file.source.place(at), bypass.fault))
        });
        let faults = faults.unique().join("");
        ensure!(
            faults.is_empty(),
            "its answers wait in a buffer of {}:{faults}",
            crates[library].name
        );
    }
    Ok(())
}

/// Whether the words outside `library` are worth a run of rustc.
fn may_bypass(file: &Source, library: CrateId) -> bool {
    let mut words = BYPASSES.iter().flat_map(|bypass| file.text().match_indices(bypass.word));
    words.any(|(at, _)| file.crate_at(at).unwrap_or(SOLUTION) != library)
}
