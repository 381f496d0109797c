//! A solution that prints through `out` may not go around it.

use crate::support::{bundle_alone, project, Ran, Sandbox};

/// Bundles a program whose line 4 is `body`, with `items` from line 7 on.
fn bundle(body: &str, items: &str, flags: &[&str]) -> Ran {
    let main = format!(
        "fn main() {{\n    common::io::run(|input, out| {{\n        let n: u8 = input.integer();\n\
         {body}\n    }});\n}}\n{items}\n"
    );
    let common = format!("[dependencies]\ncommon.path = {:?}", project().join("common"));
    let sandbox = Sandbox::package("app", &common, &main);
    sandbox.write("src/other.rs", "\npub fn say() { print!(\"1\") }");
    bundle_alone(&sandbox, &[&["app", "--no-verify", "-o", "-"], flags].concat())
}

#[test]
fn each_way_around_the_buffer_is_named_with_its_line() {
    let items = "use std::{io::Write, process::exit as quit};\n\
                 macro_rules! stop { () => { quit(0) } }\n\
                 fn raw() { std::io::stdout().write_all(b\"1\").unwrap() }\n\
                 fn end() { stop!() }\n\
                 mod other;";
    let body =
        "match n { 0 => println!(), 1 => end(), 2 => raw(), 3 => other::say(), _ => out.line(n) }";
    for flags in [&[][..], &["--fast"], &["--judge", "atcoder"]] {
        let refused = bundle(body, items, flags)
            .exits(2)
            .says("main.rs:4: `print!` or `println!` would overtake them; write `out.line(")
            .says("main.rs:8: `process::exit` would lose them; write `out.exit()`")
            .says("main.rs:9: what is written to `stdout()` would overtake them")
            .says("other.rs:2: `print!`");
        assert_eq!((refused.stderr.matches(".rs:").count(), &*refused.stdout), (4, ""));
    }
}

#[test]
fn each_method_of_out_fills_the_buffer() {
    for call in ["out.print(n)", "out.words([n])", "writeln!(out, \"{n}\")"] {
        bundle(&format!("{call}; println!();"), "", &[]).exits(2).says("main.rs:4");
    }
}

#[test]
fn what_keeps_the_answers_in_order_is_bundled() {
    bundle("println!(\"{n}\"); out.flush(); std::process::exit(0)", "", &[]).exits(0);
    let items = "fn exit(_: u8) {} fn unused() { println!() }";
    let body = "out.line(\"println!()\"); eprintln!(); exit(n); /* println!() */ \
                #[cfg(debug_assertions)] println!(); out.exit()";
    for flags in [&[][..], &["--fast"]] {
        bundle(body, items, flags).exits(0);
    }
}
