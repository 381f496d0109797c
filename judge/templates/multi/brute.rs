//! The answers by the rules alone, however slowly: here, by counting.

use proconio::input;

fn main() {
    input! { cases: [[u64]] }
    for numbers in cases {
        println!("{}", numbers.iter().flat_map(|&n| 0..n).count());
    }
}
