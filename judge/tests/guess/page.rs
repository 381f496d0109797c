//! Reads a page of the manual.

use crate::support::project;
use std::fs;

pub fn page(name: &str) -> String {
    fs::read_to_string(project().join("docs").join(name)).unwrap()
}

/// Each fenced block's language and text, with the last line of prose before it.
pub fn blocks(page: &str) -> Vec<(&str, &str, &str)> {
    let parts: Vec<&str> = page.split("```").collect();
    let block = |index: usize| {
        let (language, text) = parts[index].split_once('\n').unwrap();
        (parts[index - 1].trim_end().lines().last().unwrap_or(""), language, text)
    };
    (1..parts.len()).step_by(2).map(block).collect()
}
