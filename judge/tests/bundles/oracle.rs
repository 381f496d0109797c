//! Holds a bundle to Cargo's build of the same small workspace.

use crate::support::{bundle_alone, manifest, Ran, Sandbox};

/// A path dependency. The solution depends on all of them, and each on those before it.
#[derive(Clone, Copy)]
pub struct Library<'a> {
    pub name: &'a str,
    pub edition: &'a str,
    pub code: &'a str,
}

impl<'a> Library<'a> {
    pub fn new(code: &'a str) -> Self {
        Self::named("lib", code)
    }

    pub fn named(name: &'a str, code: &'a str) -> Self {
        Self { name, edition: "2021", code }
    }
}

/// A package `app` that has `items`, and prints `value`.
pub fn workspace(edition: &str, libraries: &[Library], items: &str, value: &str) -> Sandbox {
    let dependencies = |libraries: &[Library], folder: &str| {
        let line = |own: &Library| format!("{0}.path = '{folder}{0}'\n", own.name);
        format!("[dependencies]\n{}", libraries.iter().map(line).collect::<Vec<_>>().concat())
    };
    let sandbox = Sandbox::workspace(&manifest("app", edition, &dependencies(libraries, "")));
    for (at, Library { name, edition, code }) in libraries.iter().enumerate() {
        let manifest = manifest(name, edition, &dependencies(&libraries[..at], "../"));
        sandbox.write(&format!("{name}/Cargo.toml"), manifest);
        sandbox.write(&format!("{name}/src/lib.rs"), code);
    }
    let main = format!("{items}\nfn main() {{ std::println!(\"{{:?}}\", {value}); }}\n");
    sandbox.write("src/main.rs", main);
    sandbox
}

/// Asserts that the bundle for `judge`, made with `flags`, prints what Cargo's build prints.
#[track_caller]
pub fn same_as_cargo(sandbox: &Sandbox, judge: &str, flags: &[&str]) -> Ran {
    let expected = sandbox.cargo(&["run", "--quiet", "--target-dir=target"]).exits(0).stdout;
    let args = [&["app", "--judge", judge, "-o", "-"], flags].concat();
    let bundled = bundle_alone(sandbox, &args).exits(0);
    sandbox.write("bundle.rs", &bundled.stdout);
    let (_, edition) = bundled.stdout.split_once("(edition ").unwrap();
    let rustc = sandbox.command("rustc", &["bundle.rs", "--edition", &edition[..4]]);
    let compiled = Ran::from(rustc);
    assert_eq!(compiled.code, Some(0), "{}\n{}", bundled.stdout, compiled.stderr);
    let printed = Ran::from(sandbox.command(sandbox.path("bundle"), &[])).stdout;
    assert_eq!(printed, expected, "\n{}", bundled.stdout);
    bundled
}

/// The same for a program in edition 2021 on a judge of that edition, and gives the bundle. The
/// bundler compiles nothing then, so it cannot learn from rustc what it has missed.
#[track_caller]
pub fn holds(libraries: &[Library], items: &str, value: &str) -> String {
    same_as_cargo(&workspace("2021", libraries, items, value), "kattis", &["--no-verify"]).stdout
}
