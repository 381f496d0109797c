//! What `explain` and `play` need of a game. Every verdict and winning move is `common::games`'.

use super::language::{text, Language};
use itertools::Itertools;

/// The numbers that the user gives.
pub type Position = Vec<u64>;

pub type Moves<'a> = Box<dyn Iterator<Item = Position> + 'a>;

/// A move is known by the position that it leaves. An error is a sentence for the user.
pub trait Game {
    /// Whether `at` is a position of this game.
    fn accept(&self, at: &[u64], language: Language) -> Result<(), String>;

    /// A small position, won or lost.
    fn draw(&self, rng: &mut fastrand::Rng) -> Position;

    /// The position and the rules.
    fn rules(&self, at: &[u64], language: Language) -> String;

    /// The lines that lead to the verdict.
    fn working(&self, at: &[u64], language: Language) -> Vec<String>;

    fn first_wins(&self, at: &[u64]) -> bool;

    fn winning_moves<'a>(&self, at: &'a [u64]) -> Moves<'a>;

    /// A move that makes a lost game long, if there is any move.
    fn stall(&self, at: &[u64]) -> Option<Position>;

    /// A move in words, with what it leaves.
    fn describe(&self, from: &[u64], to: &[u64], language: Language) -> String;

    /// The question for the user's move.
    fn prompt(&self, at: &[u64], language: Language) -> String;

    /// The move that takes `count`, from `pile` if the user named one.
    fn take(
        &self,
        at: &[u64],
        count: u64,
        pile: Option<&str>,
        language: Language,
    ) -> Result<Position, String>;
}

/// The most characters that a list of piles takes in a sentence.
const WIDEST_LIST: usize = 30;

/// How many of the first piles fit there.
fn fitting(piles: &[u64]) -> usize {
    let ends = piles.iter().scan(0, |end, pile| {
        *end += pile.to_string().len() + 1;
        Some(*end)
    });
    ends.take_while(|&end| end <= WIDEST_LIST).count()
}

pub fn listed(piles: &[u64]) -> String {
    let (shown, rest) = piles.split_at(fitting(piles));
    shown.iter().join(" ") + if rest.is_empty() { "" } else { " …" }
}

/// "the third pile", for the place 2.
pub fn pile_name(place: usize, language: Language) -> String {
    const ORDINALS: [&str; 9] =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    let number = place + 1;
    match (language, ORDINALS.get(place)) {
        (Language::En, Some(ordinal)) => format!("the {ordinal} pile"),
        _ => text!(language, "pile {number}", "第 {number} 堆"),
    }
}

/// A move on one of several piles, in words.
pub fn describe_one_pile(from: &[u64], to: &[u64], language: Language) -> String {
    let place = (0..from.len()).find(|&place| from[place] != to[place]).unwrap_or(0);
    let (take, pile, own) = (from[place] - to[place], pile_name(place, language), to[place]);
    let left = match fitting(to) < to.len() {
        true => text!(language, "{own} there", "{own} 颗"),
        false => listed(to),
    };
    text!(language, "take {take} from {pile}, leaving {left}", "从{pile}取 {take} 颗，剩下 {left}")
}

/// The move that takes `count` from the pile with that number, or from the only one that is left.
pub fn take_from_one_pile(
    at: &[u64],
    count: u64,
    pile: Option<&str>,
    language: Language,
) -> Result<Position, String> {
    let piles = at.len();
    let place = match pile {
        Some(number) => number
            .parse::<usize>()
            .ok()
            .filter(|number| (1..=piles).contains(number))
            .map(|number| number - 1)
            .ok_or_else(|| {
                text!(
                    language,
                    "The piles have the numbers 1 to {piles}.",
                    "堆的编号是 1 到 {piles}。"
                )
            }),
        None => at.iter().positions(|&pile| pile > 0).exactly_one().map_err(|_| {
            text!(
                language,
                "Say from which pile, as in `{count} from 1`.",
                "请说明从哪一堆取，例如 `{count} 1` 表示从第 1 堆取 {count} 颗。"
            )
        }),
    }?;
    let (size, name, mut left) = (at[place], pile_name(place, language), at.to_vec());
    left[place] = size.checked_sub(count).ok_or_else(|| {
        text!(
            language,
            "You cannot take {count}: {name} has {size}.",
            "{name}只有 {size} 颗，取不了 {count} 颗。"
        )
    })?;
    Ok(left)
}

/// One stone from the largest pile.
pub fn take_one(at: &[u64]) -> Option<Position> {
    let (place, mut left) = (at.iter().position_max()?, at.to_vec());
    left[place] = at[place].checked_sub(1)?;
    Some(left)
}
