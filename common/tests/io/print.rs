use common::io::{Fixed, Print};

fn printed(value: impl Print) -> String {
    let mut bytes = Vec::new();
    value.put(&mut bytes);
    String::from_utf8(bytes).unwrap()
}

#[test]
fn integers_print_as_display_prints_them() {
    let mut rng = fastrand::Rng::with_seed(3);
    let powers = (0..39).flat_map(|power| [10u128.pow(power) - 1, 10u128.pow(power)]);
    let bits = (0..128).flat_map(|bit| [(1 << bit) - 1, 1 << bit]).chain([u128::MAX]);
    let random = (0..20_000).map(|_| rng.u128(..) >> rng.u32(..128));
    for value in powers.chain(bits).chain(random) {
        macro_rules! each {
            ($($type:ty)*) => {$(
                assert_eq!(printed((0, value as $type)), format!("0 {}", value as $type));
            )*};
        }
        each!(u8 i8 u32 i32 u64 i64 usize u128 i128);
    }
}

#[test]
fn tuples_print_with_spaces() {
    assert_eq!(printed((1, -2)), "1 -2");
    assert_eq!(printed(("a", 'é', true, 0.25, (u128::MAX, 0), &7)), {
        format!("a é true 0.25 {} 0 7", u128::MAX)
    });
}

#[test]
fn byte_and_char_strings_print_as_text() {
    let (bytes, chars) = (b"#.#".to_vec(), vec!['洛', '.']);
    assert_eq!(printed((&bytes, &bytes[1..], b"ab", *b"c")), "#.# .# ab c");
    assert_eq!(printed((&chars, &chars[1..], ['a', 'b'])), "洛. . ab");
}

#[test]
fn floats_round_to_their_precision_and_zero_has_no_sign() {
    assert_eq!(printed((Fixed(2.0 / 3.0, 4), Fixed(-1.26, 1), Fixed(9.7, 0))), "0.6667 -1.3 10");
    assert_eq!(printed((Fixed(-0.0, 2), Fixed(-1e-9, 3), Fixed(-0.4, 0))), "0.00 0.000 0");
    assert_eq!(printed(Fixed(1e100, 60)), format!("{:.60}", 1e100));
}
