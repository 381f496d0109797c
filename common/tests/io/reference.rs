//! A plain parser that the scanner must agree with. The fuzz target uses this file too.

use common::io::{catch, Error, Integer, Scanner};
use proconio::source::Source;
use std::io::{self, Read};

/// Gives its bytes in pieces of the listed sizes, round and round.
pub struct Chunked<'a> {
    bytes: &'a [u8],
    sizes: std::iter::Cycle<std::slice::Iter<'a, usize>>,
}

impl Read for Chunked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = buffer.len().min(*self.sizes.next().unwrap());
        self.bytes.read(&mut buffer[..size])
    }
}

/// Every token with its line, found on the whole input at once.
fn tokens(mut bytes: &[u8]) -> Vec<(u64, Vec<u8>)> {
    let (mut tokens, mut token, mut line) = (Vec::new(), Vec::new(), 1);
    while !bytes.is_empty() {
        let char = (1..=bytes.len().min(3)).find_map(|len| std::str::from_utf8(&bytes[..len]).ok());
        let ends_here = |next: &u8| b"\x1a \t\n\x0b\x0c\r".contains(next);
        let space = char.filter(|char| match *char {
            "\u{feff}" => token.is_empty(),
            "\x1a" => bytes.get(1).map_or(true, ends_here),
            _ => char.trim().is_empty(),
        });
        match space {
            None => token.push(bytes[0]),
            Some(_) => tokens.push((line, std::mem::take(&mut token))),
        }
        line += u64::from(bytes[0] == b'\n' || bytes[0] == b'\r' && bytes.get(1) != Some(&b'\n'));
        bytes = &bytes[space.map_or(1, str::len)..];
    }
    tokens.push((line, token));
    tokens.retain(|(_, token)| !token.is_empty());
    tokens
}

/// What a reader got, and the line on which it stopped with an error, if it did.
type Outcome = (Vec<String>, Option<u64>);

type Reader<'a> = &'a dyn Fn(&mut Scanner<Chunked>, &mut Vec<String>);

/// Asserts that every way of reading `bytes`, on both paths, gives what `str::parse` gives.
pub fn assert_agreement(bytes: &[u8], sizes: &[usize]) {
    let tokens = tokens(bytes);
    let check = |parse: &dyn Fn(&str) -> Option<String>, read: Reader| {
        let parsed = tokens.iter().map_while(|(_, token)| parse(std::str::from_utf8(token).ok()?));
        let values: Vec<String> = parsed.collect();
        let fault = tokens.get(values.len()).map(|token| token.0);
        let expected = (values, fault);
        for portable in [false, true] {
            let got = scan(bytes, sizes, portable, read);
            assert!(
                got == expected,
                "portable {portable}, chunks {sizes:?}\n{got:?}\n{expected:?}"
            );
        }
    };
    check(&|token| (!token.contains('\0')).then(|| token.into()), &|scanner, got| {
        while let Some(token) = scanner.next_token() {
            got.push(token.into());
        }
    });
    check(&reparse::<u64>, &|scanner, got| stream::<u64>(scanner, got));
    check(&reparse::<i64>, &|scanner, got| stream::<i64>(scanner, got));
    check(&reparse::<i128>, &|scanner, got| stream::<i128>(scanner, got));
    check(&reparse::<u16>, &|scanner, got| {
        scanner.integers(tokens.len()).for_each(|value: u16| got.push(value.to_string()));
    });
    let size = if tokens.len() % 2 == 0
        && tokens.iter().all(|(_, token)| token.len() < 20 && token.iter().all(u8::is_ascii_digit))
    {
        2
    } else {
        1
    };
    check(&reparse::<u64>, &|scanner, got| {
        while let Some(groups) = scanner.next_groups_of(size) {
            assert!(!groups.is_empty() && groups.len() % size == 0);
            got.extend(groups.iter().map(u64::to_string));
        }
    });
    // Slices and proconio's reads in turn.
    check(&reparse::<u64>, &|scanner, got| {
        while !scanner.is_empty() {
            got.push(proconio::read_value!(from &mut *scanner, u64).to_string());
            let count = (tokens.len() - got.len()).min(11);
            scanner.integers(count).for_each(|value: u64| got.push(value.to_string()));
        }
    });
}

fn reparse<T: Integer + ToString>(token: &str) -> Option<String> {
    token.parse::<T>().ok().map(|value| value.to_string())
}

fn stream<T: Integer + ToString>(scanner: &mut Scanner<Chunked>, got: &mut Vec<String>) {
    scanner.in_groups_of(1).for_each(|value: T| got.push(value.to_string()));
}

fn scan(bytes: &[u8], sizes: &[usize], portable: bool, read: Reader) -> Outcome {
    let sizes = sizes.iter().cycle();
    let mut scanner = Scanner::new(Chunked { bytes, sizes });
    if portable {
        scanner.use_portable_path();
    }
    let mut got = Vec::new();
    let fault = catch(&mut scanner, |scanner| read(scanner, &mut got)).err();
    let line = fault.map(|error| match error {
        Error::Input { line, .. } => line,
        other => panic!("{other}"),
    });
    (got, line)
}
