//! Times the kernels: the least of five rounds, on seeded random positions.

use common::games::{
    bash, euclid, geography, graph, graph_weighted, grundys_game, hackenbush_graph, k_times,
    nimber, octal, row_ends, wythoff, wythoff_big, wythoff_grundy, wythoff_k,
};
use itertools::Itertools;
use std::{hint::black_box, time::Instant};

fn seconds<T>(work: impl Fn() -> T) -> f64 {
    let round = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..5).map(round).fold(f64::MAX, f64::min)
}

fn once<T>(name: &str, work: impl Fn() -> T) {
    println!("| {name} | {:.0} ms |", seconds(work) * 1e3);
}

fn each<T>(name: &str, pairs: &[(u64, u64)], kernel: impl Fn(u64, u64) -> T) {
    let total = seconds(|| pairs.iter().for_each(|&(a, b)| drop(black_box(kernel(a, b)))));
    println!("| {name} | {:.1} ns |", total * 1e9 / pairs.len() as f64);
}

fn main() {
    // `cargo test --all-targets` runs this too, but without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let mut rng = fastrand::Rng::with_seed(1);
    let pairs = (0..1_000_000).map(|_| (rng.u64(..), rng.u64(..))).collect_vec();
    println!("| Kernel | Time |\n|---|--:|");
    each("`bash::first_wins`", &pairs, bash::first_wins);
    each("`wythoff::first_wins`", &pairs, wythoff::first_wins);
    each("`wythoff::winning_move`", &pairs, wythoff::winning_move);
    each("`wythoff_k::first_wins`", &pairs, |a, b| wythoff_k::first_wins(a, b, 2));
    each("`euclid::winning_move`", &pairs, euclid::winning_move);
    each("`nimber::product`", &pairs, nimber::product);
    each("`nimber::inverse`", &pairs, |a, _| nimber::inverse(a));
    for code in [".16", ".56", ".127"] {
        once(&format!("octal game {code}, to a proved period"), || octal::table(code, 1 << 20));
    }
    once("Grundy's game, 10^5 heaps", || grundys_game::table(100_000));
    once("Wythoff's Grundy values, 1000 × 1000", || wythoff_grundy::Table::new(999, 999));
    let [a, b] = ["3", "5"].map(|digit| digit.repeat(wythoff_big::MAX_DIGITS).parse().unwrap());
    once("`wythoff_big::first_wins`, 10^5 digits", || wythoff_big::first_wins(&a, &b));
    once("`wythoff_big::winning_move`, 10^5 digits", || wythoff_big::winning_move(&a, &b));
    once("`rules::grundy`, a chain of 10^6", || {
        common::games::rules::grundy(1_000_000u32, |n, moves| moves.extend(n.checked_sub(1)))
    });
    let edges =
        pairs.iter().map(|&(a, b)| (a as usize % 500_000, b as usize % 500_000)).collect_vec();
    once("`graph::solve`, 10^6 edges", || graph::solve(500_000, &edges));

    let across = edges.iter().map(|&(a, b)| (a & !1, b | 1)).collect_vec();
    once("`geography`, 10^6 edges", || geography::Graph::new(500_000, &across));
    once("`hackenbush_graph`, 10^6 edges", || hackenbush_graph::Graph::new(500_000, &edges, 0));
    // An odd cycle through the root with a leaf on every other node.
    let mut necklace = (0..266_673).map(|at| (at, (at + 1) % 266_673)).collect_vec();
    necklace.extend((0..133_337).map(|at| (2 * at, 266_673 + at)));
    for (shape, edges) in [("one cycle with leaves", &necklace[..]), ("random", &edges[..400_010])]
    {
        once(&format!("Hackenbush's winning moves, 400,010 edges, {shape}"), || {
            hackenbush_graph::Graph::new(500_000, edges, edges[0].0)
                .map(|it| it.winning_moves().count())
        });
    }
    let forwards =
        edges.iter().map(|&(a, b)| (a.min(b), a.max(b) + 1, rng.u64(..1 << 30))).collect_vec();
    once("`graph_weighted`, 10^6 edges", || graph_weighted::solve(500_001, &forwards));
    let row = pairs.iter().map(|&(a, _)| a as i64 >> 32).collect_vec();
    once("`row_ends`, 10^6 numbers", || row_ends::total(&row));
    once("`k_times`, n = 10^18 and k = 10^5", || k_times::first_wins(10u64.pow(18), 1, 100_000));
    once("Wythoff's Grundy values, piles of up to 1 and 10^6", || {
        wythoff_grundy::Table::new(1, 1_000_000)
    });
}
