//! Seeded inputs, written line by line so that the benchmark itself stays small.

use fastrand::Rng;
use itertools::Itertools;
use std::io::{BufWriter, Result, Write};
use std::{fs::File, path::Path};

pub struct Workload {
    pub name: &'static str,
    pub problem: &'static str,
    /// Writes that many numbers.
    pub write: fn(&Path, usize) -> Result<()>,
}

const BILLION: u64 = 1_000_000_000;

pub const WORKLOADS: [Workload; 4] = [
    Workload {
        name: "Bash",
        problem: "bash_game",
        write: |path, count| rows(path, "", count / 2, 2, |rng| rng.u64(1..=10_000_000)),
    },
    Workload {
        name: "Nim",
        problem: "nim_p2197",
        write: |path, count| cases(path, count / 10_000, 10_000, 9_999),
    },
    Workload {
        name: "Wythoff",
        problem: "wythoff_game",
        write: |path, count| rows(path, "", count / 2, 2, |rng| rng.u64(..=BILLION)),
    },
    Workload {
        name: "Wythoff, mixed lengths",
        problem: "wythoff_game",
        write: |path, count| rows(path, "", count / 2, 2, |rng| 1e9f64.powf(rng.f64()) as u64),
    },
];

type Example = (&'static str, fn(&Path) -> Result<()>);

/// The largest input of each. `docs/performance.md` lists the sizes.
pub const EXAMPLES: [Example; 12] = [
    // Odd takes make half of the heaps lose.
    ("subtraction_cses1729", |path| rows(path, "1000000 100\n", 1, 100, |rng| rng.u64(..1000) | 1)),
    ("bash_sum_cses1098", |path| cases(path, 200_000, 1, BILLION)),
    ("staircase_cses1099", |path| cases(path, 200_000, 1, BILLION)),
    ("grundys_game_cses2207", |path| {
        rows(path, "100000\n", 100_000, 1, |rng| rng.u64(1..=1_000_000))
    }),
    ("nim_move_p1247", |path| rows(path, "500000\n", 1, 500_000, |rng| rng.u64(..=BILLION))),
    ("misere_nim_p4279", |path| cases(path, 10_000, 100, 5000)),
    ("fibonacci_nim_p6487", |path| std::fs::write(path, "1000000000000000\n")),
    ("euclid_p1290", |path| rows(path, "100000\n", 100_000, 2, |rng| rng.u64(1..1 << 31))),
    ("wythoff_moves_hdu2177", |path| rows(path, "", 100_000, 2, |rng| rng.u64(1..=1_000_000))),
    ("wythoff_big_hdu5973", |path| {
        rows(path, "", 10_000, 2, |rng| (0..100).map(|_| rng.digit(10)).join(""))
    }),
    ("nim_product_64", |path| rows(path, "1000000\n", 1_000_000, 2, |rng| rng.u64(..))),
    ("dag_tokens", |path| {
        let mut edges = 0..6000;
        lines(path, "2000 6000 2000\n", 8000, |rng| {
            let node = rng.u64(1..2000);
            edges
                .next()
                .map_or(node.to_string(), |_| format!("{node} {}", rng.u64(node + 1..=2000)))
        })
    }),
];

fn lines(
    path: &Path,
    head: &str,
    count: usize,
    mut line: impl FnMut(&mut Rng) -> String,
) -> Result<()> {
    let (mut file, mut rng) = (BufWriter::new(File::create(path)?), Rng::with_seed(1));
    write!(file, "{head}")?;
    (0..count).try_for_each(|_| writeln!(file, "{}", line(&mut rng)))?;
    file.flush()
}

fn rows<T: std::fmt::Display>(
    path: &Path,
    head: &str,
    count: usize,
    width: usize,
    draw: impl Fn(&mut Rng) -> T,
) -> Result<()> {
    lines(path, head, count, |rng| (0..width).map(|_| draw(rng)).join(" "))
}

/// The number of cases, and for each the number of piles and the piles.
fn cases(path: &Path, count: usize, piles: usize, most: u64) -> Result<()> {
    lines(path, &format!("{count}\n"), count, |rng| {
        format!("{piles}\n{}", (0..piles).map(|_| rng.u64(..=most)).join(" "))
    })
}
