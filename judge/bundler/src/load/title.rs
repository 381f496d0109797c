//! The one line of a module's docs that a bundle keeps: for a kernel, its rule.

use std::{fs, path::Path};
use unicode_normalization::{char::is_combining_mark, UnicodeNormalization};

pub fn of_file(path: &Path) -> Option<String> {
    title(&fs::read_to_string(path).ok()?)
}

/// The first line, and as many more as its sentence needs. A module that has others in it gets none,
/// as that would describe what is not there.
///
/// It must be ASCII but for accents and dashes: not every judge's form takes more.
fn title(text: &str) -> Option<String> {
    let declares = |line: &str| line.ends_with(';') && line.split(' ').any(|word| word == "mod");
    if text.lines().any(declares) {
        return None;
    }
    let mut title = String::new();
    for line in text.lines().map_while(|line| line.trim_end().strip_prefix("//! ")) {
        let end = line.find(". ").filter(|_| !title.is_empty()).map_or(line.len(), |at| at + 1);
        title += &format!("//! {}\n", &line[..end]);
        if title.ends_with(".\n") {
            break;
        }
    }
    let title: String =
        title.replace('–', "-").nfd().filter(|&own| !is_combining_mark(own)).collect();
    (title.is_ascii() && !title.contains('\r')).then_some(title)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_whole_sentences_in_ascii() {
        assert_eq!(title("//! Misère Nim.\n//! More.\n").unwrap(), "//! Misere Nim.\n");
        assert_eq!(title("//! One\n//! rule. More\n//! text.").unwrap(), "//! One\n//! rule.\n");
        assert_eq!(title("//! 巴什博弈\n"), None);
        assert_eq!(title("//! Games.\n\npub mod nim;\n"), None);
    }
}
