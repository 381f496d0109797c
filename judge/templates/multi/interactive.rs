//! __NAME__. The judge sends T, then for each case n and n numbers, and waits for their sum.

use proconio::input_interactive;

fn solve() {
    // `input!` would wait for the end of the input. `println!` flushes each line.
    input_interactive! { numbers: [u64] }
    println!("{}", numbers.iter().sum::<u64>());
}

fn main() {
    input_interactive! { cases: usize }
    for _ in 0..cases {
        solve();
    }
}
