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
}

/// One step of Karatsuba's method, on numbers of twice `half` bits.
#[inline(always)]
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
    match half {
        0 => a & b,
        _ => widen(
            a,
            b,
            half,
            |a, b| slow_product(a, b, half),
            |x| slow_product(x, 1 << (half - 1), half),
        ),
    }
}

impl Tables {
    fn new() -> Self {
        // Multiplying by the generator is linear, so each byte's share can be looked up.
        let share = |shift: u32| {
            Vec::from_iter((0..256).map(|byte| slow_product(byte << shift, GENERATOR, 16) as u16))
        };
        let (low, high) = (share(0), share(8));
        let mut tables = Self {
            log: Box::new([0; 1 << 16]),
            power: Box::new([0; 1 << 16]),
        };
        let mut power = 1;
        for exponent in 0..ORDER {
            (tables.power[exponent], tables.log[usize::from(power)]) = (power, exponent as u16);
            power = low[usize::from(power & 255)] ^ high[usize::from(power >> 8)];
        }
        tables.power[ORDER] = 1;
        tables
    }

    #[inline(always)]
    fn product_16(&self, a: u64, b: u64) -> u64 {
        let log = |x: u64| u32::from(self.log[x as u16 as usize]);
        let sum = log(a) + log(b);
        // Adding the carry back in reduces modulo 2^16 − 1.
        let power = self.power[(sum + (sum >> 16)) as u16 as usize];
        u64::from(power) * u64::from((a != 0) & (b != 0))
    }

    #[inline(always)]
    fn product_32(&self, a: u64, b: u64) -> u64 {
        widen(
            a,
            b,
            16,
            |a, b| self.product_16(a, b),
            |x| self.product_16(x, 1 << 15),
        )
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
    // Times 2^31, which is h ⊗ F for h = 2^15 and F = 2^16.
    let times_top = |x: u64| {
        let times_h = |x: u64| tables.product_16(x, 1 << 15);
        times_h((x ^ x >> 16) & 0xFFFF) << 16 | times_h(times_h(x >> 16))
    };
    widen(
        a,
        b,
        32,
        #[inline(always)]
        |a, b| tables.product_32(a, b),
        times_top,
    )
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
