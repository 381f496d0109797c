//! Reads the input token by token, and stops at a bad one.

use super::{Output, Print, Prompted};
use proconio::source::Source;
use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::str::FromStr;

/// Runs `solve` on standard input and output.
///
/// Bad input and a failed read or write are panics, after which the answers so far are written.
pub fn run(solve: impl FnOnce(&mut Scanner<Prompted>, &Output)) {
    let out = Output { buffer: RefCell::default() };
    solve(&mut Scanner::new(Prompted { out: &out }), &out);
}

/// Splits any reader into tokens. Bad or missing input is a panic that names the token.
pub struct Scanner<R> {
    reader: BufReader<R>,
    /// Whole lines.
    text: String,
    /// Where the last token or line that was read ends.
    at: usize,
    /// Where the last token of `text` ends.
    end: usize,
}

impl<R: Read> Scanner<R> {
    /// A scanner at the start of `reader`.
    pub fn new(reader: R) -> Self {
        // Start as if a line had just ended.
        Self { reader: BufReader::with_capacity(1 << 16, reader), text: "\n".into(), at: 0, end: 0 }
    }

    /// What `str::parse` makes of the next token.
    pub fn parse<T: FromStr>(&mut self) -> T {
        let token = self.token();
        token.parse().unwrap_or_else(|_| panic!("bad input: found {token:?}"))
    }

    /// The next integer.
    pub fn integer<T: FromStr>(&mut self) -> T {
        let token = self.token();
        token.parse().unwrap_or_else(|_| panic!("bad input: expected an integer, found {token:?}"))
    }

    /// The next `count` integers. Those that the iterator has not given are read when it is dropped.
    pub fn integers<T: FromStr>(&mut self, count: usize) -> impl Iterator<Item = T> + '_ {
        let mut owed = Owed { values: (0..count).map(|_| self.integer()) };
        std::iter::from_fn(move || owed.values.next())
    }

    /// Every remaining record of `N` integers. Input that ends inside a record is bad.
    pub fn rows<T: FromStr, const N: usize>(&mut self) -> impl Iterator<Item = [T; N]> + '_ {
        assert!(N > 0, "a row has at least one integer");
        std::iter::from_fn(|| (!self.is_over()).then(|| std::array::from_fn(|_| self.integer())))
    }

    /// Every remaining integer, one by one. Input that ends inside a group of `size` is bad.
    pub fn in_groups_of<T: FromStr>(&mut self, size: u64) -> impl Iterator<Item = T> + '_ {
        (0..).map_while(move |count| (!self.is_over() || count % size > 0).then(|| self.integer()))
    }

    /// The next line with all its spaces, and without its end. After a token, it is the rest of
    /// that token's line from the next word on, or the following line if there is no such word.
    pub fn whole_line(&mut self) -> String {
        self.next_line().expect("bad input: expected another line")
    }

    /// Every remaining line, as [`whole_line`](Self::whole_line) gives them.
    pub fn whole_lines(&mut self) -> impl Iterator<Item = String> + '_ {
        std::iter::from_fn(|| self.next_line())
    }

    /// Stops with `message`: for input that parses but breaks the statement's rules.
    pub fn reject(&self, message: impl std::fmt::Display) -> ! {
        panic!("bad input: {message}")
    }

    fn next_line(&mut self) -> Option<String> {
        let rest = self.rest_of_line().trim_start();
        if !rest.is_empty() {
            return Some(rest.into());
        }
        // Nothing more is on this line, so pass its end and take the next.
        let line_end = if self.text[self.at..].starts_with("\r\n") { 2 } else { 1 };
        if self.at + line_end == self.text.len() {
            self.refill().expect("cannot read");
        }
        self.at = self.text.len().min(self.at + line_end);
        let line = self.rest_of_line().to_string();
        (!line.is_empty() || self.at < self.text.len()).then_some(line)
    }

    fn rest_of_line(&mut self) -> &str {
        let rest = &self.text[self.at..];
        let len = rest.find(['\r', '\n']).unwrap_or(rest.len());
        self.at += len;
        rest[..len].trim_end_matches('\x1a')
    }

    fn token(&mut self) -> &str {
        assert!(!self.is_over(), "bad input: found the end of the input");
        let is_blank = |at: &usize| matches!(self.text.as_bytes()[*at], b'\t'..=b' ');
        let start = (self.at..).find(|at| !is_blank(at)).unwrap();
        self.at = (start + 1..self.text.len()).find(is_blank).unwrap_or(self.text.len());
        &self.text[start..self.at]
    }

    /// Whether only blanks are left. They stay unread, for the sake of `whole_line`.
    fn is_over(&mut self) -> bool {
        while self.at >= self.end && self.refill().expect("cannot read") {}
        self.at >= self.end
    }

    /// Returns whether there was more to read. Being cold lets `is_over` be inlined.
    #[cold]
    fn refill(&mut self) -> io::Result<bool> {
        self.text.drain(..self.at);
        // Take all the lines that have arrived, or wait for one, so that no token is split.
        let ready = self.reader.fill_buf()?.iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
        (&mut self.reader).take(ready as u64).read_to_string(&mut self.text)?;
        let has_more = self.reader.read_line(&mut self.text)? > 0;
        // A file from Windows may start with a byte order mark, and end with Ctrl-Z.
        self.text = self.text.replace('\u{feff}', "");
        self.at = 0;
        self.end = self.text.trim_end_matches(|c| c <= ' ').len(); // of the last token
        Ok(has_more)
    }
}

/// The values that `integers` has still to read.
struct Owed<I: Iterator> {
    values: I,
}

impl<I: Iterator> Drop for Owed<I> {
    fn drop(&mut self) {
        // Pass the numbers that `any` or `break` has left, or the next read would get them.
        while !std::thread::panicking() && self.values.next().is_some() {}
    }
}

impl<R: Read> Source<BufReader<R>> for Scanner<R> {
    fn next_token(&mut self) -> Option<&str> {
        (!self.is_over()).then(|| self.token())
    }

    fn is_empty(&mut self) -> bool {
        self.is_over()
    }
}

impl Output {
    /// Writes everything printed so far.
    pub fn flush(&self) {
        io::stdout()
            .write_all(self.buffer.borrow_mut().drain(..).as_slice())
            .expect("cannot write");
        io::stdout().flush().expect("cannot write");
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        self.flush();
    }
}

displayed!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
