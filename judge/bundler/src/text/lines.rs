//! Indents and breaks a library's lines, also where rustfmt does not: in macros, or if it is missing.

use super::layout::{self, width};
use super::source::{Edits, Source};
use super::tokens::range;
use anyhow::Result;
use itertools::Itertools;
use std::collections::HashMap;
use syn::{Item, ItemMod};

/// Some more than is usual, since the modules around a library indent it.
pub const MAX_COLUMNS: usize = 110;

/// Where something starts a line in a module.
struct Start {
    depth: usize,
    after_blank_line: bool,
}

/// Moves each item in by the modules around it, and sets those apart with blank lines.
pub fn nest(source: &Source) -> Result<Source> {
    let mut starts = HashMap::new();
    find_starts(&source.parse_outline()?.items, 0, &mut starts);
    let (mut edits, mut shift) = (Edits::default(), 0);
    for gap in layout::gaps(source, |_, _| None, |_| true)? {
        let Some((breaks, indent)) = source.text()[gap.clone()].rsplit_once('\n') else { continue };
        let start = starts.get(&gap.end);
        if let Some(start) = start {
            shift = 4 * start.depth as isize - width(indent) as isize;
        }
        let breaks = if start.is_some_and(|own| own.after_blank_line) { "\n" } else { breaks };
        let indent = " ".repeat(width(indent).saturating_add_signed(shift));
        edits.replace(gap, format!("{breaks}\n{indent}"));
    }
    Ok(source.apply(edits))
}

fn find_starts(items: &[Item], depth: usize, starts: &mut HashMap<usize, Start>) {
    let is_module = |item: &Item| matches!(item, Item::Mod(_));
    for (at, item) in items.iter().enumerate() {
        let after_blank_line = at > 0 && (is_module(item) || is_module(&items[at - 1]));
        starts.insert(range(item).start, Start { depth, after_blank_line });
        if let Item::Mod(ItemMod { attrs, content: Some((_, inner)), .. }) = item {
            let own = attrs.iter().filter(|own| matches!(own.style, syn::AttrStyle::Inner(_)));
            let inside = own.map(|attribute| (range(attribute).start, depth + 1));
            for (at, depth) in inside.chain([(range(item).end - 1, depth)]) {
                starts.insert(at, Start { depth, after_blank_line: false });
            }
            find_starts(inner, depth + 1, starts);
        }
    }
}

/// Breaks each line that is too long at its blanks. A long literal moves to the left instead.
pub fn wrap(source: &Source) -> Result<Source> {
    let (text, mut edits) = (source.text(), Edits::default());
    let (mut indent, mut column) = (0, 0);
    for (gap, next) in layout::gaps(source, |_, _| None, |_| true)?.into_iter().tuple_windows() {
        let (blank, word) = (&text[gap.clone()], &text[gap.end..next.start]);
        let size = width(word.lines().next().unwrap_or_default());
        let new_line = blank.rsplit_once('\n');
        match new_line {
            Some((_, own)) => (indent, column) = (width(own), width(own)),
            None => column += width(blank),
        }
        if column + size > MAX_COLUMNS && word.starts_with("//") {
            let marker = &word[..word.find(|char| !"/!".contains(char)).unwrap_or(word.len())];
            let spaces = word.match_indices(' ').map(|(at, _)| at);
            if let Some(at) = spaces.take_while(|at| column + at <= MAX_COLUMNS).last() {
                edits.insert(gap.end + at, format!("\n{}{marker}", " ".repeat(indent)));
            }
        } else if column + size > MAX_COLUMNS {
            column = (indent + 4).min(MAX_COLUMNS.saturating_sub(size));
            let breaks = new_line.map_or("", |(breaks, _)| breaks);
            edits.replace(gap, format!("{breaks}\n{}", " ".repeat(column)));
        }
        column = word.rsplit_once('\n').map_or(column + size, |(_, last)| width(last));
    }
    Ok(source.apply(edits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modules_nest_and_literals_stay() {
        let text = "mod a {\nmod b {\n//! B.\nfn f() {\n    g(\"x\ny\")\n}\n}\nuse b::f;\n}";
        let nested = "mod a {\n    mod b {\n        //! B.\n        fn f() {\n            \
                      g(\"x\ny\")\n        }\n    }\n\n    use b::f;\n}";
        assert_eq!(nest(&text.into()).unwrap().text(), nested);
    }

    #[test]
    fn long_lines_break_between_tokens() {
        let (words, literal) = ("word ".repeat(21), format!("\"{}\"", "a b".repeat(35)));
        let text = format!("m! {{\n    //! {words}end\n    {words}last, {literal}\n}}");
        let wrapped = wrap(&text.into()).unwrap();
        assert!(wrapped.text().lines().all(|line| line.len() <= MAX_COLUMNS), "{wrapped:?}");
        assert!(wrapped.text().contains("\n    //! word end\n"), "{wrapped:?}");
        assert!(wrapped.text().ends_with(&format!("\n        last,\n   {literal}\n}}")));
    }
}
