//! Nim in words, with the piles in binary.

use super::game::{self, listed, Game, Moves, Position};
use super::language::{text, Language};
use common::games::nim;
use itertools::Itertools;

/// With more piles than this, the last row of the sum stands for all the rest.
const MOST_ROWS: usize = 8;

pub struct Nim;

impl Game for Nim {
    fn accept(&self, at: &[u64], language: Language) -> Result<(), String> {
        match at {
            [] => Err(text!(
                language,
                "nim takes one number for each pile, as in `nim 3 6 9`",
                "nim 需要每一堆的石子数，例如 `nim 3 6 9`"
            )),
            _ => Ok(()),
        }
    }

    fn draw(&self, rng: &mut fastrand::Rng) -> Position {
        (0..3).map(|_| rng.u64(1..=9)).collect()
    }

    fn rules(&self, at: &[u64], language: Language) -> String {
        let piles = listed(at);
        text!(
            language,
            "Nim: piles of {piles}. A move takes from one pile, and the last stone wins.",
            "尼姆博弈：各堆为 {piles}，每次从一堆中取任意多颗，取走最后一颗的人获胜。",
        )
    }

    fn working(&self, at: &[u64], language: Language) -> Vec<String> {
        let (shown, rest) =
            at.split_at(if at.len() > MOST_ROWS { MOST_ROWS - 1 } else { at.len() });
        let (xor, largest) =
            (nim::grundy(at.iter().copied()), at.iter().copied().max().unwrap_or(0));
        let width = (largest | 1).ilog2() as usize + 1;
        // Beside a long row there is no room for the number too.
        let row = |value: u64, label: String| match width <= 40 {
            true => format!("  {value:0width$b}  {label} = {value}"),
            false => format!("  {value:0width$b}  {label}"),
        };
        let pile = |(number, &pile): (usize, &u64)| {
            row(pile, text!(language, "pile {number}", "第 {number} 堆"))
        };
        let mut lines: Vec<String> = (1..).zip(shown).map(pile).collect();
        if !rest.is_empty() {
            lines.push(row(
                nim::grundy(rest.iter().copied()),
                text!(language, "the rest", "其余的异或"),
            ));
        }
        lines.extend([
            format!("  {}", "-".repeat(width)),
            row(xor, text!(language, "xor", "异或和")),
        ]);
        let Some(bit) = xor.checked_ilog2() else {
            lines.push(text!(
                language,
                "The xor is 0: each column has an even number of ones, and any move spoils that.",
                "异或和为 0：每一列都有偶数个 1，无论怎么取都会打破这一点，所以是必败态。",
            ));
            return lines;
        };
        let column = 1u64 << bit;
        lines.extend([
            format!("  {:>1$}", "^", width - bit as usize),
            text!(
                language,
                "The column of {column}s decides: it is the highest with an odd number of ones.",
                "起决定作用的是 {column} 这一列：它是有奇数个 1 的最高一列。",
            ),
            text!(
                language,
                "A pile p with a 1 there can drop to p xor {xor}, which makes the xor 0.",
                "这一列为 1 的堆 p 可以取到只剩 p 异或 {xor}，使异或和变为 0，即必败态。",
            ),
        ]);
        lines
    }

    fn first_wins(&self, at: &[u64]) -> bool {
        nim::first_wins(at.iter().copied())
    }

    fn winning_moves<'a>(&self, at: &'a [u64]) -> Moves<'a> {
        Box::new(nim::winning_moves(at).map(|nim::Move { pile, take }| {
            [&at[..pile], &[at[pile] - take], &at[pile + 1..]].concat()
        }))
    }

    fn stall(&self, at: &[u64]) -> Option<Position> {
        game::take_one(at)
    }

    fn describe(&self, from: &[u64], to: &[u64], language: Language) -> String {
        game::describe_one_pile(from, to, language)
    }

    fn prompt(&self, at: &[u64], language: Language) -> String {
        let piles = at.iter().join(" ");
        text!(
            language,
            "The piles are {piles}. How many do you take, and from which pile (as in `2 from 1`)?",
            "各堆为 {piles}。你取几颗、从第几堆取（`2 1` 表示从第 1 堆取 2 颗）？",
        )
    }

    fn take(
        &self,
        at: &[u64],
        count: u64,
        pile: Option<&str>,
        language: Language,
    ) -> Result<Position, String> {
        game::take_from_one_pile(at, count, pile, language)
    }
}
