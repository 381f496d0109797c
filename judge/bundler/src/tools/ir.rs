//! Reads the LLVM IR that rustc writes: its functions, and which calls each makes in what order.

use super::{report::Report, rustc::Compiler};
use crate::model::Edition;
use anyhow::Result;
use judge_system::scratch::Scratch;
use std::{collections::HashMap, fs};

/// Unoptimised, with no paths for unwinding, and with each call's full name and place.
pub const FLAGS: [&str; 8] = [
    "--emit=llvm-ir",
    "-Copt-level=0",
    "-Cno-prepopulate-passes",
    "--cap-lints=allow",
    "-Cpanic=abort",
    "-Ccodegen-units=1",
    "-Csymbol-mangling-version=v0",
    "-Cdebuginfo=line-tables-only",
];

/// The IR of the one file, which it calls `bundle`, under the flag `setting`; or what rustc has
/// against it.
pub fn generate(
    text: &str,
    compiler: &Compiler,
    edition: Edition,
    setting: &str,
) -> Result<Result<String, Report>> {
    let scratch = Scratch::new()?;
    let (input, output) = (scratch.path().join("bundle.rs"), scratch.path().join("bundle.ll"));
    let mut command = compiler.command();
    command.args(FLAGS).arg(setting).arg("-o").arg(&output);
    compiler.add_externs(&mut command);
    let report = compiler.compile(command, text, &input, edition)?;
    if !report.succeeded {
        return Ok(Err(report));
    }
    Ok(Ok(String::from_utf8_lossy(&fs::read(output)?).into()))
}

/// The name of a call through a pointer, and of a use of a static.
pub const INDIRECT: &str = "indirect";
const STATIC: &str = "static";

#[derive(Default)]
pub struct Program {
    /// Two may have one name, as do those in two blocks of one function.
    pub functions: Vec<Function>,
    /// The functions that drop a value which is behind a `dyn`.
    pub behind_dyn: Vec<String>,
}

/// One that is only declared has no more than a name.
#[derive(Default)]
pub struct Function {
    /// Such as `core::ptr::drop_in_place::<alloc::string::String>`.
    pub name: String,
    pub place: Place,
    pub instructions: String,
    /// Its control-flow graph. A step with no call is the start of a block.
    pub steps: Vec<Option<Call>>,
    pub edges: Vec<(usize, usize)>,
}

#[derive(Clone)]
pub struct Call {
    pub callee: String,
    /// The first argument; for a drop, the variable or the temporary.
    pub argument: String,
    pub place: Place,
    /// How many calls of the same function come before it at the same place.
    pub repeat: usize,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// The file's name, without its folder and `.rs`.
    pub file: String,
    pub line: usize,
    /// 0 if it is not known, as for MSVC targets.
    pub column: usize,
}

impl Call {
    /// The type that this drops, if it is the drop at the end of a scope.
    pub fn dropped(&self) -> Option<&str> {
        let mut names = ["core::ptr::drop_in_place::<", "core::ptr::drop_glue::<"].into_iter();
        names.find_map(|name| self.callee.strip_prefix(name))?.strip_suffix('>')
    }
}

impl Function {
    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.steps.iter().flatten()
    }
}

impl Program {
    /// Adds the functions of one crate.
    pub fn read(&mut self, text: &str) {
        let metadata = text.lines().filter(|line| line.starts_with('!'));
        let metadata: HashMap<_, _> = metadata.filter_map(|line| line.split_once(" = ")).collect();
        let (mut names, mut name, mut lines) = (HashMap::new(), "", text.lines());
        while let Some(line) = lines.next() {
            // A function's name, as Rust spells it, is in a comment above it.
            match line.strip_prefix("; ") {
                Some(comment) if comment.starts_with("Function Attrs:") => {}
                Some(comment) => name = comment,
                None if line.starts_with("define") || line.starts_with("declare") => {
                    let Some(symbol) = symbol(line) else { continue };
                    let name = Some(std::mem::take(&mut name)).filter(|name| !name.is_empty());
                    let name = name.unwrap_or(symbol);
                    names.insert(symbol, name);
                    let mut body = Vec::new();
                    if line.starts_with("define") {
                        body.extend(lines.by_ref().take_while(|line| *line != "}"));
                    }
                    self.functions.push(Function {
                        name: name.into(),
                        place: place(line, &metadata).unwrap_or_default(),
                        instructions: body.join("\n"),
                        ..graph(&body, &metadata)
                    });
                }
                None => name = "",
            }
        }
        let tables = text.lines().filter_map(|line| line.strip_prefix("@vtable"));
        let firsts = tables.filter_map(|table| names.get(symbol(table)?));
        self.behind_dyn.extend(firsts.map(|name| name.to_string()));
    }
}

/// The first global that `line` names.
fn symbol(line: &str) -> Option<&str> {
    line.split_once('@')?.1.split(['(', ',', ' ']).next()
}

fn graph(body: &[&str], metadata: &HashMap<&str, &str>) -> Function {
    let (mut function, mut callee) = (Function::default(), None);
    let (mut blocks, mut jumps, mut counts) = (HashMap::new(), Vec::new(), HashMap::new());
    for line in body.iter().filter(|line| !line.is_empty()) {
        let next = function.steps.len();
        if let Some(comment) = line.strip_prefix("; ") {
            callee = comment.strip_prefix("call ").or(comment.strip_prefix("invoke "));
        } else if !line.starts_with(' ') {
            blocks.insert(line.split(':').next().unwrap_or_default(), next);
            function.steps.push(None);
        } else if let Some(last) = next.checked_sub(1) {
            let targets =
                line.split("label %").skip(1).filter_map(|rest| rest.split([',', ' ']).next());
            let here = match call(line, callee.take(), metadata) {
                Some(call) => {
                    let count =
                        counts.entry((call.callee.clone(), call.place.clone())).or_default();
                    function.steps.push(Some(Call { repeat: *count, ..call }));
                    *count += 1;
                    function.edges.push((last, next));
                    next
                }
                None => last,
            };
            jumps.extend(targets.map(|label| (here, label)));
        }
    }
    let jumps = jumps.into_iter().filter_map(|(from, label)| Some((from, *blocks.get(label)?)));
    function.edges.extend(jumps);
    function
}

/// What the instruction `line` calls, unless that is only arithmetic or a panic.
fn call(line: &str, named: Option<&str>, metadata: &HashMap<&str, &str>) -> Option<Call> {
    let calls = line.contains(" call ") || line.contains(" invoke ");
    let callee = match (named, symbol(line)) {
        (Some(name), _) if name.starts_with("core::panicking::") => return None,
        (Some(name), _) => name,
        (None, Some(symbol)) if symbol.starts_with("llvm.") => return None,
        (None, _) if calls => INDIRECT,
        (None, Some(symbol)) if symbol.starts_with("_R") => STATIC,
        (None, _) => return None,
    };
    let arguments = line.split_once('(').map_or("", |(_, rest)| rest);
    let first = arguments.split_once('%').and_then(|(_, rest)| rest.split([',', ')']).next());
    Some(Call {
        callee: callee.into(),
        argument: first.unwrap_or_default().into(),
        place: place(line, metadata).unwrap_or_default(),
        repeat: 0,
    })
}

/// Where the function or the instruction `line` is from.
fn place(line: &str, metadata: &HashMap<&str, &str>) -> Option<Place> {
    fn field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
        text.rsplit_once(name)?.1.split([',', ')', ' ']).next()
    }
    let location = metadata.get(field(line, "!dbg ")?)?;
    let is_function = location.contains("!DISubprogram(");
    let scope = if is_function { location } else { metadata.get(field(location, "scope: ")?)? };
    let path = metadata.get(field(scope, " file: ")?)?.split('"').nth(1)?;
    Some(Place {
        file: path.rsplit(['/', '\\']).next()?.trim_end_matches(".rs").into(),
        line: field(location, "line: ")?.parse().ok()?,
        column: field(location, "column: ").and_then(|column| column.parse().ok()).unwrap_or(0),
    })
}
