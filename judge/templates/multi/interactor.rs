//! A testlib interactor, run as `interactor INPUT TOUT [ANSWER]`. It prints to the solution and
//! reads from it. This one sends T, then for each case n numbers, and wants their sum.
//! Exit code 0 accepts the solution, and 1 rejects it with the reason on stderr.

use itertools::Itertools;
use proconio::{input, source::once::OnceSource};
use std::{env, fs, io, process::exit};

fn reject(reason: &str) -> ! {
    eprintln!("wrong answer {reason}");
    exit(1)
}

/// The solution's next line.
fn hear() -> String {
    match io::stdin().lines().next() {
        Some(Ok(line)) => line.trim().into(),
        _ => reject("the solution said no more"),
    }
}

fn play(numbers: &[u64]) {
    // `println!` flushes each line.
    println!("{}\n{}", numbers.len(), numbers.iter().join(" "));
    let sum: u64 = numbers.iter().sum();
    let reply = hear();
    if reply != sum.to_string() {
        reject(&format!("expected {sum}, found {reply}"));
    }
}

fn main() {
    let text = fs::read_to_string(env::args_os().nth(1).unwrap()).unwrap();
    input! { from OnceSource::from(text.as_str()), cases: [[u64]] }
    println!("{}", cases.len());
    for numbers in cases {
        play(&numbers);
    }
}
