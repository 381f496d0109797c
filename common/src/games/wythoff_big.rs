//! Wythoff's game on huge piles: a move takes any number from one, or the same from both.
//!
//! The limit is [`MAX_DIGITS`]. The theorem and the test without φ are [`wythoff`](super::wythoff)'s.
//!
//! **Moves** need ⌊x/φ⌋. Newton's method gives 1/φ to any precision, and since x/φ is never within
//! 1/(3x) of an integer, a little over twice x's digits make the floor exact.
//!
//! **Cost.** Quadratic in the digits: two products for the verdict, some twenty for the moves.

use super::natural::BASE;
pub use super::natural::{Natural, MAX_DIGITS};

/// Whether the player to move wins.
///
/// ```
/// use common::games::wythoff_big;
/// let (a, b) = ("573147844013817084101".parse()?, "927372692193078999176".parse()?);
/// assert!(wythoff_big::first_wins(&a, &b));
/// # Ok::<(), common::games::Error>(())
/// ```
pub fn first_wins(a: &Natural, b: &Natural) -> bool {
    let (a, b) = (a.min(b), a.max(b));
    let k = minus(b, a);
    let (square, product) = (a.times(a), k.times(b));
    square > product || plus(&product, &k) > Natural::combine(&[(1, &square), (2, a)])
}

/// The losing pair whose piles differ by `k`, smaller pile first.
///
/// ```
/// let (a, b) = common::games::wythoff_big::losing_pair(&u64::MAX.into());
/// assert_eq!(format!("{a} {b}"), "29847458893032750100 48294202966742301715");
/// ```
pub fn losing_pair(k: &Natural) -> (Natural, Natural) {
    let low = plus(k, &InversePhi::new(k).floor_of(k));
    let high = plus(&low, k);
    (low, high)
}

/// Every winning move, as the takes from `a` and from `b`: at most three, that from both first.
///
/// ```
/// let moves = common::games::wythoff_big::winning_moves(&5.into(), &8.into());
/// assert!(moves.eq([(1.into(), 1.into()), (0.into(), 5.into())]));
/// assert_eq!(common::games::wythoff_big::winning_move(&4.into(), &7.into()), None);
/// ```
pub fn winning_moves(a: &Natural, b: &Natural) -> std::vec::IntoIter<(Natural, Natural)> {
    let inverse = InversePhi::new(a.max(b));
    let partner = |pile: &Natural| {
        let below = inverse.floor_of(pile);
        match first_wins(pile, &below) {
            true => Natural::combine(&[(1, pile), (1, &below), (1, &1.into())]),
            false => below,
        }
    };
    let take = |pile: &Natural, left: Natural| (left < *pile).then(|| minus(pile, &left));
    let k = minus(a.max(b), a.min(b));
    let moves = [
        take(a.min(b), plus(&k, &inverse.floor_of(&k))).map(|take| (take.clone(), take)),
        take(a, partner(b)).map(|take| (take, 0.into())),
        take(b, partner(a)).map(|take| (0.into(), take)),
    ];
    Vec::from_iter(moves.into_iter().flatten()).into_iter()
}

/// The first of [`winning_moves`].
pub fn winning_move(a: &Natural, b: &Natural) -> Option<(Natural, Natural)> {
    winning_moves(a, b).next()
}

fn plus(a: &Natural, b: &Natural) -> Natural {
    Natural::combine(&[(1, a), (1, b)])
}

fn minus(a: &Natural, b: &Natural) -> Natural {
    Natural::combine(&[(1, a), (-1, b)])
}

/// 1/φ to within a few units of its last limb.
struct InversePhi {
    scaled: Natural,
    /// The limbs after the point.
    limbs: usize,
}

impl InversePhi {
    /// Precise enough for every number up to `largest`.
    fn new(largest: &Natural) -> Self {
        Self::with_limbs(2 * largest.len() + 2)
    }

    /// 1/φ is the root of y² + y − 1, where the slope 2y + 1 is √5. So dividing by the slope is
    /// multiplying by (2y + 1)/5, and Newton's step is y → (1 + 6y − 3y² − 2y³)/5.
    fn with_limbs(limbs: usize) -> Self {
        if limbs <= 2 {
            return Self { scaled: 618_033_988_749_894_848.into(), limbs: 2 };
        }
        let rough = Self::with_limbs(limbs / 2 + 1);
        let y = rough.scaled.shifted_up(limbs - rough.limbs);
        let square = rough.scaled.times(&rough.scaled).shifted_down(2 * rough.limbs - limbs);
        let cube = square.times(&rough.scaled).shifted_down(rough.limbs);
        let one = Natural::from(1).shifted_up(limbs);
        let five_times = Natural::combine(&[(1, &one), (6, &y), (-3, &square), (-2, &cube)]);
        Self { scaled: five_times.times(&(BASE / 5).into()).shifted_down(1), limbs }
    }

    /// ⌊x/φ⌋.
    fn floor_of(&self, x: &Natural) -> Natural {
        x.times(&self.scaled).shifted_down(self.limbs)
    }
}
