use crate::oracle::{any_u64, pile_lists, seeded, Oracle};
use common::games::nim::{self, Move};
use itertools::Itertools;

pub fn play(piles: &[u64], Move { pile, take }: Move) -> Vec<u64> {
    assert!(
        (1..=piles[pile]).contains(&take),
        "{take} from pile {pile} of {piles:?}"
    );
    let mut piles = piles.to_vec();
    piles[pile] -= take;
    piles
}

pub fn rules(piles: &[u64]) -> Vec<(Move, Vec<u64>)> {
    let moves =
        (0..piles.len()).flat_map(|pile| (1..=piles[pile]).map(move |take| Move { pile, take }));
    moves.map(|m| (m, play(piles, m))).collect()
}

#[test]
fn follows_the_rules() {
    let oracle = Oracle::new(|piles: &Vec<u64>| rules(piles));
    for piles in pile_lists(4, 7) {
        assert_eq!(
            nim::grundy(piles.clone()),
            oracle.grundy(&piles),
            "{piles:?}"
        );
        assert_eq!(nim::first_wins(piles.clone()), oracle.wins(&piles));
        let winning = oracle.winning_moves(&piles);
        assert_eq!(nim::winning_moves(&piles).collect_vec(), winning);
        assert_eq!(nim::winning_move(&piles), winning.first().copied());
    }
}

#[test]
fn moves_leave_even_columns_anywhere_in_u64() {
    let even = |piles: &[u64]| {
        (0..64).all(|bit| piles.iter().filter(|&p| p >> bit & 1 == 1).count() % 2 == 0)
    };
    seeded(10_000, |rng| {
        let piles = (0..rng.u8(..6)).map(|_| any_u64(rng)).collect_vec();
        assert_eq!(nim::first_wins(piles.clone()), !even(&piles));
        assert_eq!(nim::winning_move(&piles).is_some(), !even(&piles));
        assert!(nim::winning_moves(&piles).all(|m| even(&play(&piles, m))));
    });
}
