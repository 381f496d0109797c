//! Code that means one thing in one edition, and another or nothing in the next.

use crate::model::Edition;
use std::ops::RangeInclusive;

pub struct Piece {
    /// Gives a number. `LOUD` stands for a value whose `Drop` prints, and `ARG` for a number.
    pub text: &'static str,
    /// The editions in which it is valid.
    pub valid: RangeInclusive<Edition>,
    /// Whether a bundler can rewrite it to keep its meaning in a later edition.
    mendable: bool,
    /// The first edition with the new meaning.
    changes_in: Edition,
}

impl Piece {
    /// The editions of a bundle that can surely hold this piece, when it is written in `own`.
    fn fits(&self, own: Edition) -> RangeInclusive<Edition> {
        match (own < self.changes_in, self.mendable) {
            (true, true) => ANY,
            (true, false) => 2015..=self.changes_in - 1,
            (false, _) => self.changes_in..=*ANY.end(),
        }
    }
}

/// What the pieces that are written so far, used or not, demand of a bundle.
#[derive(Clone)]
pub struct Demands {
    /// The judge's editions that can hold them all.
    editions: Vec<Edition>,
    has_let_chain: bool,
    /// An exported macro whose meaning may change is checked by compiling the bundle in its edition.
    has_old_macro: bool,
}

impl Demands {
    pub fn new(editions: &[Edition]) -> Self {
        Self { editions: editions.into(), has_let_chain: false, has_old_macro: false }
    }

    pub fn with(&self, piece: &Piece, own: Edition, in_exported_macro: bool) -> Self {
        let mut next = self.clone();
        next.editions.retain(|edition| piece.fits(own).contains(edition));
        next.has_let_chain |= !piece.valid.contains(&2021);
        next.has_old_macro |= in_exported_macro && own < piece.changes_in.max(2021);
        next
    }

    pub fn can_be_met(&self) -> bool {
        !(self.editions.is_empty() || self.has_let_chain && self.has_old_macro)
    }
}

const ANY: RangeInclusive<Edition> = 2015..=2024;

const fn mendable(changes_in: Edition, text: &'static str) -> Piece {
    Piece { text, valid: ANY, mendable: true, changes_in }
}

const fn tail_temporary(text: &'static str) -> Piece {
    Piece { text, valid: ANY, mendable: false, changes_in: 2024 }
}

pub const PIECES: [Piece; 11] = [
    tail_temporary("{ let r = { let _held = LOUD; (LOUD).n }; r }"),
    tail_temporary("{ let r = ({ (LOUD).n }) + { println!(\"after\"); 1 }; r }"),
    mendable(2024, "{ let r = if let -1 = (LOUD).n { 0 } else { println!(\"else\"); 1 }; r }"),
    mendable(2024, "{ let cell = ::std::cell::RefCell::new(None::<i64>); \
         let r = if let Some(n) = *cell.borrow() { n } else { cell.try_borrow_mut().is_ok() as i64 }; r }",
    ),
    tail_temporary(
        "{ fn last<T>(make: &dyn Fn() -> T) -> i64 { let _held = make(); [make()].len() as i64 } \
         let count = ::std::cell::Cell::new(0); \
         let r = last(&|| { let mut v = LOUD; v.n = count.replace(1); v }); r }",
    ),
    mendable(2021, "{ let r = ::std::mem::size_of_val(&[1u8].into_iter().next().unwrap()); r as i64 }"),
    mendable(
        2021,
        "{ let pair = (LOUD, LOUD); { let take = || { let _first = pair.0; }; take(); } \
         println!(\"taken\"); ARG }",
    ),
    mendable(
        2024,
        "{ let all: Box<[u8]> = Box::new([1]); \
         let r = ::std::mem::size_of_val(&all.into_iter().next().unwrap()); r as i64 }",
    ),
    mendable(
        2024,
        "{ macro_rules! kind { ($any:expr) => { 1 }; (const $block:block) => { 2 }; } kind!(const { 0 }) }",
    ),
    Piece {
        text: "{ let r = if let Some(n) = Some(ARG) && n > 9 { n } else { 9 }; r }",
        valid: 2024..=2024,
        mendable: false,
        changes_in: 2024,
    },
    Piece {
        valid: 2015..=2021,
        ..mendable(2024, "{ static mut SEEN: i64 = 3; let seen = unsafe { &SEEN }; *seen }")
    },
];
