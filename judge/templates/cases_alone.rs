//! Runs the solution on its cases, ignoring spaces at line ends. For limits and the other
//! comparisons of problem.toml, run `judge check`.

use std::{fs, path::Path, process::Command};

fn lines(bytes: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(bytes);
    let lines = text.trim_end_matches([' ', '\r', '\n']).lines();
    let trimmed = lines.map(|line| line.trim_end_matches([' ', '\r']));
    trimmed.map(String::from).collect()
}

#[test]
fn cases() {
    let exe = env!("CARGO_BIN_EXE___NAME__");
    let folder = Path::new("../testdata").join(env!("CARGO_PKG_NAME"));
    let mut count = 0;
    for entry in fs::read_dir(folder).unwrap() {
        let input = entry.unwrap().path();
        if input.extension().is_some_and(|ending| ending == "in") {
            let read = |ending| fs::read(input.with_extension(ending));
            let answer = read("ans").or(read("out")).expect("an answer file");
            let stdin = fs::File::open(&input).unwrap();
            let run = Command::new(exe).stdin(stdin).output().unwrap();
            assert!(run.status.success(), "{input:?}: {run:?}");
            assert_eq!(lines(&run.stdout), lines(&answer), "{input:?}");
            count += 1;
        }
    }
    assert!(count > 0, "no cases");
}
