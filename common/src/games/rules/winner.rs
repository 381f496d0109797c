//! A position is won once one move is found that wins; the others are not searched.

use super::grundy::least_unreached;
use super::memo::{Hashed, Memo, Numbered, Slot};
use super::moves::{ask, steps_of, Moves};
use super::rating::{worth, SPLITS, WON};
use super::search::{give_up, search, Solved, CYCLE};
use crate::games::Error;
use std::{borrow::Borrow, collections::HashMap, hash::Hash};

/// How the game ends for the player to move. The better outcome is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The opponent can force a win.
    Loss,
    /// Neither can: the game ends in a draw, or never.
    Draw,
    /// The player to move can force a win.
    Win,
}

impl Outcome {
    fn of(rating: i32) -> Self {
        match rating {
            1.. => Self::Win,
            0 => Self::Draw,
            _ => Self::Loss,
        }
    }
}

/// Win, lose or draw. Play that never ends is a draw.
///
/// ```
/// use common::games::rules::{Outcome, Winner};
/// // Take a square number of stones.
/// let mut game = Winner::new(|n: u64, moves| {
///     for root in (1..).take_while(|root| root * root <= n) {
///         moves.push(n - root * root);
///     }
/// });
/// assert!(game.first_wins(14));
/// assert_eq!(game.winning_moves(14), [10, 5]);
/// assert_eq!(game.outcome(10), Outcome::Loss);
/// ```
///
/// Rules that split are answered by Grundy values, so they need normal play.
///
/// # Panics
/// Where [`try_outcome`](Self::try_outcome) gives an error, the other methods panic with it. Those
/// that give moves also panic if a move splits: [`Grundy`](super::Grundy) gives such moves.
pub struct Winner<P, F, M = Hashed<P, i32>> {
    rules: F,
    ratings: M,
    /// Grundy values, which take over once a move has split the game.
    nimbers: Hashed<P, u32>,
    /// The rating of a position with no move.
    stuck: i32,
}

impl<P, F: FnMut(P, &mut Moves<P>)> Winner<P, F> {
    /// A solver for these rules, by which a player with no move loses.
    pub fn new(rules: F) -> Self {
        Self { rules, ratings: Hashed::default(), nimbers: Hashed::default(), stuck: -WON }
    }

    /// Keeps the values in an array: `number` gives each position its own number below `count`.
    pub fn numbered<N: Fn(P) -> I, I: TryInto<usize>>(
        self,
        count: impl TryInto<usize>,
        number: N,
    ) -> Winner<P, F, Numbered<N, i32>> {
        let Self { rules, nimbers, stuck, .. } = self;
        Winner { rules, ratings: Numbered::new(count, number), nimbers, stuck }
    }
}

impl<P: Clone + Eq + Hash, F: FnMut(P, &mut Moves<P>), M: Memo<P, i32>> Winner<P, F, M> {
    /// Misère play: a player with no move wins. An ending that the rules state stays as stated.
    pub fn misere(mut self) -> Self {
        self.ratings.reset();
        self.nimbers.reset();
        Self { stuck: WON, ..self }
    }

    fn rate(&mut self, position: &P) -> Solved<i32> {
        if self.nimbers.is_empty() {
            let rating = self.search(position).or_else(|_| self.rate_loops(position));
            if rating != Err(SPLITS) || self.stuck == WON {
                return rating;
            }
        }
        // A game that splits needs Grundy values. It cannot loop, so any rating above 0 will do.
        let value =
            search(position, &mut self.rules, &mut self.nimbers, |_, _| false, least_unreached)?;
        Ok(if value > 0 { 1 } else { -WON })
    }

    fn search(&mut self, position: &P) -> Solved<i32> {
        // A step that is refused ends the search as a winning one does.
        let decides = |step, next| worth(step, next).unwrap_or(WON) > 0;
        search(position, &mut self.rules, &mut self.ratings, decides, |steps| {
            let worst = if steps.is_empty() { self.stuck } else { -WON };
            steps.iter().try_fold(worst, |best, &(step, next)| Ok(worth(step, next)?.max(best)))
        })
    }

    fn rate_loops(&mut self, start: &P) -> Solved<i32> {
        // For each position, the moves that lead to it.
        let mut sources = HashMap::<P, Vec<_>>::new();
        // For each position that can loop, its number of unrated moves, and the best so far.
        let mut unsolved = HashMap::new();
        let (mut unasked, mut solved) = (vec![start.clone()], vec![]);
        while let Some(position) = unasked.pop() {
            let rating = self.search(&position);
            if rating != Err(CYCLE) {
                solved.push((rating?, position));
            } else if !unsolved.contains_key(&position) {
                // The game does not end here, or the search would not have met a cycle.
                let mut steps = vec![];
                ask(&mut self.rules, position.clone(), &mut |step, next| {
                    steps.push((step, next));
                    false
                });
                unsolved.insert(position.clone(), (steps.len(), -WON));
                for (step, next) in steps {
                    worth(step, 0)?;
                    unasked.extend(next.clone());
                    sources.entry(next.unwrap()).or_default().push((position.clone(), step));
                }
            }
        }
        // Ratings spread back from the ends, and what they never reach is a draw.
        while let Some((rating, position)) = solved.pop() {
            for (source, step) in sources.remove(&position).unwrap_or_default() {
                let Some((unrated, best)) = unsolved.get_mut(&source) else { continue };
                *unrated -= 1;
                *best = worth(step, rating)?.max(*best);
                if *best > 0 || *unrated == 0 {
                    solved.push((*best, source.clone()));
                    unsolved.remove(&source);
                }
            }
            self.ratings.store(position, Slot::Known(rating));
        }
        for position in unsolved.into_keys() {
            self.ratings.store(position, Slot::Known(0));
        }
        self.search(start)
    }

    /// The outcome; or an error if a move gains points, is only one player's, or splits a game that
    /// has no Grundy value.
    pub fn try_outcome(&mut self, position: impl Borrow<P>) -> Result<Outcome, Error> {
        let rating = self.rate(position.borrow());
        rating.map(Outcome::of).map_err(|reason| give_up(&mut self.nimbers, reason))
    }

    /// How the game ends for the player to move.
    #[track_caller]
    pub fn outcome(&mut self, position: impl Borrow<P>) -> Outcome {
        Outcome::of(self.rate(position.borrow()).expect("no winner"))
    }

    /// Whether the player to move wins.
    #[track_caller]
    pub fn first_wins(&mut self, position: impl Borrow<P>) -> bool {
        self.rate(position.borrow()).expect("no winner") > 0
    }

    /// Where a best move leads: one that wins, or else draws, or else any. `None` if there is no
    /// move. A winner who always plays this move does end the game, even one with cycles.
    pub fn best_move(&mut self, position: impl Borrow<P>) -> Option<P> {
        let rating = self.rate(position.borrow()).expect("no winner");
        self.moves_worth(position.borrow(), rating).next()
    }

    /// The [`best_move`](Self::best_move), if it wins.
    pub fn winning_move(&mut self, position: impl Borrow<P>) -> Option<P> {
        let position: &P = position.borrow();
        self.first_wins(position).then(|| self.best_move(position))?
    }

    /// Where each winning move leads, in the order of their pushing.
    pub fn winning_moves(&mut self, position: impl Borrow<P>) -> Vec<P> {
        self.moves_worth(position.borrow(), 1).collect()
    }

    fn moves_worth(&mut self, position: &P, least: i32) -> impl Iterator<Item = P> + '_ {
        let steps = steps_of(&mut self.rules, position.clone());
        steps.into_iter().filter_map(move |(step, next)| {
            let rating = next.as_ref().map_or(Ok(0), |next| self.rate(next));
            let worth = rating.and_then(|rating| worth(step, rating)).expect("no winning move");
            next.filter(|_| worth >= least)
        })
    }
}
