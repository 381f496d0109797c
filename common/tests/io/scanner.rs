use crate::reference::assert_agreement;
use common::io::{Scanner, MAX_TOKEN};
use fastrand::Rng;
use proconio::marker::{Bytes, Chars, Isize1, Usize1};
use proconio::source::Source;
use std::io::{self, Read};

const SPACES: [&str; 9] = [" ", "\n", "\r\n", "\r", "\t", "  \n\n", "\x0c", "\u{a0}", "\u{3000}"];

fn digits(rng: &mut Rng, most: usize) -> String {
    (0..rng.usize(1..=most)).map(|_| rng.digit(10)).collect()
}

fn join(
    rng: &mut Rng,
    count: usize,
    spaces: &[&str],
    token: impl Fn(&mut Rng) -> String,
) -> String {
    (0..count).map(|_| token(rng) + spaces[rng.usize(..spaces.len())]).collect()
}

#[test]
fn agrees_at_every_chunk_boundary() {
    let texts = [
        "\u{feff}12 345\r\n+5\t007\r\r\n18446744073709551615\u{a0}0\u{3000}9 \n\x1a",
        "1 22 333 4444 55555 666666 7777777 88888888 999999999 123456789012345 1234567890123456 7",
        "-9223372036854775808\r-1 -0 9223372036854775807\r\n\r\n-9223372036854775809",
        "1\r\n2\r\n\r\n18446744073709551616 3\x1a",
        "000000000000000000000000000000000000000000042 4\x1a2 \u{feff}1 1\u{feff} 洛谷",
    ];
    for text in texts {
        for cut in 1..=text.len() {
            assert_agreement(text.as_bytes(), &[cut, usize::MAX]);
            assert_agreement(text.as_bytes(), &[cut]);
        }
    }
}

#[test]
fn agrees_on_numbers_of_every_length() {
    let mut rng = Rng::with_seed(1);
    for most in 1..=40 {
        for (signs, spaces) in [(&[""][..], &SPACES[..7]), (&["", "-", "+"], &SPACES)] {
            let text = join(&mut rng, 150, spaces, |rng| {
                signs[rng.usize(..signs.len())].to_string() + &digits(rng, most)
            });
            assert_agreement(text.as_bytes(), &[usize::MAX]);
            assert_agreement(text.as_bytes(), &[rng.usize(1..200), rng.usize(1..200)]);
        }
    }
}

#[test]
fn agrees_on_all_of_u64_and_just_past_it() {
    let mut rng = Rng::with_seed(4);
    let text = join(&mut rng, 2000, &SPACES[..7], |rng| {
        format!("{:01$}", rng.u64(..) >> rng.u32(..16), rng.usize(..24))
    });
    for last in [
        "18446744073709551615",
        "18446744073709551616",
        "18450000000000000000",
        "100000000000000000000001",
    ] {
        assert_agreement(format!("{text}{last} ").as_bytes(), &[usize::MAX]);
    }
    assert_agreement(text.as_bytes(), &[97]);
}

#[test]
fn agrees_whatever_byte_lands_in_a_number() {
    for byte in 0..=255 {
        for at in [0, 3, 11, 12, 63, 64] {
            let mut text = "12345678901 ".repeat(7).into_bytes();
            text[at] = byte;
            assert_agreement(&text, &[usize::MAX]);
        }
    }
}

#[test]
fn agrees_across_full_chunks() {
    let mut rng = Rng::with_seed(2);
    for most in [1, 4, 15] {
        let text =
            join(&mut rng, 140_000 / (most + 1), &SPACES[..4], |rng| digits(rng, most)) + "x";
        assert_agreement(text.as_bytes(), &[usize::MAX]);
    }
    assert_agreement("1 ".repeat(70_000).as_bytes(), &[usize::MAX]);
}

#[test]
fn agrees_on_a_flood_of_leading_zeros() {
    for (sign, digits) in [("", "5"), ("-", "5"), ("+", ""), ("", "x"), ("", "-5")] {
        let text = format!("1\n{sign}{}{digits} 2", "0".repeat(150_000));
        assert_agreement(text.as_bytes(), &[50_000]);
    }
}

#[test]
fn reads_all_of_proconios_types() {
    let mut scanner = Scanner::new("2 1 0 a 洛谷 xy é 1.5 2 7 8 3 true".as_bytes());
    proconio::input! {
        from &mut scanner,
        (n, i, j): (usize, Usize1, Isize1), words: [String; n], b: Bytes, c: Chars, x: f64,
        list: [u8], last: (char, bool),
    }
    assert_eq!((i, j, words, x), (0, -1, vec!["a".into(), "洛谷".into()], 1.5));
    assert_eq!((b, c, list, last), (b"xy".to_vec(), vec!['é'], vec![7, 8], ('3', true)));
    assert!(scanner.is_empty());
}

#[test]
fn reads_the_longest_token() {
    let long = io::repeat(b'a').take(MAX_TOKEN as u64);
    let mut scanner = Scanner::new(b"1 ".chain(long).chain(&b" 2"[..]));
    assert_eq!(scanner.integer::<u8>(), 1);
    assert_eq!(scanner.next_token().map(str::len), Some(MAX_TOKEN));
    assert_eq!(scanner.integer::<u8>(), 2);
}

#[test]
fn reads_no_further_than_it_must_and_retries_an_interrupted_read() {
    struct Terminal(Vec<io::Result<&'static [u8]>>);
    impl Read for Terminal {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.pop().expect("this read would block")?.read(buffer)
        }
    }
    let typed = vec![Ok(&b"4\n"[..]), Err(io::ErrorKind::Interrupted.into()), Ok(b"8 ")];
    assert!(Scanner::new(Terminal(typed)).integers::<u64>(2).eq([8, 4]));

    let mut ended = Scanner::new(Terminal(vec![Ok(b"")]));
    assert!(ended.is_empty() && ended.is_empty());
}
