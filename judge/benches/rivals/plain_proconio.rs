//! The same kernels behind proconio's own reader, as most Rust solutions have it.

use common::games::{bash, nim, wythoff};
use proconio::{input, is_stdin_empty};
use std::io::{stdout, BufWriter, Write};

fn main() {
    let problem = std::env::args().nth(1).unwrap();
    let mut out = BufWriter::new(stdout().lock());
    let mut say = |line: &str| out.write_all(line.as_bytes()).unwrap();
    if problem == "nim_p2197" {
        input! { cases: usize }
        for _ in 0..cases {
            input! { piles: [u64] }
            say(if nim::first_wins(piles) { "Yes\n" } else { "No\n" });
        }
    }
    while !is_stdin_empty() {
        input! { a: u64, b: u64 }
        say(match problem == "bash_game" {
            true if bash::first_wins(a, b) => "First win\n",
            true => "Second win\n",
            false if wythoff::first_wins(a, b) => "1\n",
            false => "0\n",
        });
    }
}
