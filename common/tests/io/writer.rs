use common::io::{catch, Scanner, Writer};
use std::{fmt::Write, io};

#[test]
fn integers_print_as_display_prints_them() {
    let mut rng = fastrand::Rng::with_seed(3);
    let powers = (0..39).flat_map(|power| [10u128.pow(power) - 1, 10u128.pow(power)]);
    let bits = (0..128).flat_map(|bit| [(1 << bit) - 1, 1 << bit]).chain([u128::MAX]);
    let random = (0..20_000).map(|_| rng.u128(..) >> rng.u32(..128));
    let (mut bytes, mut expected) = (Vec::new(), String::new());
    let out = Writer::new(&mut bytes);
    for value in powers.chain(bits).chain(random) {
        macro_rules! each {
            ($($type:ty)*) => {$(
                out.line(value as $type);
                writeln!(expected, "{}", value as $type).unwrap();
            )*};
        }
        each!(u8 i8 u32 i32 u64 i64 usize u128 i128);
    }
    drop(out);
    assert!(bytes == expected.as_bytes());
}

#[test]
fn text_of_any_length_keeps_its_order() {
    let (mut bytes, mut expected) = (Vec::new(), String::new());
    let out = Writer::new(&mut bytes);
    for len in (0..70).chain([65_535, 65_536, 300_000, 1]) {
        let text: String = ('a'..='z').cycle().take(len).collect();
        out.line(&text);
        out.print('é');
        out.words([&text[..len / 2], "b"]);
        write!(expected, "{text}\né{} b\n", &text[..len / 2]).unwrap();
    }
    out.words([0; 0]);
    drop(out);
    assert!(bytes == (expected + "\n").as_bytes());
}

#[test]
fn a_failed_write_is_an_error() {
    let mut full = [0; 2];
    let out = Writer::new(&mut full[..]);
    let error = catch(&mut Scanner::new(io::empty()), |_| {
        out.line("abc");
        out.flush();
    });
    assert!(error.unwrap_err().to_string().starts_with("cannot write the output"));
}
