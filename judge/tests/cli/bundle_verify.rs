//! Verification holds the bundle to Cargo's build, and names the settings that a judge lacks.

use crate::support::{bundle_for, Sandbox};

const GENERATOR: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

/// A problem whose input is its generator's seed and size, and which prints `value` of the `size`.
fn problem(more: &str, value: &str) -> Sandbox {
    let main = format!(
        "fn main() {{
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    let size: u16 = line.split(' ').nth(1).unwrap().parse().unwrap();
    println!(\"{{:?}}\", {value});
}}"
    );
    let sandbox = Sandbox::package("app", more, &main);
    sandbox.write("examples/app_gen.rs", GENERATOR);
    sandbox
}

#[test]
fn generated_inputs_show_a_difference_that_the_cases_do_not() {
    bundle_for("cses", &problem("", "size * 100"))
        .exits(0)
        .says("same as Cargo's build on 6 generated inputs");
    let checked = problem("[profile.release]\noverflow-checks = true", "size * 100");
    checked.case("testdata/app/1", "1 2", "200");
    bundle_for("cses", &checked)
        .exits(2)
        .says("differs from Cargo's build")
        .says("6 1000")
        .says("overflow");
    let named = problem("", "(size, module_path!())");
    bundle_for("cses", &named).exits(2).says("(1, \"main\")").says("(1, \"app\")");
}

#[test]
fn a_program_that_uses_chance_does_not_differ() {
    let value = "(size, std::time::Instant::now(), std::process::id())";
    bundle_for("cses", &problem("", value)).exits(0);
}

#[test]
fn a_case_on_which_the_builds_differ_says_so() {
    let sandbox = Sandbox::package("app", "", "fn main() { println!(\"{}\", module_path!()) }");
    bundle_for("cses", sandbox.case("testdata/app/1", "", "app"))
        .exits(1)
        .says("Cargo's build differs");
    bundle_for("cses", sandbox.case("testdata/app/1", "", "main"))
        .exits(0)
        .says("warning: Cargo's build differs");
}

#[test]
fn a_broken_generator_does_not_stop_a_bundle() {
    let sandbox = problem("", "size");
    sandbox.write("examples/app_gen.rs", "fn main() { unwritten }");
    bundle_for("cses", &sandbox).exits(0).says("warning: no inputs were generated");
}

#[test]
fn settings_that_the_judge_lacks_draw_a_warning() {
    let main = "fn main() { println!(\"{:?}\", option_env!(\"MODULUS\")) }";
    let warnings = |config: &str| {
        let sandbox = Sandbox::package("app", "", main);
        bundle_for("codeforces", sandbox.write(".cargo/config.toml", config)).exits(0).stderr
    };
    for (config, setting) in [
        ("[profile.release]\noverflow-checks = true", "overflow-checks"),
        ("[profile.release.package.app]\ndebug-assertions = true", "debug-assertions"),
        ("[build]\nrustflags = ['--cfg', 'wide']", "rustflags --cfg=wide"),
        (
            "[target.'cfg(all())']\nrustflags = '-C target-cpu=native'",
            "rustflags -Ctarget-cpu=native",
        ),
        ("[env]\nMODULUS = '11'", "[env] MODULUS"),
    ] {
        assert!(
            warnings(config).contains(&format!("sets {setting}, which codeforces will not")),
            "{config}"
        );
    }
    let harmless =
        "[env]\nOTHER = '1'\n[build]\nrustflags = ['--cfg', 'ONLINE_JUDGE', '-Adead_code']";
    assert!(!warnings(harmless).contains("warning"));
}
