//! Views of a list: a few steps, each of which makes a list of a list.

use crate::formula::numbers::Int;
use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Sort,
    /// One of each run of equal numbers.
    Distinct,
    /// The length of each such run.
    Runs,
    /// The places of the odd numbers, from 1.
    OddPlaces,
    /// Each number's distance from the one before it, and the first's from 0.
    Differences,
    Reverse,
    /// All but the first.
    Skip,
    /// The first, the third and so on.
    EveryOther,
}

use Step::*;

/// A view takes at most one step from each of these, in this order.
const STAGES: [&[Step]; 6] =
    [&[Sort], &[Distinct, Runs, OddPlaces], &[Differences], &[Reverse], &[Skip], &[EveryOther]];

impl Step {
    /// Whether it leaves the numbers as they are, and takes them by their places alone.
    pub fn only_picks(self) -> bool {
        matches!(self, Reverse | Skip | EveryOther)
    }
}

/// Every view, simplest first.
pub fn all() -> Vec<Vec<Step>> {
    let choices = STAGES.map(|steps| steps.iter().copied().map(Some).chain([None]));
    let views = choices.into_iter().multi_cartesian_product();
    let views = views.map(|steps| steps.into_iter().flatten().collect_vec());
    views.sorted_by(|x, y| bits(x).total_cmp(&bits(y))).collect()
}

pub fn apply(view: &[Step], list: &[Int]) -> Vec<Int> {
    view.iter().fold(list.to_vec(), |list, step| {
        let each = list.iter().copied();
        match step {
            Sort => each.sorted_unstable().collect(),
            Distinct => each.dedup().collect(),
            Runs => each.dedup_with_count().map(|(count, _)| count as Int).collect(),
            OddPlaces => each.positions(|x| x % 2 == 1).map(|place| place as Int + 1).collect(),
            Differences => {
                each.clone().zip([0].into_iter().chain(each)).map(|(x, y)| (x - y).abs()).collect()
            }
            Reverse => each.rev().collect(),
            Skip => each.skip(1).collect(),
            EveryOther => each.step_by(2).collect(),
        }
    })
}

pub fn bits(view: &[Step]) -> f64 {
    let bits = |step: &Step| match step {
        Reverse => 1.5,
        Sort | Distinct | Runs => 2.0,
        Skip | EveryOther => 2.5,
        Differences => 3.0,
        OddPlaces => 5.0,
    };
    view.iter().map(bits).sum()
}
