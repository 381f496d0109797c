//! A set of Grundy values that gives its mex.

/// Values below 64, which most games keep to, are bits and allocate nothing. Larger ones get a byte
/// each, which is set without being read first.
#[derive(Default)]
pub(super) struct Seen {
    small: u64,
    large: Vec<bool>,
}

impl Seen {
    #[inline]
    pub fn insert(&mut self, value: u32) {
        if value < 64 {
            return self.small |= 1 << value;
        }
        let place = value as usize - 64;
        if place >= self.large.len() {
            // By value, so that the set's fields can stay in registers.
            self.large = Self::grown(std::mem::take(&mut self.large), place);
        }
        self.large[place] = true;
    }

    pub fn clear(&mut self) {
        self.small = 0;
        self.large.clear();
    }

    #[cold]
    fn grown(mut large: Vec<bool>, place: usize) -> Vec<bool> {
        large.resize(2 * place + 256, false);
        large
    }

    /// The least value that is not in the set.
    pub fn mex(&self) -> u32 {
        if self.small != u64::MAX {
            return self.small.trailing_ones();
        }
        let full = 16 * self.large.chunks_exact(16).take_while(|&run| run == [true; 16]).count();
        (64 + full + self.large[full..].iter().take_while(|&&seen| seen).count()) as u32
    }
}
