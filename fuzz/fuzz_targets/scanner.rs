//! Holds the scanner to the reference parser on any bytes, in any chunks, on both paths.
//! `--no-default-features` chooses the plain scanner.

#![no_main]

#[path = "../../common/tests/io/attempt.rs"]
mod attempt;
#[path = "../../common/tests/io/reference.rs"]
mod reference;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // The first bytes choose the chunk sizes; 0 is as much as the scanner asks for.
    let (sizes, text) = data.split_at(data.len().min(4));
    let size = |&byte: &u8| if byte == 0 { usize::MAX } else { byte.into() };
    let sizes: Vec<usize> = sizes.iter().chain([&0]).map(size).collect();
    reference::assert_agreement(text, &sizes);
});
