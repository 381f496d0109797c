//! The positions for which a program is run, and its input for each.

use anyhow::{bail, ensure, Result};
use itertools::Itertools;
use std::ops::RangeInclusive;

/// A run takes a few milliseconds at best, so this many take minutes.
const MOST_RUNS: usize = 100_000;

/// The placeholders of each kind of position. That of a list may come with `{len}`.
const KINDS: [&[&str]; 4] = [&["{n}"], &["{a}", "{b}"], &["{a}", "{b}", "{c}"], &["{list}"]];

#[derive(clap::Args)]
#[group(id = "positions")]
pub struct Args {
    /// The numbers, as 0..200 or 1..=200; a second and a third --range are for {b} and {c}
    /// [default: 1..=300 for one number, 1..=40 for two or a list, 1..=15 for three]
    #[arg(long, requires = "input", value_parser = range)]
    range: Vec<RangeInclusive<u64>>,
    /// The lengths of the lists [default: 1..=6]
    #[arg(long, requires = "input", value_parser = range, value_name = "RANGE")]
    len: Option<RangeInclusive<u64>>,
    /// The most lists of one length: the longer they are, the less of --range they reach
    #[arg(long, requires = "input", default_value_t = 750, value_name = "COUNT")]
    lists: usize,
    /// Only positions whose numbers are in this order
    #[arg(long, requires = "input")]
    order: Option<Order>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    /// Each is at most the next
    Sorted,
    /// Each is less than the next
    Increasing,
}

fn range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let form = || "write it as in Rust: 0..200 or 1..=200".to_string();
    let (first, end) = text.split_once("..").ok_or_else(form)?;
    let number = |text: &str| text.trim().parse::<u64>().map_err(|_| form());
    let (first, last) = match end.strip_prefix('=') {
        Some(last) => (number(first)?, Some(number(last)?)),
        None => (number(first)?, number(end)?.checked_sub(1)),
    };
    last.filter(|&last| first <= last).map(|last| first..=last).ok_or("it is empty".to_string())
}

fn too_many() -> String {
    format!("that is too many runs: the most is {MOST_RUNS}; for a larger table, let one run print all the rows")
}

impl Args {
    /// Small positions come first: they are the quick ones, and are worth saving if a run fails.
    pub fn positions(&self, template: &str) -> Result<Vec<Vec<u64>>> {
        let used = ["{n}", "{a}", "{b}", "{c}", "{list}"]
            .into_iter()
            .filter(|it| template.contains(it))
            .collect_vec();
        let is_list = used == KINDS[3];
        ensure!(
            KINDS.contains(&&used[..]) && (is_list || !template.contains("{len}")),
            "--input needs {{n}}, or both {{a}} and {{b}} and perhaps {{c}}, or {{list}} and perhaps \
             {{len}}, as in --input '1\\n{{len}}\\n{{list}}'"
        );
        ensure!(is_list || self.len.is_none(), "--len is for a {{list}}");
        let ranges = match &self.range[..] {
            [] if is_list => vec![1..=40],
            [] => vec![1..=[300, 40, 15][used.len() - 1]; used.len()],
            [all] => vec![all.clone(); used.len()],
            each if each.len() == used.len() => each.into(),
            each if each.len() > used.len() => {
                bail!("there are more ranges than numbers in --input")
            }
            _ => bail!("give one --range, or one for each number"),
        };
        let mut positions = match is_list {
            true => self.lists(&ranges[0])?,
            false => self.all(&ranges, MOST_RUNS).ok_or_else(|| anyhow::anyhow!(too_many()))?,
        };
        ensure!(!positions.is_empty(), "no position in that range has that order");
        positions.sort_by_key(|at| at.iter().copied().max());
        Ok(positions)
    }

    /// Every position with a number from each of `ranges`, unless there are over `most`.
    fn all(&self, ranges: &[RangeInclusive<u64>], most: usize) -> Option<Vec<Vec<u64>>> {
        let gap = self.order.map(|order| u64::from(matches!(order, Order::Increasing)));
        ranges.iter().enumerate().try_fold(
            vec![Vec::new()],
            |shorter: Vec<Vec<u64>>, (place, range)| {
                // Room is left for the numbers to come, so that no start is a dead end.
                let room = gap.map(|gap| {
                    ranges[ranges.len() - 1]
                        .end()
                        .saturating_sub(gap * (ranges.len() - 1 - place) as u64)
                });
                let longer = shorter.iter().flat_map(|at| {
                    let least =
                        gap.zip(at.last()).map_or(0, |(gap, last)| last.saturating_add(gap));
                    let numbers =
                        least.max(*range.start())..=room.unwrap_or(u64::MAX).min(*range.end());
                    numbers.map(move |number| [at, &[number][..]].concat())
                });
                Some(longer.take(most + 1).collect_vec()).filter(|all| all.len() <= most)
            },
        )
    }

    /// For each length, all lists up to the largest pile that keeps to `--lists`.
    fn lists(&self, piles: &RangeInclusive<u64>) -> Result<Vec<Vec<u64>>> {
        let (lengths, mut lists) = (self.len.clone().unwrap_or(1..=6), Vec::new());
        ensure!(*lengths.end() <= 100, "a list has at most 100 piles");
        ensure!(self.lists <= MOST_RUNS, too_many());
        for length in lengths {
            let up_to = |&largest: &u64| {
                self.all(&vec![*piles.start()..=largest; length as usize], self.lists)
            };
            let sizes = piles.clone().take(self.lists + length as usize).collect_vec();
            let fitting = sizes.partition_point(|size| up_to(size).is_some());
            ensure!(
                fitting >= sizes.len().min(2),
                "there are over {} lists of {length} piles; raise --lists, or lower --len",
                self.lists
            );
            lists.extend(sizes[..fitting].last().and_then(up_to).unwrap_or_default());
            ensure!(lists.len() <= MOST_RUNS, too_many());
        }
        Ok(lists)
    }
}

/// The program's input at a position, and the start of the position's row.
pub fn spell(template: &str, at: &[u64]) -> (String, String) {
    let (mut input, numbers) = (template.replace("\\n", "\n"), at.iter().join(" "));
    let is_list = input.contains("{list}");
    for (name, number) in KINDS.iter().take(3).flat_map(|names| names.iter().zip(at)) {
        input = input.replace(name, &number.to_string());
    }
    let input = input.replace("{list}", &numbers).replace("{len}", &at.len().to_string());
    (
        input.trim_end_matches('\n').to_string() + "\n",
        if is_list { format!("{at:?}") } else { numbers },
    )
}
