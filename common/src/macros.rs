//! Reads variables with the syntax of proconio's `input!`.

/// Reads variables from a [`Scanner`](crate::io::Scanner), with the syntax and the types of proconio's `input!`.
///
/// ```
/// use common::{io::Scanner, read};
/// use proconio::marker::{Chars, Usize1};
///
/// let mut input = Scanner::new("2 -5 7 abc 1 2 0.5".as_bytes());
/// read!(input, n: usize, mut a: [i64; n], word: Chars, (u, v): (Usize1, Usize1));
/// a.reverse();
/// assert_eq!((a, word.len(), u, v), (vec![7, -5], 3, 0, 1));
/// // With a type alone, it gives the value.
/// assert_eq!(read!(input, f64), 0.5);
/// ```
///
/// The types of std and `Usize1`, `Chars` and `Bytes`, under those names, are read without
/// proconio, also inside arrays and tuples. Every other type goes through its `Readable`.
// Each usual form has a rule of its own, since a bundle keeps only the rules that it uses.
#[macro_export]
macro_rules! read {
    ($input:ident, $($($name:ident)+: $kind:tt),+ $(,)?) => {
        $(let $($name)+ = $crate::read!($input, $kind);)+
    };
    ($input:expr, mut $name:tt: $($rest:tt)*) => {
        let input = $input.by_ref();
        $crate::read!(@let input [mut $name] $($rest)*);
    };
    ($input:expr, $name:tt: $($rest:tt)*) => {
        let input = $input.by_ref();
        $crate::read!(@let input [$name] $($rest)*);
    };
    ($input:ident,) => {};

    // A kind is matched as one token first, since an array or a tuple that has been matched as a
    // type cannot be taken apart again.
    (@let $input:ident [$($name:tt)*] with $reader:expr $(, $($rest:tt)*)?) => {
        let $($name)* = $crate::read!($input, with $reader);
        $($crate::read!($input, $($rest)*);)?
    };
    (@let $input:ident [$($name:tt)*] $kind:tt $(, $($rest:tt)*)?) => {
        let $($name)* = $crate::read!($input, $kind);
        $($crate::read!($input, $($rest)*);)?
    };
    (@let $input:ident $name:tt $kind:ty $(, $($rest:tt)*)?) => {
        $crate::read!(@let $input $name $kind $(, $($rest)*)?);
    };

    ($input:ident, [$kind:tt; $len:expr]) => {{
        let mut list = vec![];
        for _ in 0..$len {
            list.push($crate::read!($input, $kind));
        }
        list
    }};
    ($input:ident, [$kind:tt]) => { $crate::read!($input, [$kind; $input.integer::<usize>()]) };
    ($input:ident, [$kind:ty $(; $len:expr)?]) => { $crate::read!($input, [$kind $(; $len)?]) };

    ($input:ident, ($($kind:tt),*)) => { ($($crate::read!($input, $kind),)*) };
    ($input:ident, ($($kinds:tt)*)) => { $crate::read!(@tuple $input [] $($kinds)*) };
    (@tuple $input:ident [$($done:tt)*]) => { $crate::read!($input, ($($done),*)) };
    (@tuple $input:ident [$($done:tt)*] $kind:tt $(, $($rest:tt)*)?) => {
        $crate::read!(@tuple $input [$($done)* $kind] $($($rest)*)?)
    };
    (@tuple $input:ident [$($done:tt)*] $kind:ty $(, $($rest:tt)*)?) => {
        $crate::read!(@tuple $input [$($done)* $kind] $($($rest)*)?)
    };

    ($input:ident, u8) => { $input.integer::<u8>() };
    ($input:ident, u16) => { $input.integer::<u16>() };
    ($input:ident, u32) => { $input.integer::<u32>() };
    ($input:ident, u64) => { $input.integer::<u64>() };
    ($input:ident, u128) => { $input.integer::<u128>() };
    ($input:ident, usize) => { $input.integer::<usize>() };
    ($input:ident, i8) => { $input.integer::<i8>() };
    ($input:ident, i16) => { $input.integer::<i16>() };
    ($input:ident, i32) => { $input.integer::<i32>() };
    ($input:ident, i64) => { $input.integer::<i64>() };
    ($input:ident, i128) => { $input.integer::<i128>() };
    ($input:ident, isize) => { $input.integer::<isize>() };
    ($input:ident, f32) => { $input.parse::<f32>() };
    ($input:ident, f64) => { $input.parse::<f64>() };
    ($input:ident, bool) => { $input.parse::<bool>() };
    ($input:ident, char) => { $input.parse::<char>() };
    ($input:ident, String) => { $input.parse::<String>() };

    // Naming the marker keeps its import in use.
    ($input:ident, Usize1) => {{
        let _: Usize1;
        let index = $input.integer::<usize>().checked_sub(1);
        index.unwrap_or_else(|| $input.reject("expected an index that counts from 1, found \"0\""))
    }};
    ($input:ident, Bytes) => {{
        let _: Bytes;
        $input.parse::<String>().into_bytes()
    }};
    ($input:ident, Chars) => {{
        let _: Chars;
        Vec::from_iter($input.parse::<String>().chars())
    }};

    ($input:ident, with $reader:expr) => { $crate::io::macros::with($reader, $input.by_ref()) };
    ($input:ident, $kind:ty) => { $crate::io::macros::readable::<$kind>($input.by_ref()) };
    ($input:expr, $($kind:tt)+) => {{
        let input = $input.by_ref();
        $crate::read!(input, $($kind)+)
    }};
}
