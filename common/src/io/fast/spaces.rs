//! Odd spaces become plain ones before the scanner sees them. A whole line gets them back.

use std::ops::Range;

/// Each blanked byte with its place in the text, in order.
#[derive(Default)]
pub struct Spaces(Vec<(usize, u8)>);

impl Spaces {
    /// Blanks Unicode's spaces, a BOM before a token and a Ctrl-Z after one. `new` follows the byte
    /// `last`, at `offset` in the text. Returns its length without an end that is still undecided.
    pub fn blank(&mut self, mut last: u8, new: &mut [u8], offset: usize, ended: bool) -> usize {
        for at in 0..new.len() {
            let width = match new[at..] {
                [0x0B, ..] | [0x1A, b' ' | b'\t'..=b'\r' | 0x1A, ..] => 1,
                [0xC2, 0x85 | 0xA0, ..] => 2,
                [0xE2, 0x80, 0x80..=0x8A | 0xA8 | 0xA9 | 0xAF, ..] | [0xE2, 0x81, 0x9F, ..] => 3,
                [0xE1, 0x9A, 0x80, ..] | [0xE3, 0x80, 0x80, ..] => 3,
                [0xEF, 0xBB, 0xBF, ..] if last.is_ascii_whitespace() => 3,
                [0x1A | 0xC2..=0xEF] | [0xE0..=0xEF, 0x80..=0xBF] if !ended => return at,
                [0x1A] => 1,
                _ => 0,
            };
            for (place, byte) in (offset + at..).zip(&mut new[at..at + width]) {
                self.0.push((place, std::mem::replace(byte, b' ')));
            }
            last = new[at];
        }
        new.len()
    }

    /// Notes that the text before `start` is about to go.
    pub fn retire(&mut self, start: usize) {
        self.0.retain(|&(place, _)| place >= start);
        self.0.iter_mut().for_each(|(place, _)| *place -= start);
    }

    /// Undoes the blanking in the end of `copy`, which came from that `range` of the text.
    pub fn restore(&self, copy: &mut [u8], range: Range<usize>) {
        let first = self.0.partition_point(|&(place, _)| place < range.start);
        for &(place, byte) in self.0[first..].iter().take_while(|(place, _)| *place < range.end) {
            copy[copy.len() + place - range.end] = byte;
        }
    }
}
