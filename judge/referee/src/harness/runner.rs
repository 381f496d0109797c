//! Lists and runs named tests, with the arguments and the output of Rust's own test harness.

use judge_system::interrupt::{interrupted, INTERRUPTED};
use std::io::{stdout, Write};
use std::process::ExitCode;

pub struct Test<'a> {
    pub name: String,
    pub body: Body<'a>,
}

pub enum Body<'a> {
    Run(Box<dyn FnOnce() -> anyhow::Result<()> + 'a>),
    /// With the reason why it cannot be run.
    Ignored(String),
}

/// Options that are followed by a value, and change nothing here.
const WITH_VALUE: [&str; 6] =
    ["--color", "--format", "--logfile", "--shuffle-seed", "--test-threads", "-Z"];

#[derive(Default)]
struct Options {
    filters: Vec<String>,
    skipped: Vec<String>,
    exact: bool,
    list: bool,
    /// Only ignored tests or benchmarks are wanted, and none of those can be run.
    others_only: bool,
}

impl Options {
    fn parse(mut arguments: impl Iterator<Item = String>) -> Self {
        let mut options = Self::default();
        while let Some(argument) = arguments.next() {
            match &*argument {
                "--exact" => options.exact = true,
                "--list" => options.list = true,
                "--ignored" | "--bench" => options.others_only = true,
                "--skip" => options.skipped.extend(arguments.next()),
                flag if WITH_VALUE.contains(&flag) => drop(arguments.next()),
                flag if flag.starts_with('-') => {
                    options.skipped.extend(flag.strip_prefix("--skip=").map(String::from))
                }
                _ => options.filters.push(argument),
            }
        }
        options
    }

    fn selects(&self, name: &str) -> bool {
        let matches = |text: &String| if self.exact { name == text } else { name.contains(text) };
        !self.others_only
            && (self.filters.is_empty() || self.filters.iter().any(matches))
            && !self.skipped.iter().any(matches)
    }
}

/// Runs the tests that the process's arguments select, one at a time.
pub fn run(mut tests: Vec<Test>) -> ExitCode {
    let say = |text: String| drop(writeln!(stdout(), "{text}"));
    let arguments = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let (options, all) = (Options::parse(arguments), tests.len());
    tests.retain(|test| options.selects(&test.name));
    if options.list {
        tests.iter().for_each(|test| say(format!("{}: test", test.name)));
        return ExitCode::SUCCESS;
    }

    let (count, start, mut failures) = (tests.len(), std::time::Instant::now(), Vec::new());
    let word = |passed| if passed { "ok" } else { "FAILED" };
    say(format!("\nrunning {count} test{}", if count == 1 { "" } else { "s" }));
    let mut ignored = 0;
    for Test { name, body } in tests {
        let result = match body {
            Body::Run(run) => run(),
            Body::Ignored(reason) => {
                say(format!("test {name} ... ignored, {reason}"));
                ignored += 1;
                continue;
            }
        };
        if interrupted() {
            return INTERRUPTED.into();
        }
        say(format!("test {name} ... {}", word(result.is_ok())));
        failures.extend(result.err().map(|error| format!("---- {name} ----\n{error:#}")));
    }
    if !failures.is_empty() {
        say(format!("\nfailures:\n\n{}", failures.join("\n\n")));
    }
    say(format!(
        "\ntest result: {}. {} passed; {} failed; {ignored} ignored; 0 measured; \
         {} filtered out; finished in {:.2}s\n",
        word(failures.is_empty()),
        count - failures.len() - ignored,
        failures.len(),
        all - count,
        start.elapsed().as_secs_f64()
    ));
    ExitCode::from(if failures.is_empty() { 0 } else { 101 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_select_as_they_do_in_rusts_harness() {
        for (arguments, selected) in [
            ("--nocapture --test-threads 1", &["a", "ab", "c"][..]),
            ("a", &["a", "ab"]),
            ("a c --exact", &["a", "c"]),
            ("--skip b --skip=c", &["a"]),
            ("--list --format terse --ignored", &[]),
        ] {
            let options = Options::parse(arguments.split(' ').map(String::from));
            let names = ["a", "ab", "c"].into_iter().filter(|name| options.selects(name));
            assert_eq!(names.collect::<Vec<_>>(), selected, "{arguments}");
        }
    }
}
