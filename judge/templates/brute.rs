//! The answer by the rules alone, however slowly: here, by counting.

use proconio::input;

fn main() {
    input! { numbers: [u64] }
    println!("{}", numbers.iter().flat_map(|&n| 0..n).count());
}
