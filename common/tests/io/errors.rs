//! What `catch` returns, from either scanner.

use common::io::{catch, Error, Scanner};
use proconio::{read_value, source::once::OnceSource};
use std::fmt::Debug;
use std::io::{self, Read};

fn message<R: Read, T: Debug>(reader: R, read: impl FnOnce(&mut Scanner<R>) -> T) -> String {
    catch(&mut Scanner::new(reader), read).unwrap_err().to_string()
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
fn a_line_must_be_there_and_be_text_of_a_sane_length() {
    assert!(message(io::empty(), Scanner::whole_line).contains("expected another line"));
    assert!(message(&b"a \xff"[..], Scanner::whole_line).contains("UTF-8"));
    assert!(message(io::repeat(b' '), Scanner::whole_line).contains("16 MiB"));
}

#[test]
fn a_failure_of_another_source_names_the_missing_from() {
    for other in ["", "x"] {
        let read = |scanner: &mut Scanner<_>| {
            scanner.integer::<u8>() + read_value!(from OnceSource::from(other), u8)
        };
        assert!(message(&b"1 2"[..], read).contains("`from &mut *input`"));
    }
}

#[test]
fn a_failed_read_is_an_error() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let error = catch(&mut Scanner::new(b"12".chain(Broken)), Scanner::integer::<u8>).unwrap_err();
    assert!(matches!(&error, Error::Read(cause) if cause.to_string().contains("unplugged")));
}

#[test]
fn a_solution_can_reject_a_value() {
    let reject = |scanner: &mut Scanner<_>| {
        let n: u8 = scanner.integer();
        scanner.reject(format!("{n} is odd"))
    };
    assert_eq!(message::<_, ()>(&b"\n3\n4"[..], reject), "line 2: 3 is odd");
}

#[test]
#[should_panic(expected = "a bug")]
fn other_panics_stay_panics() {
    let _ = catch(&mut Scanner::new(io::empty()), |_| panic!("a bug"));
}
