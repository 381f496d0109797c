//! `judge explain` and `judge play`. A further game is a file like `bash.rs`, and a line in [`Name`].

mod bash;
mod dialogue;
mod explanation;
mod game;
mod language;
mod nim;
#[cfg(test)]
mod tests;
mod wythoff;

use crate::terminal::{printable, say};
use crate::Status;
use anyhow::{anyhow, Error, Result};
use game::{Game, Position};
use language::{text, Language};
use std::io::{self, BufRead};

#[derive(clap::Args)]
pub struct Args {
    #[arg(ignore_case = true)]
    game: Name,
    /// For bash the pile and the largest take; otherwise the piles [default for play: drawn]
    #[arg(allow_negative_numbers = true)]
    numbers: Vec<String>,
    /// The language [default: the locale's]
    #[arg(long, ignore_case = true)]
    lang: Option<Language>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Name {
    /// One pile; take 1 to m
    #[value(alias = "bash_game")]
    Bash,
    /// Several piles; take from one
    #[value(alias = "nim_p2197")]
    Nim,
    /// Two piles; take from one, or equally from both
    #[value(alias = "wythoff_game")]
    Wythoff,
}

impl Name {
    fn game(self) -> &'static dyn Game {
        match self {
            Self::Bash => &bash::Bash,
            Self::Nim => &nim::Nim,
            Self::Wythoff => &wythoff::Wythoff,
        }
    }
}

impl Args {
    fn language(&self) -> Language {
        self.lang.unwrap_or_else(Language::of_locale)
    }

    fn position(&self) -> Result<Position> {
        let (language, most) = (self.language(), u64::MAX);
        let words = self.numbers.iter().flat_map(|word| word.split([' ', ',', '，']));
        let number = |word: &str| {
            word.parse().map_err(|_| {
                let word = printable(word);
                anyhow!(text!(
                    language,
                    "`{word}` is not a whole number from 0 to {most}",
                    "`{word}` 不是 0 到 {most} 之间的整数"
                ))
            })
        };
        let at = words.filter(|word| !word.is_empty()).map(number).collect::<Result<Vec<_>>>()?;
        self.game.game().accept(&at, language).map_err(Error::msg)?;
        Ok(at)
    }
}

pub fn explain(args: &Args) -> Result<Status> {
    say(explanation::explanation(args.game.game(), &args.position()?, args.language()));
    Ok(Status::Passed)
}

pub fn play(args: &Args) -> Result<Status> {
    let game = args.game.game();
    let start = if args.numbers.is_empty() {
        winnable(game, &mut fastrand::Rng::new())
    } else {
        args.position()?
    };
    let lines = io::stdin().lock().split(b'\n').map_while(Result::ok);
    let mut lines = lines.map(|line| String::from_utf8_lossy(&line).into_owned());
    dialogue::play(game, start, args.language(), &mut lines, &mut |line| say(line));
    Ok(Status::Passed)
}

fn winnable(game: &dyn Game, rng: &mut fastrand::Rng) -> Position {
    std::iter::repeat_with(|| game.draw(rng))
        .find(|at| game.first_wins(at))
        .expect("draws do not end")
}
