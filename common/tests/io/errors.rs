//! What stops a read, on either scanner.

use crate::attempt::attempt;
use common::io::Scanner;
use std::fmt::Debug;
use std::io::{self, Read};

fn message<R: Read, T: Debug>(reader: R, read: impl FnOnce(&mut Scanner<R>) -> T) -> String {
    attempt(&mut Scanner::new(reader), read).unwrap_err()
}

#[test]
fn half_a_record_is_an_error() {
    let text = &b"1 2 3"[..];
    for message in [
        message(text, |s| s.rows::<u8, 2>().count()),
        message(text, |s| s.in_groups_of::<u8>(2).count()),
    ] {
        assert!(message.ends_with("found the end of the input"), "{message}");
    }
}

#[test]
fn a_line_must_be_there_and_be_text() {
    assert!(message(io::empty(), Scanner::whole_line).contains("expected another line"));
    assert!(message(&b"a \xff"[..], Scanner::whole_line).contains("UTF-8"));
}

#[test]
fn a_failed_read_is_an_error() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    assert!(message(b"12".chain(Broken), Scanner::integer::<u8>).contains("unplugged"));
    assert!(message(Broken, Scanner::integer::<u8>).starts_with("cannot read"));
}

#[test]
fn a_solution_can_reject_a_value() {
    let reject = |scanner: &mut Scanner<_>| {
        let n: u8 = scanner.integer();
        scanner.reject(format!("{n} is odd"))
    };
    let place = if cfg!(feature = "fast") { "line 2" } else { "bad input" };
    assert_eq!(message::<_, ()>(&b"\n3\n4"[..], reject), format!("{place}: 3 is odd"));
}

#[test]
fn utf16_is_never_read_as_numbers() {
    for text in ["\u{feff}21 1\r\n", "21 1\r\n", "\r\n21 1", "2"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
            assert!(attempt(&mut Scanner::new(&bytes[..]), Scanner::integer::<u8>).is_err());
        }
    }
}

#[test]
fn integers_that_nobody_looks_at_must_be_there_too() {
    let first = |scanner: &mut Scanner<_>| scanner.integers::<u8>(3).next();
    assert!(message(&b"1 2"[..], first).ends_with("found the end of the input"));
    assert!(message(&b"1 2 x"[..], first).ends_with("found \"x\""));
    // The first fault is the one that is told.
    assert!(message(&b"y 2 x"[..], first).ends_with("found \"y\""));
}
