//! Compares a program's output with the answer. `check`, `stress`, `bundle` and `cargo test` all
//! come here.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    /// Luogu's rule: spaces and CR at line ends, and final newlines, do not count
    Lines,
    /// Every byte counts
    Exact,
    /// DMOJ's rule: the words of each line count, and empty lines do not
    Words,
    /// Only the words count
    Tokens,
    /// As `tokens`, with a tolerance for decimals; integers stay exact
    Float,
}

impl Mode {
    /// Each mode with its name in `problem.toml` and on the command line.
    pub const NAMES: [(&'static str, Self); 5] = [
        ("lines", Self::Lines),
        ("exact", Self::Exact),
        ("words", Self::Words),
        ("tokens", Self::Tokens),
        ("float", Self::Float),
    ];

    pub fn named(name: &str) -> anyhow::Result<Self> {
        let known = Self::NAMES.map(|(name, _)| name).join(", ");
        let found = Self::NAMES.into_iter().find_map(|(own, mode)| (own == name).then_some(mode));
        found
            .ok_or_else(|| anyhow::anyhow!("unknown variant {name:?}; the comparisons are {known}"))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    pub mode: Mode,
    /// The errors that `float` allows; either one is enough.
    pub absolute: f64,
    pub relative: f64,
    /// For ASCII letters.
    pub ignore_case: bool,
    /// `lines` forgives any white space at the end of a line.
    pub trim_tabs: bool,
    /// `float` treats integers like any other number.
    pub inexact_integers: bool,
}

/// The first place where two texts differ. `None` is the end of that text.
#[derive(Debug, PartialEq)]
pub struct Difference<'a> {
    /// In the output, from 1.
    pub line: usize,
    pub expected: Option<&'a [u8]>,
    pub got: Option<&'a [u8]>,
}

/// A line or a token, and its line number.
type Piece<'a> = (usize, &'a [u8]);

impl Comparison {
    pub const LINES: Self = Self {
        mode: Mode::Lines,
        absolute: 0.0,
        relative: 0.0,
        ignore_case: false,
        trim_tabs: false,
        inexact_integers: false,
    };

    pub fn first_difference<'a>(
        &self,
        answer: &'a [u8],
        output: &'a [u8],
    ) -> Option<Difference<'a>> {
        if answer == output {
            return None;
        }
        let (mut answer, mut output) = (self.pieces(answer), self.pieces(output));
        let (expected, got) = loop {
            match (answer.next(), output.next()) {
                (Some(expected), Some(got)) if self.same(expected.1, got.1) => {}
                pair => break pair,
            }
        };
        let (line, _) = got.or(expected)?;
        Some(Difference {
            line,
            expected: expected.map(|piece| piece.1),
            got: got.map(|piece| piece.1),
        })
    }

    fn pieces<'a>(&self, text: &'a [u8]) -> Box<dyn Iterator<Item = Piece<'a>> + 'a> {
        let lines = |text: &'a [u8]| (1..).zip(text.split_inclusive(|&byte| byte == b'\n'));
        match self.mode {
            Mode::Exact => Box::new(lines(text)),
            Mode::Lines => {
                let blanks: &[u8] = if self.trim_tabs { b" \r\n\t\x0B\x0C" } else { b" \r\n" };
                Box::new(lines(trim_end(text, blanks)).map(|(n, line)| (n, trim_end(line, blanks))))
            }
            Mode::Words => {
                let filled = lines(text).filter(|(_, line)| words(line).next().is_some());
                Box::new(filled.map(|(n, line)| (n, trim_end(line, b"\r\n"))))
            }
            Mode::Tokens | Mode::Float => {
                Box::new(lines(text).flat_map(|(n, line)| words(line).map(move |word| (n, word))))
            }
        }
    }

    fn same(&self, expected: &[u8], got: &[u8]) -> bool {
        if self.mode == Mode::Words {
            let by_word = Self { mode: Mode::Tokens, ..*self };
            return by_word.first_difference(expected, got).is_none();
        }
        let equal = expected == got || self.ignore_case && expected.eq_ignore_ascii_case(got);
        if equal || self.mode != Mode::Float {
            return equal;
        }
        let (Some(want), Some(have)) = (finite(expected), finite(got)) else {
            return false;
        };
        // An integer answer may be met by `2.000`, but never gets a margin that grows with it.
        let margin = match (is_integer(expected) && !self.inexact_integers, is_integer(got)) {
            (true, true) => return false,
            (true, false) => self.absolute,
            (false, _) => self.absolute.max(self.relative * want.abs()),
        };
        // The last factor absorbs the rounding of a difference that is exactly the tolerance.
        (want - have).abs() <= margin * (1.0 + 1e-9)
    }
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

fn trim_end<'a>(text: &'a [u8], blanks: &[u8]) -> &'a [u8] {
    let last = text.iter().rposition(|byte| !blanks.contains(byte));
    &text[..last.map_or(0, |at| at + 1)]
}

fn finite(token: &[u8]) -> Option<f64> {
    let value: f64 = std::str::from_utf8(token).ok()?.parse().ok()?;
    value.is_finite().then_some(value)
}

fn is_integer(token: &[u8]) -> bool {
    token.iter().all(|byte| byte.is_ascii_digit() || b"+-".contains(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line_of_difference(mode: Mode, answer: &str, output: &str) -> Option<usize> {
        let comparison = Comparison { mode, absolute: 1e-6, relative: 1e-6, ..Comparison::LINES };
        comparison.first_difference(answer.as_bytes(), output.as_bytes()).map(|found| found.line)
    }

    #[test]
    fn lines_forgives_only_what_luogu_forgives() {
        for output in ["a b\nc", "a b  \r\nc \r\n\n \n"] {
            assert_eq!(line_of_difference(Mode::Lines, "a b\nc\n", output), None);
        }
        for (output, line) in [
            ("a b\t\nc", 1),
            (" a b\nc", 1),
            ("a b c", 1),
            ("a b\nC", 2),
            ("a b", 2),
            ("a b\n\nc", 2),
            ("a b\nc\nd", 3),
        ] {
            assert_eq!(
                line_of_difference(Mode::Lines, "a b\nc\n", output),
                Some(line),
                "{output:?}"
            );
        }
    }

    #[test]
    fn exact_and_tokens() {
        assert_eq!(line_of_difference(Mode::Exact, "a\nb\n", "a\nb\n"), None);
        assert_eq!(line_of_difference(Mode::Exact, "a\nb\n", "a\nb"), Some(2));
        assert_eq!(line_of_difference(Mode::Tokens, "a b\n", "\ta\n\nb"), None);
        assert_eq!(line_of_difference(Mode::Tokens, "a 1.0\n", "a\n\n1.00"), Some(3));
    }

    #[test]
    fn words_count_within_their_lines() {
        for output in ["a  b\nc", " a\tb\t\r\n\n c\n\n"] {
            assert_eq!(line_of_difference(Mode::Words, "a b\nc\n", output), None);
        }
        for (output, line) in [("a b c", 1), ("a\nb\nc", 1), ("a b\n\nC", 3), ("a b", 2)] {
            assert_eq!(line_of_difference(Mode::Words, "a b\nc\n", output), Some(line));
        }
    }

    #[test]
    fn float_keeps_integers_exact() {
        let accepts = |answer, output| line_of_difference(Mode::Float, answer, output).is_none();
        assert!(
            accepts("0.5 x", "0.5000009 x")
                && accepts("1000.0", "1000.0009")
                && accepts("2", "2.000")
        );
        assert!(accepts("0.333333", "0.333334") && accepts("0.0", "-0.0") && accepts("1e-9", "0"));
        assert!(!accepts("0.5", "0.500002") && !accepts("0.5", "nan") && !accepts("1e400", "inf"));
        assert!(!accepts("1000000008", "1000000007") && !accepts("1000000008", "1000000007.0"));
        assert!(!accepts("9007199254740993", "9007199254740992"));
    }
}
