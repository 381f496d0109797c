//! The nim product, which gives the Grundy values of two-dimensional coin-turning games.
//!
//! **Definition.** a ⊗ b is the least number that is not (x ⊗ b) ⊕ (a ⊗ y) ⊕ (x ⊗ y) for any x < a
//! and y < b.
//!
//! **Theorem** (Conway). With xor for addition, the numbers below F = 2^(2^n) are a field. F times
//! a smaller number is the ordinary product, and F ⊗ F = F ⊕ F/2.
//!
//! **Method.** That splits a product in three of half the width (Karatsuba). Two such steps reach
//! 16 bits, where tables of logarithms do the rest. They take 256 KiB, and are built on first use.

use std::sync::OnceLock;

/// The number of non-zero 16-bit nimbers.
const ORDER: usize = 65_535;

/// The least 16-bit nimber whose powers are all of them.
const GENERATOR: u64 = 258;

struct Tables {
    log: Box<[u16; 1 << 16]>,
    power: Box<[u16; 1 << 16]>,
    /// Multiplication by 2^15, and by 2^31.
    top_16: Times<2>,
    top_32: Times<4>,
}

/// Multiplication by a constant. It is linear, so each byte's share can be looked up.
struct Times<const BYTES: usize>([[u32; 256]; BYTES]);

impl<const BYTES: usize> Times<BYTES> {
    fn new(factor: u64) -> Self {
        let mut shares = [[0; 256]; BYTES];
        for bit in 0..8 * BYTES {
            let (share, one) = (&mut shares[bit / 8], 1 << (bit % 8));
            let product = slow_product(1 << bit, factor, 8 * BYTES as u32) as u32;
            (0..one).for_each(|below| share[one | below] = share[below] ^ product);
        }
        Self(shares)
    }

    fn of(&self, x: u64) -> u64 {
        (0..BYTES)
            .fold(0, |sum, at| sum ^ u64::from(self.0[at][usize::from((x >> (8 * at)) as u8)]))
    }
}

/// One step of Karatsuba's method, on numbers of twice `half` bits.
fn widen(
    a: u64,
    b: u64,
    half: u32,
    product: impl Fn(u64, u64) -> u64,
    times_top: impl Fn(u64) -> u64,
) -> u64 {
    let low = |x: u64| x & ((1 << half) - 1);
    let (lows, highs) = (product(low(a), low(b)), product(a >> half, b >> half));
    let mixed = product(low(a) ^ a >> half, low(b) ^ b >> half);
    (mixed ^ lows) << half | (lows ^ times_top(highs))
}

/// The product of numbers of `bits` bits, with no table.
fn slow_product(a: u64, b: u64, bits: u32) -> u64 {
    let half = bits / 2;
    if a.min(b) <= 1 {
        return a * b;
    }
    widen(a, b, half, |a, b| slow_product(a, b, half), |x| slow_product(x, 1 << (half - 1), half))
}

impl Tables {
    fn new() -> Self {
        let (mut log, mut power) = (Box::new([0; 1 << 16]), Box::new([1; 1 << 16]));
        let step = Times::<2>::new(GENERATOR);
        for exponent in 0..ORDER {
            log[usize::from(power[exponent])] = exponent as u16;
            power[exponent + 1] = step.of(u64::from(power[exponent])) as u16;
        }
        Self { log, power, top_16: Times::new(1 << 15), top_32: Times::new(1 << 31) }
    }

    fn product_16(&self, a: u64, b: u64) -> u64 {
        if a == 0 || b == 0 {
            return 0;
        }
        // Adding the carry back in reduces modulo 2^16 - 1.
        let (sum, carry) = self.log[a as u16 as usize].overflowing_add(self.log[b as u16 as usize]);
        self.power[usize::from(sum.wrapping_add(carry.into()))].into()
    }

    fn product_32(&self, a: u64, b: u64) -> u64 {
        widen(a, b, 16, |a, b| self.product_16(a, b), |x| self.top_16.of(x))
    }
}

/// The nim product, for any `u64`.
///
/// ```
/// use common::games::nimber;
/// assert_eq!(nimber::product(2, 2), 3);
/// assert_eq!(nimber::product(1 << 32, 1 << 32), 3 << 31);
/// ```
pub fn product(a: u64, b: u64) -> u64 {
    static TABLES: OnceLock<Tables> = OnceLock::new();
    let tables = TABLES.get_or_init(Tables::new);
    widen(a, b, 32, |a, b| tables.product_32(a, b), |x| tables.top_32.of(x))
}

/// The number whose nim product with `a` is 1; `None` for 0.
///
/// ```
/// assert_eq!(common::games::nimber::inverse(2), Some(3));
/// ```
pub fn inverse(a: u64) -> Option<u64> {
    if a <= 1 {
        return (a == 1).then_some(1);
    }
    // `a` times its conjugate has half as many bits.
    let half = (a.ilog2() + 1).next_power_of_two() / 2;
    let conjugate = a ^ a >> half;
    Some(product(conjugate, inverse(product(a, conjugate))?))
}
