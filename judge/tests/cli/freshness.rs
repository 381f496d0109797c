//! What is judged is what the sources hold now, whatever times they bear.

use crate::support::{manifest, Sandbox};
use std::fs::File;
use std::time::{Duration, SystemTime};

/// Writes the file as `cp -p` would, from one that is a week old.
pub fn put_old(sandbox: &Sandbox, path: &str, text: &str) {
    let file = File::options().write(true).open(sandbox.write(path, text).path(path)).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(7 * 86_400)).unwrap();
}

fn number(n: u32) -> String {
    format!("pub const N: u32 = {n};")
}

/// Prints the sum of `own`, its module's number and its library's.
fn main_with(own: u32) -> String {
    format!("mod part; fn main() {{ println!(\"{{}}\", {own} + part::N + lib::N) }}")
}

fn workspace(name: &str) -> Sandbox {
    let library = format!("[dependencies]\nlib = {{ path = 'lib', package = '{name}_lib' }}");
    let sandbox = Sandbox::package(name, &library, &main_with(1));
    sandbox.write("lib/Cargo.toml", manifest(&format!("{name}_lib"), "2021", ""));
    sandbox.write("lib/src/lib.rs", "mod inner; pub use inner::N;");
    sandbox.write("src/part.rs", number(10)).write("lib/src/inner.rs", number(100));
    sandbox.case(&format!("testdata/{name}/1"), "", "111");
    sandbox
}

#[test]
fn an_older_file_over_any_source_is_compiled() {
    let sandbox = workspace("aged");
    let printed = || sandbox.judge(&["run", "aged", "1"]).exits(0).stdout;
    sandbox.cargo(&["build", "--release"]).exits(0);
    for (path, text, sum) in [
        ("src/main.rs", main_with(2), "112\n"),
        ("src/main.rs", main_with(3), "113\n"),
        ("src/part.rs", number(20), "123\n"),
        ("lib/src/inner.rs", number(200), "223\n"),
    ] {
        put_old(&sandbox, path, &text);
        assert_eq!(printed(), sum);
    }

    // The program is compiled anyway, and first fails to be.
    sandbox.write("lib/src/inner.rs", number(300)).write("src/main.rs", "fn main() { typo }");
    sandbox.judge(&["check"]).exits(2);
    put_old(sandbox.write("src/main.rs", main_with(4)), "lib/src/inner.rs", &number(400));
    assert_eq!(printed(), "424\n");
}

#[test]
fn so_is_an_older_file_over_a_helper() {
    let sandbox = workspace("aided");
    sandbox.write("examples/aided_gen.rs", "fn main() { println!(\"generated\") }");
    sandbox.write("examples/aided_brute.rs", "fn main() { println!(\"111\") }");
    sandbox.judge(&["stress", "--runs=1"]).exits(0);
    put_old(&sandbox, "examples/aided_brute.rs", "fn main() { println!(\"0\") }");
    sandbox.judge(&["stress", "--runs=1"]).exits(1).says("input:    generated");
}

#[test]
fn what_has_not_changed_is_not_compiled_again() {
    let sandbox = workspace("settled");
    let script = r#"fn main() {
        std::fs::write("built", "").unwrap();
        println!("cargo:rerun-if-changed=src");
    }"#;
    sandbox.write("build.rs", script).judge(&["check"]).exits(0);
    std::fs::remove_file(sandbox.path("built")).unwrap();
    sandbox.judge(&["check"]).exits(0);
    assert!(!sandbox.path("built").exists());
}
