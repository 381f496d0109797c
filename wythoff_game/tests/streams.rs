//! The entry point as a process sees it: pipes, bad input and failed writes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

fn start(stdout: impl Into<Stdio>, input: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wythoff_game"));
    let mut child =
        command.stdin(Stdio::piped()).stdout(stdout).stderr(Stdio::piped()).spawn().unwrap();
    type_in(&mut child, input);
    child
}

fn type_in(child: &mut Child, input: &str) {
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
}

fn finish(child: Child) -> (Option<i32>, String, String) {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

#[test]
fn answers_each_line_before_the_next_is_typed() {
    let mut child = start(Stdio::piped(), "");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, answer) in [("8 4\n", "1"), ("4 7\r\n", "0")] {
        type_in(&mut child, line);
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    assert_eq!(finish(child).0, Some(0));
}

#[test]
fn bad_input_keeps_the_answers_so_far() {
    for (rest, found) in [("4 x\n1 1\n", "\"x\""), ("4\n\n", "the end of the input")] {
        let message = format!(
            "error: line 3: expected a non-negative integer that fits u64, found {found}\n"
        );
        let child = start(Stdio::piped(), &format!("2 1\n8 4\n{rest}"));
        assert_eq!(finish(child), (Some(1), "0\n1\n".into(), message));
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = start(Stdio::piped(), "");
    drop(child.stdout.take());
    type_in(&mut child, "8 4\n");
    assert_eq!(finish(child), (Some(0), String::new(), String::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let (code, _, stderr) = finish(start(std::fs::File::create("/dev/full").unwrap(), "8 4"));
    assert_eq!(code, Some(1));
    assert!(stderr.starts_with("error: cannot write the output: No space"), "{stderr}");
}
