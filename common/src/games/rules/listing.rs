//! All the moves of a position, written down.

use super::moves::{ask, Moves, Step};

/// All that the rules say about a position: its moves, or else only its ending.
pub fn all_steps<P>(
    rules: &mut impl FnMut(P, &mut Moves<P>),
    position: P,
) -> Vec<(Step, Option<P>)> {
    let mut steps = Vec::new();
    ask(rules, position, &mut |step, next| {
        if step.is_ending() {
            steps.clear();
        }
        steps.push((step, next));
        false
    });
    steps
}

/// Each move, with the positions that it leaves. None if the game is over.
pub fn moves_of<P>(position: P, rules: &mut impl FnMut(P, &mut Moves<P>)) -> Vec<(Step, Vec<P>)> {
    let (mut moves, mut parts) = (Vec::new(), Vec::new());
    for (step, next) in all_steps(rules, position) {
        parts.extend(next);
        if step != Step::Part && !step.is_ending() {
            moves.push((step, std::mem::take(&mut parts)));
        }
    }
    moves
}
