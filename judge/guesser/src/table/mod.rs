//! A table of positions and their values.

mod brackets;
mod fields;
mod parse;

pub use parse::{BadTable, MOST_ROWS};

use crate::position::{Entry, Shape};

/// Words for the player to move losing, in lower case. Phrases are known by their first word.
const LOSING_WORDS: [&str; 24] = [
    "second",
    "lose",
    "loses",
    "loss",
    "lost",
    "losing",
    "loser",
    "l",
    "p",
    "no",
    "n",
    "false",
    "bob",
    "aoki",
    "snuke",
    "ollie",
    "brother",
    "2nd",
    "b",
    "f",
    "cold",
    "后手",
    "必败",
    "先手必败",
];

/// One value for each position.
#[derive(Debug)]
pub struct Table {
    shape: Shape,
    rows: Vec<Entry>,
    /// If the values are words, a row holds its word's place here.
    words: Vec<String>,
    is_sequence: bool,
}

fn losing_rank(word: &str) -> Option<usize> {
    let word = word.to_lowercase();
    LOSING_WORDS.iter().position(|&losing| Some(losing) == word.split(' ').next())
}

impl Table {
    /// Reads rows, or one bare sequence whose first value is that of n = `first`.
    pub fn parse(text: &str, first: u64) -> Result<Self, BadTable> {
        let parsed = parse::parse(text, first)?;
        let mut table = Self {
            shape: parsed.shape,
            rows: parsed.rows,
            words: parsed.words,
            is_sequence: parsed.is_sequence,
        };
        table.put_losing_word_first();
        Ok(table)
    }

    /// Without a word that is known to lose, the rarest is taken to.
    fn put_losing_word_first(&mut self) {
        let mut counts = vec![0; self.words.len()];
        if !counts.is_empty() {
            self.rows.iter().for_each(|row| counts[row.value as usize] += 1);
        }
        let rank =
            |&place: &usize| (losing_rank(&self.words[place]).unwrap_or(usize::MAX), counts[place]);
        let Some(losing) = (0..self.words.len()).min_by_key(rank) else { return };
        self.words.swap(0, losing);
        for row in &mut self.rows {
            if row.value == 0 || row.value == losing as i128 {
                row.value = losing as i128 - row.value;
            }
        }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether two rows with the same numbers have different values, if any two have the same.
    pub fn order_matters(&self) -> Option<bool> {
        crate::scope::order_matters(&self.rows)
    }

    /// Whether the values are two words, of which one is known to mean a loss.
    pub(crate) fn tells_the_winner(&self) -> bool {
        self.words.len() == 2 && losing_rank(&self.words[0]).is_some()
    }

    /// The rows, by their largest number, their length and then their numbers. A word stands as a number from 0 up,
    /// and 0 is the word that loses.
    pub fn rows(&self) -> &[Entry] {
        &self.rows
    }

    /// Whether the text was a bare sequence, so that the positions are assumed.
    pub fn is_sequence(&self) -> bool {
        self.is_sequence
    }

    /// The distinct words, if the values are words.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// A row's value as the table has it.
    pub fn label(&self, value: i128) -> String {
        let word = usize::try_from(value).ok().and_then(|place| self.words.get(place));
        word.cloned().unwrap_or_else(|| value.to_string())
    }
}
