//! A position explained, within one screen.

use super::game::Game;
use super::language::{text, Language};

/// The most winning moves that are listed.
const MOST_MOVES: usize = 3;

pub fn explanation(game: &dyn Game, at: &[u64], language: Language) -> String {
    let mut lines = vec![game.rules(at, language)];
    lines.extend(game.working(at, language));
    lines.push(match (game.first_wins(at), game.stall(at)) {
        (true, _) => text!(language, "The first player wins:", "先手必胜，取法是："),
        (_, Some(_)) => text!(
            language,
            "The second player wins: every move leaves a winning position.",
            "后手必胜（先手必败）：这是必败态，无论怎么取，留给对方的都是必胜态。",
        ),
        (_, None) => text!(
            language,
            "The second player wins: the first has no move.",
            "后手必胜（先手必败）：先手已经无法再取，这是必败态。",
        ),
    });
    let mut moves = game.winning_moves(at);
    lines.extend(
        moves.by_ref().take(MOST_MOVES).map(|to| format!("  {}", game.describe(at, &to, language))),
    );
    lines.extend(
        moves.next().map(|_| text!(language, "  and other such moves", "  以及其他同类取法")),
    );
    lines.join("\n")
}
