//! `read!`, held to proconio's `input!` on proconio's own reader.

use crate::attempt::attempt;
use common::io::Scanner;
use common::read;
use proconio::marker::{self, Bytes, Chars, Isize1, Usize1};
use proconio::source::{once::OnceSource, Readable, RuntimeReadable, Source};
use std::io::BufRead;

/// Reads the same declarations both ways, and compares the value of the expression.
macro_rules! assert_same {
    ($text:expr, $value:expr, $($declarations:tt)*) => {{
        let mut scanner = Scanner::new($text.as_bytes());
        read!(scanner, $($declarations)*);
        let ours = $value;
        proconio::input! { from OnceSource::from($text), $($declarations)* }
        assert_eq!(ours, $value);
        assert!(scanner.is_empty());
    }};
}

enum Doubled {}

impl Readable for Doubled {
    type Output = i32;
    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> i32 {
        2 * i32::read(source)
    }
}

struct Plus(i32);

impl RuntimeReadable for Plus {
    type Output = i32;
    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> i32 {
        self.0 + i32::read(source)
    }
}

#[test]
fn reads_single_values() {
    type Weight = i64;
    assert_same!("-3 +4 1 0", (a, b, c, d), a: Weight, b: u128, c: Usize1, d: Isize1,);
    assert_same!("x true 1.5 洛谷", (a, b, c, d), a: char, b: bool, c: f64, d: String);
    assert_same!("ab é 7 2", (a, b, c, d), a: Bytes, b: Chars, c: marker::Usize1, d: Doubled);
    assert_same!("1 2 3", (a, b), a: with Plus(5), _: u8, b: with Plus(a));
}

#[test]
fn reads_arrays_and_tuples() {
    assert_same!("2 1 2 3 4 5 6", a, n: u8, a: [[i32; n + 1]; n]);
    assert_same!("2 1 7 0 2 4 5", (a, b), a: [[u8]], b: [marker::Usize1]);
    assert_same!("1 a 2 b", a, a: [(marker::Usize1, char); 2]);
    assert_same!("1 2 3 4 5", (a, b, c), (a, (b, c)): (u8, ([std::primitive::i8; 3], Doubled,)));
    assert_same!("3 1 2 0", { a.sort(); n += 1; (a, n) }, mut a: [u8; 3], mut n: u8);
}

#[test]
fn reads_each_type_that_has_a_rule_of_its_own() {
    assert_same!("1 2 3 4 5 6", a, a: (u8, u16, u32, u64, u128, usize));
    assert_same!("-1 -2 -3 -4 -5 -6", a, a: (i8, i16, i32, i64, i128, isize));
    assert_same!("0.1 1e3 false é 洛 1 ab cd", a, a: (f32, f64, bool, char, String, Usize1, Bytes, Chars));
    assert_same!("7 8", (a, b), a: (u8,), b: (u8),);
}

#[test]
fn a_bad_word_is_named() {
    let fault = |text: &str| {
        let read = |input: &mut Scanner<_>| read!(input, (char, f64, String));
        attempt(&mut Scanner::new(text.as_bytes()), read).unwrap_err()
    };
    for (text, kind, word) in [("ab 1 c", "char, ", "ab"), ("a 1,5 c", "f64, ", "1,5")] {
        let kind = if cfg!(feature = "fast") { kind } else { "" };
        assert!(fault(text).ends_with(&format!("{kind}found {word:?}")));
    }
    assert!(fault("a 1\n").ends_with("found the end of the input"));
}

#[test]
fn takes_a_scanner_or_a_reference_and_gives_a_value() {
    fn pair(input: &mut Scanner<&[u8]>) -> (u8, Vec<u8>) {
        read!(input, n: u8);
        (read!(input, u8), read!(input, [u8; n]))
    }
    let mut scanner = Scanner::new("2 9 1 2 5 6 7".as_bytes());
    assert_eq!(pair(&mut scanner), (9, vec![1, 2]));
    assert_eq!(read!(&mut scanner, (u8, marker::Usize1)), (5, 5));
    assert_eq!(read!(scanner, with Plus(1)), 8);
}

#[test]
fn a_count_too_large_for_memory_is_bad_input() {
    let mut scanner = Scanner::new("1000000000000000000 1 2".as_bytes());
    let error = attempt(&mut scanner, |input| read!(input, [u64])).unwrap_err();
    assert!(error.ends_with("found the end of the input"), "{error}");
}

#[test]
fn an_index_of_zero_is_bad_input() {
    let error = attempt(&mut Scanner::new("\n0".as_bytes()), |input| read!(input, Usize1));
    let message = error.unwrap_err();
    assert!(message.contains(": expected an index that counts from 1"), "{message}");
    assert_eq!(message.starts_with("line 2"), cfg!(feature = "fast"));
}
