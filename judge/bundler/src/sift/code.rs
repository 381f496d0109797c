//! The functions that rustc generates for the one file, read from unoptimised LLVM IR.

use crate::model::Edition;
use crate::text::source::Source;
use crate::tools::ir::{self, Program};
use crate::tools::{report::Report, rustc::Compiler};
use anyhow::Result;
use itertools::Itertools;
use std::collections::HashSet;

pub struct Code {
    /// Each function's name, as Rust spells it, and its instructions.
    functions: HashSet<(String, String)>,
    /// The lines of the file at which one of them starts.
    lines: HashSet<usize>,
}

impl Code {
    /// The code of `file` under all of `settings`, or what rustc has against it.
    pub fn generate(
        file: &Source,
        compiler: &Compiler,
        edition: Edition,
        settings: &[&str],
    ) -> Result<Result<Self, Report>> {
        let mut program = Program::default();
        for setting in settings {
            match ir::generate(file.text(), compiler, edition, setting)? {
                Ok(text) => program.read(&text),
                Err(report) => return Ok(Err(report)),
            }
        }
        let places = program.functions.iter().map(|function| &function.place);
        let lines = places.filter(|place| place.file == "bundle").map(|place| place.line).collect();
        let functions = program.functions.into_iter().map(|function| {
            // A method's place in a vtable moves when another goes.
            let pairs = function.instructions.lines().chain([""]).tuple_windows();
            let kept = pairs.filter(|(_, next)| !next.contains("!invariant.load"));
            (function.name, kept.map(|(line, _)| without_labels(line)).collect())
        });
        Ok(Ok(Self { functions: functions.collect(), lines }))
    }

    /// Whether `other` has each of these functions. It may have more: a method that nothing calls has
    /// code if it is behind a `dyn`. IR in which no function of the file was recognised shows nothing.
    pub fn is_within(&self, other: &Self) -> bool {
        !self.lines.is_empty() && self.functions.is_subset(&other.functions)
    }
}

/// An instruction without the labels that change when lines move: those of metadata, attributes,
/// globals and types. The comment above a call still names its function.
fn without_labels(line: &str) -> String {
    if line.starts_with(';') {
        return line.into();
    }
    let mut kept = String::new();
    for unquoted in line.split('"').step_by(2) {
        let mut pieces = unquoted.split(['!', '#', '@']);
        kept.extend(pieces.next());
        kept.extend(pieces.filter_map(|piece| Some(&piece[piece.find([' ', ',', '(', ')'])?..])));
    }
    kept
}

/// What the generated code says about the crates' own texts.
pub struct Usage {
    /// The `file:line` of each function.
    places: HashSet<String>,
    /// For each method of a trait: the [`head`]s of its type and its trait, and its name.
    methods: HashSet<[String; 3]>,
}

impl Usage {
    pub fn of(code: &Code, file: &Source) -> Self {
        Self {
            places: code.lines.iter().map(|&line| file.place_of_line(line)).collect(),
            methods: code.functions.iter().filter_map(|(name, _)| implementation(name)).collect(),
        }
    }

    /// Whether the function whose `fn` is at the byte `at` of `source` is used.
    pub fn has_function(&self, source: &Source, at: usize) -> bool {
        self.places.contains(&source.place(at))
    }

    pub fn has_impl(&self, subject: &str, of: &str) -> bool {
        let wanted = [head(subject), head(of)];
        self.methods.iter().any(|method| method[..2] == wanted)
    }

    /// Whether any type's method `name` of the trait `of` is used.
    pub fn has_method(&self, of: &str, name: &str) -> bool {
        self.methods.iter().any(|method| method[1..] == [of, name])
    }
}

/// The type, the trait and the method in a name such as `<u8 as core::fmt::Debug>::fmt`.
fn implementation(name: &str) -> Option<[String; 3]> {
    let name = name.strip_prefix('<')?.replace("->", "");
    let (at, word) = name.match_indices(" as ").find(|&(at, _)| is_outermost(&name, at))?;
    let (end, _) =
        name.match_indices(">::").find(|&(end, _)| end > at && is_outermost(&name, end))?;
    let method = name[end + 3..].split("::").next()?.trim_start_matches("r#");
    Some([head(&name[..at]), head(&name[at + word.len()..]), method.into()])
}

/// A type or a trait without its path and its arguments; of a tuple, its length.
pub fn head(written: &str) -> String {
    if let Some(fields) = written.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        let fields = fields.trim_end().trim_end_matches(',');
        let commas = fields.match_indices(',').filter(|&(at, _)| is_outermost(fields, at));
        return format!("({})", commas.count() + usize::from(!fields.is_empty()));
    }
    let path = written.split(['<', '>']).next().unwrap_or_default().replace(' ', "");
    path.rsplit("::").next().unwrap_or_default().into()
}

/// Whether the byte `at` of a type is outside all its brackets.
fn is_outermost(text: &str, at: usize) -> bool {
    let count = |brackets: [char; 3]| text[..at].replace("->", "").matches(brackets).count();
    count(['<', '(', '[']) == count(['>', ')', ']'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_its_type_its_trait_and_its_method() {
        let name = "<alloc::vec::Vec<<u8 as a::B>::C> as a::Print<fn() -> u8>>::put::<i8>";
        assert_eq!(implementation(name), Some(["Vec", "Print", "put"].map(String::from)));
        assert_eq!(implementation("<a::Own<<u8 as a::B>::C>>::new"), None);
    }

    #[test]
    fn a_tuple_is_known_by_its_length() {
        let tuples = ["()", "(A ,)", "(a::B<u8, i8>, (u8, u8))", "(fn() -> u8, [u8; 2], C)"];
        assert_eq!(tuples.map(head), ["(0)", "(1)", "(2)", "(3)"]);
    }

    #[test]
    fn instructions_differ_by_their_values_and_not_by_their_labels() {
        let [first, moved, other] = [
            r#"call void @_R1(i32 7, ptr @alloc_1, %"{closure@a.rs:1}" %x) #3, !dbg !10"#,
            r#"call void @_R2(i32 7, ptr @alloc_2, %"{closure@a.rs:9}" %x) #4, !dbg !211"#,
            r#"call void @_R1(i32 8, ptr @alloc_1, %"{closure@a.rs:1}" %x) #3, !dbg !10"#,
        ]
        .map(without_labels);
        assert_eq!(first, moved);
        assert_ne!(first, other);
    }
}
