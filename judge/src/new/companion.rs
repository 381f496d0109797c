//! What Competitive Companion sends, and the problem that it makes.

use super::{draft::Draft, name::MAX_LEN};
use anyhow::{ensure, Context, Result};
use itertools::Itertools;
use judge_referee::address::Address;
use judge_referee::config::Config;
use serde::Deserialize;

/// The most samples of one problem.
const MAX_SAMPLES: usize = 1000;

/// Words of an address that tell no problem from another.
const FILLER: [&str; 13] = [
    "contest",
    "contests",
    "problem",
    "problems",
    "problemset",
    "task",
    "tasks",
    "showproblem",
    "php",
    "html",
    "id",
    "pid",
    "show",
];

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
        let is_list = path.trim_end_matches('/').ends_with("/problems");
        let letter = self.letter().filter(|_| is_list || position.is_some());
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
        let draft = Draft { name, config, samples: samples.collect(), helpers: Vec::new() };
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

/// The site's name, the words of the address that tell the problem, and its letter if it needs one.
fn crate_name(address: &Address, letter: Option<String>) -> String {
    let (Address { host, place }, judge) = (address, address.site());
    let generic = ["www", "acm", "com", "edu", "org", "net", "co", "ac"];
    let site = host.rsplit('.').skip(1).find(|label| !generic.contains(label)).unwrap_or(host);
    let site = judge.map_or(site, |judge| &judge.name);

    // On the judges that we know, a query is only a language or a contest around the same problem.
    let end = place.find(['?', '#']).filter(|_| judge.is_some());
    let telling = &place[..end.unwrap_or(place.len())];
    let words = |text: &str| {
        let words = text.split(|char: char| !char.is_ascii_alphanumeric());
        words
            .filter(|word| !word.is_empty() && !FILLER.contains(word))
            .map(String::from)
            .collect_vec()
    };
    let mut own = words(telling);
    // AtCoder repeats the contest's name in the task's.
    own.dedup_by(|next, word| next == word && word.len() > 3);
    let mut name = words(site).iter().chain(&own).chain(&letter).join("_");
    if !name.starts_with(|char: char| char.is_ascii_lowercase()) {
        name.insert_str(0, "oj_");
    }
    if name.len() > MAX_LEN || !telling.is_ascii() {
        // Something is left out, so a checksum keeps two such addresses apart.
        let whole = format!("https://{host}/{place}{}", letter.unwrap_or_default());
        let sum =
            whole.bytes().fold(0u32, |sum, byte| sum.wrapping_mul(16_777_619) ^ u32::from(byte));
        name.truncate(MAX_LEN - 9);
        name = format!("{}_{sum:08x}", name.trim_end_matches('_'));
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_come_from_addresses() {
        for (url, name, judge) in [
            ("https://www.luogu.com.cn/problem/P2197?contestId=7", "luogu_p2197", Some("luogu")),
            ("https://codeforces.com/contest/1/problem/A", "codeforces_1_a", Some("codeforces")),
            ("https://codeforces.com/problemset/problem/1/A", "codeforces_1_a", Some("codeforces")),
            (
                "https://atcoder.jp/contests/abc300/tasks/abc300_a",
                "atcoder_abc300_a",
                Some("atcoder"),
            ),
            ("https://cses.fi/problemset/task/1729/", "cses_1729", Some("cses")),
            (
                "https://judge.yosupo.jp/problem/aplusb",
                "library_checker_aplusb",
                Some("library-checker"),
            ),
            ("https://codeforc.es/gym/1/problem/A", "codeforces_gym_1_a", Some("codeforces")),
            ("https://libreoj.github.io/contest/1/problem/2", "loj_1_2", Some("loj")),
            ("https://dmoj.ca/problem/aplusb", "dmoj_aplusb", Some("dmoj")),
            ("https://yukicoder.me/problems/no/2", "yukicoder_no_2", Some("yukicoder")),
            ("https://www.luogu.com.cn/problem/AT_dp_k", "luogu_at_dp_k", Some("atcoder")),
            ("https://www.luogu.com.cn/problem/UVA100", "luogu_uva100", None),
            ("http://acm.hdu.edu.cn/showproblem.php?pid=2177", "hdu_2177", None),
            ("https://51nod.com/../../x\"y", "oj_51nod_x_y", None),
        ] {
            let address = Address::parse(url).unwrap();
            let (got, found) = (crate_name(&address, None), address.judge());
            assert_eq!((&*got, found.map(|judge| &*judge.name)), (name, judge));
        }
        assert!(Address::parse("file:///etc/passwd").is_none());
    }

    #[test]
    fn shortened_names_stay_apart() {
        let name = |tail: &str| {
            crate_name(&Address::parse(&format!("https://example.org/{tail}")).unwrap(), None)
        };
        assert_ne!(name("甲"), name("乙"));
        let long = |last| name(&format!("{}{last}", "x".repeat(99)));
        assert_ne!(long('a'), long('b'));
        assert_eq!(long('a').len(), MAX_LEN);
    }
}
