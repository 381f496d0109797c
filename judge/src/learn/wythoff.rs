//! Wythoff's game in words, with its board.

use super::game::{self, Game, Moves, Position};
use super::language::{text, Language};
use common::games::wythoff;
use itertools::Itertools;

/// The board is drawn if the smaller pile, a row each, and the larger one are at most these.
const BOARD: [u64; 2] = [11, 24];

pub struct Wythoff;

/// The cells up to `at`, with a row for each size of the smaller pile.
fn board(at: &[u64], language: Language) -> Vec<String> {
    let (low, high) = (at[0].min(at[1]), at[0].max(at[1]));
    let oriented = |to: Position| if at[0] <= at[1] { (to[0], to[1]) } else { (to[1], to[0]) };
    let targets = Wythoff.winning_moves(at).map(oriented).collect_vec();
    let cell = |a, b| match (wythoff::first_wins(a, b), targets.contains(&(a, b))) {
        _ if (a, b) == (low, high) => "  @",
        (true, _) => "  .",
        (_, true) => "  *",
        _ => "  #",
    };
    let rows = (0..=low).map(|a| format!("{a:>3}{}", (0..=high).map(|b| cell(a, b)).join("")));
    let header = format!("   {}", (0..=high).map(|b| format!("{b:>3}")).join(""));
    let legend = text!(
        language,
        "@ is the position, # a losing cell, and * a losing cell that one move reaches.",
        "@ 是当前局面，# 是必败态，* 是一步可以到达的必败态。",
    );
    [header].into_iter().chain(rows).chain([legend]).collect()
}

impl Game for Wythoff {
    fn accept(&self, at: &[u64], language: Language) -> Result<(), String> {
        match at {
            [_, _] => Ok(()),
            _ => Err(text!(
                language,
                "wythoff takes two numbers, its piles, as in `wythoff 8 4`",
                "wythoff 需要两个数，即两堆的石子数，例如 `wythoff 8 4`"
            )),
        }
    }

    fn draw(&self, rng: &mut fastrand::Rng) -> Position {
        let low = rng.u64(4..=BOARD[0]);
        vec![low, low + rng.u64(1..=8)]
    }

    fn rules(&self, at: &[u64], language: Language) -> String {
        let (a, b) = (at[0], at[1]);
        text!(
            language,
            "Wythoff's game: piles of {a} and {b}. Take from one, or equally from both.",
            "威佐夫博弈：两堆为 {a} 和 {b}，每次从一堆中取，或从两堆中取同样多。",
        )
    }

    fn working(&self, at: &[u64], language: Language) -> Vec<String> {
        let (low, high, difference) = (at[0].min(at[1]), at[0].max(at[1]), at[0].abs_diff(at[1]));
        let mut lines = vec![match wythoff::losing_pair(difference) {
            Some((a, b)) => text!(
                language,
                "The difference is {difference}, and ⌊{difference} × φ⌋ = {a}, so its losing pair is ({a}, {b}).",
                "两堆之差是 {difference}，⌊{difference} × φ⌋ = {a}，所以这个差对应的必败态是 ({a}, {b})。",
            ),
            None => text!(
                language,
                "The difference is {difference}, and its losing pair is beyond 64 bits.",
                "两堆之差是 {difference}，这个差对应的必败态超出了 64 位整数。",
            ),
        }];
        // The mistakes of many a solution, made on purpose.
        for (name, ratio) in [("1.618", 1.618), ("f64", (1.0 + 5f64.sqrt()) / 2.0)] {
            let rounded = (difference as f64 * ratio) as u128;
            if (rounded != low.into()) != self.first_wins(at) {
                lines.push(text!(
                    language,
                    "With {name} for φ you would get {rounded}, and the wrong winner.",
                    "用 {name} 来算 φ 会得到 {rounded}，胜负就判错了。",
                ));
            }
        }
        if low <= BOARD[0] && high <= BOARD[1] {
            lines.extend(board(at, language));
        }
        lines
    }

    fn first_wins(&self, at: &[u64]) -> bool {
        wythoff::first_wins(at[0], at[1])
    }

    fn winning_moves<'a>(&self, at: &'a [u64]) -> Moves<'a> {
        Box::new(wythoff::winning_moves(at[0], at[1]).map(|(x, y)| vec![at[0] - x, at[1] - y]))
    }

    /// Of the moves that take one stone from a pile, that after which the winner's quickest reply
    /// leaves the most stones.
    fn stall(&self, at: &[u64]) -> Option<Position> {
        let less = |(x, y): (u64, u64)| Some(vec![at[0].checked_sub(x)?, at[1].checked_sub(y)?]);
        let stones = |at: Position| u128::from(at[0]) + u128::from(at[1]);
        let moves = [(1, 1), (1, 0), (0, 1)].into_iter().filter_map(less);
        moves.max_by_key(|to| self.winning_moves(to).map(stones).min())
    }

    fn describe(&self, from: &[u64], to: &[u64], language: Language) -> String {
        let (take, a, b) = (from[0] - to[0], to[0], to[1]);
        match take == from[1] - b {
            true => text!(
                language,
                "take {take} from both piles, leaving {a} {b}",
                "从两堆各取 {take} 颗，剩下 {a} {b}"
            ),
            false => game::describe_one_pile(from, to, language),
        }
    }

    fn prompt(&self, at: &[u64], language: Language) -> String {
        let (a, b) = (at[0], at[1]);
        text!(
            language,
            "The piles are {a} {b}. How many do you take, and from 1, 2 or both (as in `2 from both`)?",
            "两堆为 {a} {b}。你取几颗、从哪一堆取（`2 1` 是从第 1 堆取 2 颗，`2 两堆` 是各取 2 颗）？",
        )
    }

    fn take(
        &self,
        at: &[u64],
        count: u64,
        pile: Option<&str>,
        language: Language,
    ) -> Result<Position, String> {
        if !pile.is_some_and(|pile| ["both", "b", "两堆", "两", "都"].contains(&pile)) {
            return game::take_from_one_pile(at, count, pile, language);
        }
        let first = game::take_from_one_pile(at, count, Some("1"), language)?;
        game::take_from_one_pile(&first, count, Some("2"), language)
    }
}
