//! Whether edition 2024's earlier dropping of temporaries can be noticed.
//!
//! rustc warns wherever two values *may* have destructors, which in generic code is nearly
//! everywhere, and for a tail expression it has no fix. With the whole program in view, most of
//! those warnings can be seen to be idle: freeing memory in another order changes nothing.

use super::load::Sources;
use super::resolve::{Crate, CrateId, SOLUTION};
use super::tokens;
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::HashSet;

/// The crates whose generic code may be handed a type with a `Drop` of the program's own: all, if
/// the solution names such a type; else each of the user's libraries that does.
pub fn exposed_crates(crates: &[Crate], sources: &Sources) -> Result<HashSet<CrateId>> {
    let mut types = HashSet::new();
    for source in sources.values() {
        tokens::walk(source.lex()?, &mut |cursor, _| {
            if cursor.is(0, "Drop") && cursor.is(1, "for") {
                let last = (2..)
                    .step_by(3)
                    .find(|&at| !cursor.is(at + 1, "::"))
                    .unwrap_or(2);
                // For a macro's `$type` this is empty, and counts as named everywhere.
                types.insert(cursor.ident(last).unwrap_or_default());
            }
        });
    }
    let mut naming = HashSet::new();
    for (&id, source) in sources
        .iter()
        .filter(|(&id, _)| crates[id].package.source.is_none())
    {
        if types.contains("")
            || tokens::any(source.lex()?, |cursor, _| {
                cursor.ident(0).is_some_and(|name| types.contains(&name))
            })
        {
            naming.insert(id);
        }
    }
    Ok(if naming.contains(&SOLUTION) {
        sources.keys().copied().collect()
    } else {
        naming
    })
}

/// Whether a drop-order lint, in a crate that is not exposed, is about nothing that can be seen.
pub fn is_idle(lint: &str, diagnostic: &Diagnostic) -> bool {
    let mut destructors = diagnostic
        .children
        .iter()
        .filter(|note| note.message.contains("invokes this custom destructor"));
    match lint {
        // Two of std's destructors can trade places, unless the temporary is a buffer to flush.
        "tail_expr_drop_order" => destructors.all(|note| {
            note.spans.iter().all(|span| {
                let file = span.file_name.replace('\\', "/");
                let in_std = ["core", "alloc", "std"]
                    .iter()
                    .any(|name| file.contains(&format!("library/{name}/src/")));
                in_std && !(note.message.starts_with("`#") && file.contains("/buffered/"))
            })
        }),
        // Here any code may run between the two moments, and even a lock shows.
        "if_let_rescope" => destructors.next().is_none(),
        _ => false,
    }
}
