//! The Bash game in words. A position is the pile and the largest take.

use super::game::{Game, Moves, Position};
use super::language::{text, Language};
use common::games::bash;

/// The most replies that are listed.
const MOST_REPLIES: u64 = 6;

pub struct Bash;

impl Game for Bash {
    fn accept(&self, at: &[u64], language: Language) -> Result<(), String> {
        match at {
            [_, 0] => Err(text!(
                language,
                "m is the largest take, so it must be at least 1",
                "m 是一次最多取的个数，至少为 1"
            )),
            [_, _] => Ok(()),
            _ => Err(text!(
                language,
                "bash takes two numbers, the pile n and the largest take m, as in `bash 10 3`",
                "bash 需要两个数：石子数 n 和一次最多取的个数 m，例如 `bash 10 3`",
            )),
        }
    }

    fn draw(&self, rng: &mut fastrand::Rng) -> Position {
        vec![rng.u64(10..=25), rng.u64(2..=5)]
    }

    fn rules(&self, at: &[u64], language: Language) -> String {
        let (n, m) = (at[0], at[1]);
        text!(
            language,
            "The Bash game: a pile of {n}. A move takes 1 to {m}, and the last stone wins.",
            "巴什博弈：一堆 {n} 颗石子，每次取 1 到 {m} 颗，取走最后一颗的人获胜。",
        )
    }

    fn working(&self, at: &[u64], language: Language) -> Vec<String> {
        let (n, m) = (at[0], at[1]);
        let (round, remainder) = (u128::from(m) + 1, bash::grundy(n, m));
        let (multiple, rounds) = (n - remainder, u128::from(n) / round);
        let mut lines = vec![
            text!(
                language,
                "The losing piles are the multiples of m + 1 = {round}.",
                "必败态是 m + 1 = {round} 的倍数。"
            ),
            text!(
                language,
                "{n} = {rounds} × {round} + {remainder}, so the remainder is {remainder}.",
                "{n} = {rounds} × {round} + {remainder}，余数是 {remainder}。"
            ),
        ];
        if multiple > 0 {
            lines.push(text!(
                language,
                "From {multiple} on, the winner makes each two takes add up to {round}:",
                "从 {multiple} 颗开始，胜者每一轮都把两人取的总数凑成 {round}：",
            ));
            let takes = (1..=m.min(MOST_REPLIES)).chain((m > MOST_REPLIES).then_some(m));
            for (take, reply) in
                takes.filter_map(|take| Some((take, bash::winning_move(multiple - take, m)?)))
            {
                lines.extend((take > MOST_REPLIES + 1).then(|| "  …".into()));
                lines.push(text!(
                    language,
                    "  after {take}, reply {reply}",
                    "  对方取 {take} 颗，就取 {reply} 颗"
                ));
            }
        }
        lines
    }

    fn first_wins(&self, at: &[u64]) -> bool {
        bash::first_wins(at[0], at[1])
    }

    fn winning_moves<'a>(&self, at: &'a [u64]) -> Moves<'a> {
        Box::new(bash::winning_moves(at[0], at[1]).map(|take| vec![at[0] - take, at[1]]))
    }

    fn stall(&self, at: &[u64]) -> Option<Position> {
        Some(vec![at[0].checked_sub(1)?, at[1]])
    }

    fn describe(&self, from: &[u64], to: &[u64], language: Language) -> String {
        let (take, left) = (from[0] - to[0], to[0]);
        text!(language, "take {take}, leaving {left}", "取 {take} 颗，剩下 {left} 颗")
    }

    fn prompt(&self, at: &[u64], language: Language) -> String {
        let (n, most) = (at[0], at[0].min(at[1]));
        text!(
            language,
            "The pile has {n}. How many do you take (1 to {most})?",
            "还剩 {n} 颗。你取几颗（1 到 {most}）？"
        )
    }

    fn take(
        &self,
        at: &[u64],
        count: u64,
        pile: Option<&str>,
        language: Language,
    ) -> Result<Position, String> {
        let (n, m) = (at[0], at[1]);
        if pile.is_some() {
            Err(text!(
                language,
                "There is one pile, so type one number.",
                "只有一堆，请只输入一个数。"
            ))
        } else if count > m {
            Err(text!(language, "A move takes at most {m}.", "一次最多取 {m} 颗。"))
        } else if count > n {
            Err(text!(language, "The pile has only {n}.", "只剩 {n} 颗了。"))
        } else {
            Ok(vec![n - count, m])
        }
    }
}
