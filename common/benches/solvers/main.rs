//! Times each solver beside the memo or loop that one would write by hand for the same game.
//! `docs/performance.md` has the method and the figures.

mod grundy;
mod partisan;
mod race;
mod score;
mod winner;

fn main() {
    // `cargo test --all-targets` runs this too, but without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    println!("| Solver | Game | By hand | Its time | The solver's | Ratio |");
    println!("|---|---|---|--:|--:|--:|");
    winner::races();
    score::races();
    grundy::races();
    partisan::races();
}
