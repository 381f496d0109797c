//! What Competitive Companion sends, and the problem that it makes.

use super::{draft::Draft, slug::crate_name};
use anyhow::{ensure, Context, Result};
use judge_referee::address::Address;
use judge_referee::config::Config;
use serde::Deserialize;

/// The most samples of one problem.
const MAX_SAMPLES: usize = 1000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Message {
    pub name: String,
    url: String,
    /// In milliseconds.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    #[serde(default)]
    pub interactive: bool,
    #[serde(default)]
    pub batch: Batch,
    input: Option<Stream>,
    output: Option<Stream>,
}

/// Where a solution reads or writes.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    #[serde(rename = "type", default)]
    kind: String,
    file_name: Option<String>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

/// A contest arrives as `size` messages with one `id`.
#[derive(Default, Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

impl Message {
    /// The problem, and what the user should be told about it. `position` is its place in a contest
    /// whose problems share one address.
    pub fn draft(&self, position: Option<usize>) -> Result<(Draft, Vec<String>)> {
        ensure!(self.tests.len() <= MAX_SAMPLES, "more than {MAX_SAMPLES} samples");
        let address = Address::parse(&self.url)
            .with_context(|| format!("{:?} is not a problem's address", self.url))?;
        let path = address.place.split(['?', '#']).next().unwrap_or_default();
        let path = path.trim_end_matches('/');
        let lacks_letter = path.ends_with("/problems") || path.ends_with("/problem/0");
        let letter = self.letter().filter(|_| lacks_letter || position.is_some());
        let name = crate_name(&address, letter.or(position.map(|number| number.to_string())));

        // The extension sends 0 or null for a limit that it did not find.
        let stated = |limit: Option<f64>| limit.filter(|&limit| limit > 0.0);
        let file = |stream: &Option<Stream>| {
            stream.as_ref().filter(|stream| stream.kind == "file")?.file_name.clone()
        };
        let config = Config {
            title: Some(self.name.clone()),
            url: Some(self.url.clone()),
            judge: address.judge().map(|judge| judge.name.clone()),
            time_limit: stated(self.time_limit).map(|ms| ms / 1000.0),
            memory_limit: stated(self.memory_limit).map(|mb| mb.ceil() as u64),
            interactive: self.interactive.then_some(true),
            input_file: file(&self.input),
            output_file: file(&self.output),
            ..Config::default()
        };
        config.validate()?;

        let remarks = [
            address.remark(),
            self.interactive.then(|| {
                format!(
                    "it is interactive, so its samples are transcripts, and are not run until it \
                     has an interactor; `cargo judge new {name} --interactor` starts one"
                )
            }),
            config.input_file.as_ref().map(|file| format!("it must read the file {file}")),
            config.output_file.as_ref().map(|file| format!("it must write the file {file}")),
            self.input.as_ref().filter(|input| input.kind == "regex").map(|_| {
                "it reads a file whose name varies; set `input_file` in problem.toml".into()
            }),
        ];
        let samples = self.tests.iter().map(|test| (test.input.clone(), test.output.clone()));
        let draft =
            Draft { name, config, samples: samples.collect(), helpers: Vec::new(), multi: false };
        Ok((draft, remarks.into_iter().flatten().collect()))
    }

    /// `b2`, for the title `B2. Stones`.
    fn letter(&self) -> Option<String> {
        let (letter, _) = self.name.split_once(['.', '-', ':'])?;
        let letter = letter.trim().to_lowercase();
        let is_short = (1..=3).contains(&letter.len());
        (is_short && letter.chars().all(|char| char.is_ascii_alphanumeric())).then_some(letter)
    }
}
