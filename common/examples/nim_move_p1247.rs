//! Luogu P1247: Nim, with the winning move on the lowest pile.
//! Input: k, then k piles. Output: `lose`; or `amount pile` and the piles after that move.

use common::{games::nim, io};
use proconio::input;

fn main() {
    io::run(|input, out| {
        input! { from &mut *input, k: usize }
        let mut piles: Vec<u64> = input.integers(k).collect();
        let Some(nim::Move { pile, take }) = nim::winning_move(&piles) else {
            return out.line("lose");
        };
        piles[pile] -= take;
        out.words([take, pile as u64 + 1]);
        out.words(piles);
    });
}
