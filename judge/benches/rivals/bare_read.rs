//! The floor: reads the input and does nothing with it.

use std::io::{stdin, Read};

fn main() {
    let mut block = vec![0; 1 << 16];
    while stdin().read(&mut block).unwrap() > 0 {}
}
