//! A testlib checker, run as `checker INPUT OUTPUT ANSWER`. This one wants the answer's words.
//! Exit code 0 accepts the output, and 1 rejects it with the reason on stderr.

use std::{env, fs, process::exit};

fn main() {
    let read = |at| fs::read(env::args_os().nth(at).unwrap()).unwrap();
    let text = |at| String::from_utf8_lossy(&read(at)).into_owned();
    let (_input, output, answer) = (text(1), text(2), text(3));
    if !output.split_whitespace().eq(answer.split_whitespace()) {
        eprintln!("wrong answer expected {}, found {}", answer.trim(), output.trim());
        exit(1);
    }
    eprintln!("ok");
}
