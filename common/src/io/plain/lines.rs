//! Whole lines, and line numbers.

use super::Scanner;
use crate::io::MAX_TOKEN;
use std::{fmt::Display, io::Read, iter};

impl<R: Read> Scanner<R> {
    /// The line of the last token that was read, from 1. Only LF ends a line.
    pub fn line(&self) -> u64 {
        let breaks = self.text[..self.at].iter().filter(|&&byte| byte == b'\n').count();
        (self.breaks + breaks).max(1) as u64
    }

    /// Stops with `message`: for input that parses but breaks the statement's rules.
    pub fn reject(&self, message: impl Display) -> ! {
        panic!("bad input: {message}")
    }

    /// The next line with all its spaces, and without its end. After a token, it is the rest of
    /// that token's line from the next word on, or the following line if there is no such word.
    pub fn whole_line(&mut self) -> String {
        self.next_line().expect("bad input: expected another line, found the end of the input")
    }

    /// Every remaining line, as [`whole_line`](Self::whole_line) gives them.
    pub fn whole_lines(&mut self) -> impl Iterator<Item = String> + '_ {
        iter::from_fn(|| self.next_line())
    }

    /// A line's end stays unread, as it does after a token, so that nothing is waited for.
    fn next_line(&mut self) -> Option<String> {
        let rest = self.rest_of_line();
        if !rest.trim_start().is_empty() {
            return Some(rest.trim_start().into());
        }
        self.at += usize::from(self.peek(0)? == b'\r');
        self.at += usize::from(self.peek(0)? == b'\n');
        let line = self.rest_of_line();
        (!line.is_empty() || self.at < self.text.len()).then_some(line)
    }

    fn rest_of_line(&mut self) -> String {
        let mut line = vec![];
        while let Some(byte) = self.peek(0).filter(|byte| !b"\r\n".contains(byte)) {
            assert!(line.len() < MAX_TOKEN, "bad input: expected a line of at most 16 MiB");
            line.push(byte);
            self.at += 1;
        }
        let line = std::str::from_utf8(&line).expect("bad input: not UTF-8");
        line.trim_start_matches('\u{feff}').trim_end_matches('\x1a').into()
    }
}
