//! Names the function of `common::games` that gives a table. This plays no part in guessing: it
//! only tells the user that a proved formula, with winning moves, is at hand.

use crate::formula::numbers::{isqrt, least_fibonacci, Int};
use crate::formula::sequence::{Rule, Sequence};
use crate::keys::view::{self, Step};
use crate::keys::{fold::Fold, Key, Keyed};
use crate::position::{Entry, Shape};
use crate::rows::{self, Row};
use crate::{formula::eval, table::Table};
use std::rc::Rc;

/// Games with no closed form are played out up to this pile.
const PLAYED: usize = 300;

/// The call that gives every row, as Grundy values or as who wins.
pub fn call(table: &Table, formula: &Keyed) -> Option<String> {
    let entries = &table.rows()[..table.rows().len().min(20_000)];
    let values = rows::distinct(entries.iter().map(|row| row.value).collect());
    let (wins, losses) = (values == [0, 1], entries.iter().filter(|row| row.value == 0).count());
    let call = match table.shape() {
        // Too many games have the same one or two losing piles.
        _ if values.len() < 2 || wins && losses < 5 => None,
        Shape::Numbers(1) => Namer { rows: &rows::of_entries(entries), wins }.any_pile(),
        Shape::Numbers(2) => Namer { rows: &rows::of_entries(entries), wins }.two_piles(),
        shape => several_piles(entries, shape, wins, formula),
    };
    call.map(|call| format!("`common::games::{call}`"))
}

fn several_piles(entries: &[Entry], shape: Shape, wins: bool, formula: &Keyed) -> Option<String> {
    let piles = if shape == Shape::List { "piles.iter().copied()" } else { "[a, b, c]" };
    let game = |call: String, grundy: &dyn Fn(&[Int]) -> Option<Int>| {
        let value = |at| grundy(at).map(|value| if wins { value.min(1) } else { value });
        let function = if wins { "first_wins(" } else { "grundy(" };
        entries
            .iter()
            .all(|row| value(&row.at) == Some(row.value))
            .then(|| call.replacen("_(", function, 1))
    };
    let outcome = |call, first_wins: &dyn Fn(&[Int]) -> bool| {
        game(call, &|at| Some(first_wins(at).into())).filter(|_| wins)
    };
    let stairs = |(order, view): (&str, &[Step])| {
        let call = format!("nim_staircase::_({})", order.replace("PILES", piles));
        game(call, &|at| Some(Fold::Xor.apply(&view::apply(view, at))))
    };
    let moore = |k: usize| {
        outcome(format!("nim_moore::_({piles}, {k})"), &|at| Fold::Columns(k + 1).apply(at) == 1)
    };
    let misere = |at: &[Int]| (Fold::Xor.apply(at) != 0) == (Fold::Greatest.apply(at) > 1);
    let range = |at: &[Int]| at[0].checked_rem(at[1] + at[2])?.checked_div(at[1]);
    let bash = |m: Int| {
        let call = format!("sum::_({piles}.map(|n| bash::grundy(n, {m})))");
        game(call, &|at| Some(at.iter().fold(0, |xor, n| xor ^ (n % (m + 1)))))
    };
    // A sum of games, each of which has a name.
    let sum = |key: &Rc<Key>| {
        let Key::Folded { map, fold: Fold::Xor, .. } = &**key else { return None };
        let rows = (1..=200).map(|n| Some(Row::single(n, eval::value(map, [n])?)));
        let each = Namer { rows: &rows.collect::<Option<Vec<_>>>()?, wins: false }.any_pile()?;
        let grundy =
            |at: &[Int]| at.iter().try_fold(0, |xor, &n| Some(xor ^ eval::value(map, [n])?));
        game(format!("sum::_({piles}.map(|n| {each}))"), &grundy)
    };
    game(format!("nim::_({piles})"), &|at| Some(Fold::Xor.apply(at)))
        .or_else(|| outcome(format!("nim_misere::_({piles})"), &misere))
        .or_else(|| (2..=4).find_map(moore))
        .or_else(|| STAIRS.into_iter().find_map(stairs))
        .or_else(|| {
            (shape != Shape::List).then(|| game("bash_range::_(a, b, c)".into(), &range))?
        })
        .or_else(|| (1..=20).find_map(bash))
        .or_else(|| formula.keys.iter().find_map(sum))
}

/// How to give `nim_staircase` the `PILES`, and those of them that then count.
const STAIRS: [(&str, &[Step]); 2] = [
    ("PILES", &[Step::Skip, Step::EveryOther]),
    ("[0].into_iter().chain(PILES)", &[Step::EveryOther]),
];

struct Namer<'a> {
    rows: &'a [Row],
    /// Whether the values may be who wins.
    wins: bool,
}

impl Namer<'_> {
    /// `call` with the right function for its `_`, if the table is that of a game with these
    /// Grundy values.
    fn game(&self, call: String, grundy: &dyn Fn(Int, Int) -> Int) -> Option<String> {
        let gives = |row: &Row| match grundy(row.at[0], row.at[1]) {
            value if self.wins => row.value == value.min(1),
            value => row.value == value,
        };
        let function = if self.wins { "first_wins(" } else { "grundy(" };
        self.rows.iter().all(gives).then(|| call.replace("_(", function))
    }

    /// The same for a game of which the library only knows who wins.
    fn outcome(&self, call: String, wins: &dyn Fn(Int, Int) -> bool) -> Option<String> {
        self.wins.then(|| self.game(call, &|a, b| wins(a, b).into()))?
    }

    fn any_pile(&self) -> Option<String> {
        self.one_pile().or_else(|| self.subtraction()).or_else(|| self.octal())
    }

    fn one_pile(&self) -> Option<String> {
        let bash = |m: Int| {
            self.game(format!("bash::_(n, {m})"), &|n, _| n % (m + 1)).or_else(|| {
                self.outcome(format!("bash_misere::_(n, {m})"), &|n, _| n % (m + 1) != 1)
            })
        };
        let range = |r: Int| {
            (2..=r).find_map(|l| {
                self.game(format!("bash_range::_(n, {l}, {r})"), &|n, _| n % (l + r) / l)
            })
        };
        let fibonacci = |n, _| n > 0 && least_fibonacci(n) < n;
        let k_times = |k| {
            let losing = Sequence::new(Rule::Fraction(k), &[1])?.terms;
            self.outcome(format!("k_times::_(n, n - 1, {k})"), &|n, _| {
                losing.binary_search(&n).is_err()
            })
        };
        let odious = |n: Int, _| 2 * n + Int::from(n.count_ones() % 2 == 0);
        (1..=1000)
            .find_map(bash)
            .or_else(|| (2..=60).find_map(range))
            .or_else(|| self.outcome("fibonacci_nim::_(n, n - 1)".into(), &fibonacci))
            .or_else(|| (1..=50).find_map(k_times))
            .or_else(|| self.game("mock_turtles::coin(n)".into(), &odious))
            .or_else(|| self.game("ruler::coin(n)".into(), &|n, _| (n + 1) & !n))
            .or_else(|| self.game("ruler::coin(n - 1)".into(), &|n, _| n & -n))
    }

    fn two_piles(&self) -> Option<String> {
        let wythoff = |k: Int| {
            let call = if k == 1 {
                "wythoff::_(a, b)".into()
            } else {
                format!("wythoff_k::_(a, b, {})", k - 1)
            };
            self.outcome(call, &|a, b| {
                let (low, gap) = (a.min(b), (a - b).abs());
                let index = (gap / k).min(1 << 56);
                gap % k != 0 || low != ((2 - k) * index + isqrt((k * k + 4) * index * index)) / 2
            })
        };
        let euclid = |a: Int, b: Int| {
            let (low, high) = (a.min(b).min(1 << 62), a.max(b).min(1 << 62));
            low > 0 && (low == high || high * high > low * high + low * low)
        };
        let misere_nim = |a: Int, b: Int| (a != b) == (a.max(b) > 1);
        self.game("nim::_([a, b])".into(), &|a, b| a ^ b)
            .or_else(|| self.outcome("nim_misere::_([a, b])".into(), &misere_nim))
            .or_else(|| self.game("bash::_(a, b)".into(), &|a, b| a % (b + 1)))
            .or_else(|| self.game("bash::_(b, a)".into(), &|a, b| b % (a + 1)))
            .or_else(|| self.outcome("bash_misere::_(a, b)".into(), &|a, b| a % (b + 1) != 1))
            .or_else(|| self.outcome("bash_misere::_(b, a)".into(), &|a, b| b % (a + 1) != 1))
            .or_else(|| {
                self.outcome("fibonacci_nim::_(a, b)".into(), &|a, b| {
                    a > 0 && least_fibonacci(a) <= b
                })
            })
            .or_else(|| self.outcome("euclid::_(a, b)".into(), &euclid))
            .or_else(|| (1..=20).find_map(wythoff))
    }

    /// Plays a game on the piles below `limit`; `options` marks the values that a pile can reach.
    fn played(
        &self,
        call: String,
        limit: usize,
        options: &dyn Fn(&[usize], &mut [bool]),
    ) -> Option<String> {
        let mut grundy = Vec::new();
        let mut rows = self.rows.iter().peekable();
        while grundy.len() < limit && rows.peek().is_some() {
            let mut reached = [false; 256];
            options(&grundy, &mut reached);
            let value = reached.iter().position(|&is| !is).filter(|&value| value < 128)?;
            if let Some(row) = rows.next_if(|row| row.at[0] == grundy.len() as Int) {
                (row.value == if self.wins { value.min(1) } else { value } as Int).then_some(())?;
            }
            grundy.push(value);
        }
        let function = if self.wins { "first_wins(" } else { "grundy(" };
        (self.rows[self.rows.len().min(20) - 1].at[0] < limit as Int)
            .then(|| call.replace("_(", function))
    }

    /// A take is allowed if no two piles that far apart have the same Grundy value.
    fn subtraction(&self) -> Option<String> {
        let rows = &self.rows[..self.rows.len().min(3000)];
        let possible = |&take: &usize| {
            let marks = |row: &&Row| !self.wins || row.value == 0;
            let clash =
                |row: &Row| rows::find(rows, [row.at[0] + take as Int, 0]) == Some(row.value);
            !rows.iter().filter(marks).any(clash)
        };
        let mut takes: Vec<usize> = (1..=(rows.len() / 3).min(100)).filter(possible).collect();
        let gives = |takes: &[usize]| {
            self.played(
                format!("subtraction::table(&{takes:?}, n)?._(n)"),
                3000,
                &|grundy, reached| {
                    let open = takes.iter().filter(|&&take| take <= grundy.len());
                    open.for_each(|take| reached[grundy[grundy.len() - take]] = true);
                },
            )
        };
        gives(&takes)?;
        // Takes that change nothing are left out.
        for index in (0..takes.len()).rev() {
            let take = takes.remove(index);
            if gives(&takes).is_none() {
                takes.insert(index, take);
            }
        }
        gives(&takes)
    }

    fn octal(&self) -> Option<String> {
        (1..0o1000usize).find_map(|number| {
            // Shorter codes come first.
            let digits = [number % 8, number / 8 % 8, number / 64];
            let code = format!("0.{}{}{}", digits[0], digits[1], digits[2]);
            let call = format!("octal::table({:?}, n)?._(n)", code.trim_end_matches('0'));
            self.played(call, PLAYED, &|grundy, reached| {
                for (take, digit) in (1..=grundy.len()).zip(digits) {
                    let rest = grundy.len() - take;
                    reached[grundy[rest]] |= digit & if rest == 0 { 1 } else { 2 } != 0;
                    for left in (1..=rest / 2).filter(|_| digit & 4 != 0) {
                        reached[grundy[left] ^ grundy[rest - left]] = true;
                    }
                }
            })
        })
    }
}
