//! A plain parser that both scanners must agree with. The fuzz target uses this file too.

use common::io::{catch, Error, Integer, Scanner};
use proconio::source::Source;
use std::io::{self, Read};
use std::{ops::Range, str};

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

/// Only the fast scanner has Unicode's spaces, a lone CR as a line's end and the refusal of NULs.
const FAST: bool = cfg!(feature = "diagnostics");

/// A token's line, and its place.
type Token = (u64, Range<usize>);

/// Every token, found on the whole input at once.
fn tokens(text: &[u8]) -> Vec<Token> {
    let (mut tokens, mut start, mut at, mut line) = (Vec::new(), 0, 0, 1);
    while let bytes @ [byte, ..] = &text[at..] {
        let char = (1..=bytes.len().min(3)).find_map(|len| str::from_utf8(&bytes[..len]).ok());
        let ends_here = |next: &u8| b"\x1a \t\n\x0b\x0c\r".contains(next);
        let space = char.filter(|char| match *char {
            "\u{feff}" => start == at,
            "\x1a" if !FAST => start == at,
            _ if !FAST => " \t\n\x0c\r".contains(char),
            "\x1a" => bytes.get(1).map_or(true, ends_here),
            _ => char.trim().is_empty(),
        });
        if let Some(space) = space {
            tokens.push((line, start..at));
            start = at + space.len();
        }
        let lone_cr = *byte == b'\r' && bytes.get(1) != Some(&b'\n');
        line += u64::from(*byte == b'\n' || lone_cr && FAST);
        at += space.map_or(1, str::len);
    }
    tokens.push((line, start..at));
    tokens.retain(|(_, place)| !place.is_empty());
    tokens
}

/// The plain scanner passes a Ctrl-Z with the token before it, and drops it.
fn as_word(bytes: &[u8]) -> Option<&str> {
    as_text(bytes).map(|word| if FAST { word } else { word.trim_end_matches('\x1a') })
}

fn as_text(bytes: &[u8]) -> Option<&str> {
    str::from_utf8(bytes).ok().filter(|text| !(FAST && text.contains('\0')))
}

/// What a reader got, and the line on which it stopped with an error, if it did.
type Outcome = (Vec<String>, Option<u64>);

type Reader<'a> = &'a dyn Fn(&mut Scanner<Chunked>, &mut Vec<String>);

/// Asserts that every way of reading `bytes`, on both paths, gives what `str::parse` gives.
pub fn assert_agreement(bytes: &[u8], sizes: &[usize]) {
    let places = tokens(bytes);
    assert_mixed_reads(bytes, sizes, &places);
    let tokens = Vec::from_iter(places.into_iter().map(|(line, place)| (line, &bytes[place])));
    let check = |parse: &dyn Fn(&str) -> Option<String>, read: Reader| {
        let parsed = tokens.iter().map_while(|(_, token)| parse(as_word(token)?));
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
    check(&|token| Some(token.into()), &|scanner, got| {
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
        scanner.in_groups_of(size).for_each(|value: u64| got.push(value.to_string()));
    });
    check(&reparse::<i64>, &|scanner, got| {
        scanner.integers(tokens.len()).for_each(|value: i64| got.push(value.to_string()));
    });
    check(&reparse::<i32>, &|scanner, got| match size {
        1 => got.extend(scanner.rows().map(|[value]: [i32; 1]| value.to_string())),
        // Half a row is never given.
        _ if tokens.iter().any(|(_, token)| token.len() > 9) => stream::<i32>(scanner, got),
        _ => got.extend(scanner.rows::<i32, 2>().flatten().map(|value| value.to_string())),
    });
    // Rows that are left early, and single integers, in turn.
    check(&reparse::<i64>, &|scanner, got| {
        while !scanner.is_empty() {
            got.push(scanner.integer::<i64>().to_string());
            scanner.rows().take(5).for_each(|[value]: [i64; 1]| got.push(value.to_string()));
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
    let mut scanner = open(bytes, sizes, portable);
    let mut got = Vec::new();
    let fault = catch(&mut scanner, |scanner| read(scanner, &mut got)).err();
    let line = fault.map(|error| match error {
        Error::Input { line, .. } => line,
        other => panic!("{other}"),
    });
    (got, line)
}

fn open<'a>(bytes: &'a [u8], sizes: &'a [usize], portable: bool) -> Scanner<Chunked<'a>> {
    let mut scanner = Scanner::new(Chunked { bytes, sizes: sizes.iter().cycle() });
    if portable {
        scanner.use_portable_path();
    }
    scanner
}

/// Words, integers, whole lines and looks ahead in an order that the bytes choose. Unlike above, a
/// token that is no integer is read as a word, so that the integers after it are reached.
fn assert_mixed_reads(bytes: &[u8], sizes: &[usize], tokens: &[Token]) {
    for (portable, with_lines) in [(false, false), (false, true), (true, true)] {
        let (mut scanner, mut at) = (open(bytes, sizes, portable), None);
        for (step, byte) in bytes.iter().enumerate() {
            let choice = (step * 7 + usize::from(*byte)) % 11;
            let next = tokens.get(tokens.partition_point(|token| Some(token.1.end) <= at));
            if choice < 2 {
                assert_eq!(scanner.is_empty(), next.is_none());
            }
            if with_lines && choice % 4 == 1 {
                let got = catch(&mut scanner, |scanner| scanner.whole_lines().next()).ok();
                assert_eq!(got, whole_line(bytes, &mut at), "chunks {sizes:?}");
                if got.flatten().is_none() {
                    break;
                }
                continue;
            }
            let Some((line, place)) = next else { break };
            let Some(word) = as_word(&bytes[place.clone()]) else { break };
            match word.parse::<i64>() {
                Ok(value) if choice > 2 => assert_eq!(scanner.integer::<i64>(), value),
                _ => assert_eq!(scanner.next_token(), Some(word)),
            }
            // Each call counts through the rest of a chunk.
            if step < 300 {
                assert_eq!(scanner.line(), *line);
            }
            at = Some(place.end);
        }
    }
}

/// The next line after `at`, which is `None` at the start; or `None` if that line is not text.
fn whole_line(bytes: &[u8], at: &mut Option<usize>) -> Option<Option<String>> {
    let line = |from: usize| {
        let line = bytes[from..].split(|byte| b"\r\n".contains(byte)).next()?;
        let text = as_text(line)?.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
        Some((text, from + line.len()))
    };
    let mut from = 0;
    if let Some(start) = *at {
        let (rest, end) = line(start)?;
        if !rest.trim().is_empty() {
            *at = Some(end);
            return Some(Some(rest.trim_start().into()));
        }
        from = bytes.len().min(end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 });
    }
    let (text, end) = line(from)?;
    *at = Some(end);
    Some((!text.is_empty() || end < bytes.len()).then(|| text.into()))
}
