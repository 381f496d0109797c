//! Finds the ends of a chunk's tokens, 64 bytes at a time.
//!
//! Each class of byte becomes a 64-bit mask, a bit a byte. A token ends where a space follows a
//! byte that is none, which is one shift and one `and` for the whole block.

use super::integer::{word_before, EACH};

/// The bytes that are classified at once.
pub(super) const BLOCK: usize = 64;

pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Which bytes of a block are of each class; bit i stands for byte i.
pub(super) struct Classes {
    pub space: u64,
    pub digit: u64,
    pub lf: u64,
    pub cr: u64,
}

/// What is known about the tokens of one chunk.
#[derive(Default)]
pub(super) struct Batch {
    /// The number of tokens.
    pub len: usize,
    /// Where each token ends in the text; entries from `len` on are scratch.
    pub ends: Vec<u32>,
    /// `len` if `values` holds every token's value, else 0.
    pub decoded: usize,
    pub values: Vec<u64>,
    /// The number of line breaks: CR, LF or CRLF.
    pub breaks: u64,
    /// Whether the chunk holds only digits and spaces.
    pub plain: bool,
    /// Whether to leave vector instructions alone.
    pub portable: bool,
}

impl Batch {
    /// Indexes `text[from..]`, which is whole blocks, with at least 24 bytes before them.
    pub fn scan(&mut self, text: &[u8], from: usize) {
        let room = (text.len() - from) / 2 + BLOCK;
        if self.ends.len() < room {
            // Fresh zeroed memory costs nothing until it is touched.
            (self.ends, self.values) = (vec![0; room * 2], vec![0; room * 2]);
        }
        assert!(from >= 24 && u32::try_from(text.len()).is_ok());
        self.decoded = 0;
        #[cfg(target_arch = "x86_64")]
        if !self.portable && super::avx2::scan(self, text, from) {
            return;
        }

        self.find_ends(text, from, |block| Classes {
            space: mask(block, b' ', b' ') | mask(block, b'\t', b'\r'),
            digit: mask(block, b'0', b'9'),
            lf: mask(block, b'\n', b'\n'),
            cr: mask(block, b'\r', b'\r'),
        });
    }

    #[inline(always)]
    pub fn find_ends(&mut self, text: &[u8], from: usize, classify: impl Fn(&[u8]) -> Classes) {
        let (mut len, mut breaks, mut plain) = (0, 0, !0);
        let mut after_space = u64::from(is_space(text[from - 1]));
        let mut after_cr = u64::from(text[from - 1] == b'\r');
        let (ends, mut at) = (&mut self.ends[..], from as u32);
        for block in text[from..].chunks_exact(BLOCK) {
            let class = classify(block);
            plain &= class.space | class.digit;
            breaks += u64::from((class.cr | class.lf & !(class.cr << 1 | after_cr)).count_ones());
            let mut edges = class.space & !(class.space << 1 | after_space);
            (after_space, after_cr) = (class.space >> 63, class.cr >> 63);
            // Writing a few ends too many is cheaper than a branch for each.
            let slots = &mut ends[len..len + BLOCK / 2];
            len += edges.count_ones() as usize;
            for group in slots.chunks_exact_mut(4) {
                for slot in group {
                    *slot = at + edges.trailing_zeros();
                    edges &= edges.wrapping_sub(1);
                }
                if edges == 0 {
                    break;
                }
            }
            at += BLOCK as u32;
        }
        (self.len, self.breaks, self.plain) = (len, breaks, plain == !0);
    }
}

/// The bytes of `block` from `low` to `high`, both ASCII, found a word at a time.
#[inline(always)]
fn mask(block: &[u8], low: u8, high: u8) -> u64 {
    let mut mask = 0;
    for at in 0..8 {
        let word = word_before(&block[..BLOCK], 8 * at + 8);
        // Adding 128 − n sets the top bit of each byte that is at least n.
        let from = |n: u8| (word & (0x7F * EACH)) + u64::from(0x80 - n) * EACH;
        let flags = from(low) & !from(high + 1) & !word & (0x80 * EACH);
        // One multiplication gathers the eight flags in the top byte.
        mask |= flags.wrapping_mul(0x0002_0408_1020_4081) >> 56 << (8 * at);
    }
    mask
}
