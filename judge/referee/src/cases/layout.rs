//! Tells inputs from answers by their paths alone, and pairs them.

use crate::files::name as last_name;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

const INPUT_WORDS: [&str; 3] = ["in", "input", "inputs"];
/// Where there are several answers, the earlier word wins: beside an `.ans` file, an `.out` file
/// is by custom what a solution printed.
const ANSWER_WORDS: [&str; 7] =
    ["ans", "answer", "answers", "expected", "out", "output", "outputs"];

/// An input with its answer, or either one alone.
#[derive(Debug, PartialEq)]
pub struct Pair {
    pub name: String,
    pub input: Option<PathBuf>,
    pub answer: Option<PathBuf>,
}

struct Half<'a> {
    path: &'a Path,
    /// What an input and its answer have in common.
    key: String,
    /// The same, with no word of the file's name taken out.
    exact: String,
    name: String,
    /// For an answer, its place in [`ANSWER_WORDS`].
    rank: Option<usize>,
}

pub fn is_input_folder(name: &str) -> bool {
    matches!(meaning(name), Some(None))
}

pub fn is_answer_folder(name: &str) -> bool {
    matches!(meaning(name), Some(Some(_)))
}

/// `Some(None)` for a word that marks an input, and the rank of one that marks an answer.
fn meaning(word: &str) -> Option<Option<usize>> {
    let is = |known: &&str| word.eq_ignore_ascii_case(known);
    INPUT_WORDS.iter().any(is).then_some(None).or(ANSWER_WORDS.iter().position(is).map(Some))
}

/// Pairs `files`, which are relative to one folder. Those that look like no case are left out.
pub fn pair(files: &[PathBuf]) -> Vec<Pair> {
    let all: HashSet<_> = files.iter().map(PathBuf::as_path).collect();
    let named_input = |folder: &&Path| is_input_folder(&last_name(folder));
    let folders = files.iter().flat_map(|file| file.ancestors().skip(1));
    let split: HashSet<_> = folders.filter(named_input).filter_map(Path::parent).collect();

    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for half in files.iter().filter_map(|file| classify(file, &all, &split)) {
        groups.entry(half.key.to_lowercase()).or_default().push(half);
    }
    let mut pairs = Vec::new();
    for group in groups.into_values() {
        let (inputs, mut answers): (Vec<_>, Vec<_>) =
            group.iter().partition(|it| it.rank.is_none());
        answers.sort_by_key(|answer| (answer.rank, answer.path));
        let path = |half: &&Half| half.path.to_path_buf();
        for input in &inputs {
            // `A.IN` goes with `a.out`, and `input1` with `output1`, unless others have a claim.
            let own = answers.iter().find(|answer| answer.exact == input.exact);
            let answer = own.or(answers.first().filter(|_| inputs.len() == 1)).map(path);
            pairs.push(Pair { name: input.name.clone(), input: Some(path(input)), answer });
        }
        if let ([], [answer, ..]) = (&inputs[..], &answers[..]) {
            pairs.push(Pair { name: answer.name.clone(), input: None, answer: Some(path(answer)) });
        }
    }
    pairs
}

/// `split` holds the folders that keep their inputs in a subfolder such as `in/`.
fn classify<'a>(path: &'a Path, all: &HashSet<&Path>, split: &HashSet<&Path>) -> Option<Half<'a>> {
    let (mut by_folder, mut keys, mut names) = (None, Vec::new(), Vec::new());
    for folder in path.ancestors().skip(1).filter(|folder| folder.file_name().is_some()) {
        let name = last_name(folder);
        match meaning(&name) {
            Some(rank) if by_folder.is_none() && split.contains(folder.parent()?) => {
                by_folder = Some(rank);
                keys.push("*".into());
            }
            _ => {
                keys.push(name.clone());
                names.push(name);
            }
        }
    }

    let file = last_name(path);
    let bare = match file.rsplit_once('.') {
        Some((stem, ending)) if ending.eq_ignore_ascii_case("txt") => stem,
        _ => &file,
    };
    let (stem, ending) = bare.rsplit_once('.').filter(|it| !it.0.is_empty()).unwrap_or((bare, ""));
    let is_polygon_input = all.contains(&*path.with_file_name(format!("{file}.a")))
        || by_folder.is_none() && file.bytes().all(|byte| byte.is_ascii_digit());
    let mut loose = None;
    let (key, name, by_name) = if let Some(rank) = meaning(ending) {
        (stem.into(), stem, Some(rank))
    } else if is_polygon_input {
        (format!("{file}.a"), &*file, Some(None))
    } else if ending == "a"
        && (all.contains(&*path.with_extension("")) || stem.parse::<u64>().is_ok())
    {
        (file.clone(), stem, Some(Some(0)))
    } else if let Some((key, rank)) =
        marked_word(bare).filter(|_| !ending.contains(char::is_alphabetic))
    {
        loose = Some(key);
        (bare.into(), bare, Some(rank))
    } else {
        (bare.into(), bare, None)
    };
    let rank = match (by_folder, by_name) {
        _ if file.starts_with('.') && by_name.is_none() => return None,
        // In `out/`, an answer may have the very name of its input.
        (Some(Some(rank)), _) => Some(rank),
        (Some(None), Some(Some(_))) if meaning(ending).is_none() => None,
        (_, Some(rank)) | (Some(rank), None) => rank,
        (None, None) => return None,
    };
    let joined = |folders: Vec<String>, last: String| {
        folders.into_iter().rev().chain([last]).collect::<Vec<_>>().join("/")
    };
    let exact = joined(keys.clone(), key);
    let key = loose.map_or(exact.clone(), |loose| joined(keys, loose));
    Some(Half { path, key, exact, name: joined(names, name.into()), rank })
}

/// For `input1` or `sample_output`, the name with a star for the word, and what the word means.
fn marked_word(name: &str) -> Option<(String, Option<usize>)> {
    let mut start = 0;
    for word in name.as_bytes().split(|byte| !byte.is_ascii_alphabetic()) {
        if let Some(rank) = std::str::from_utf8(word).ok().and_then(meaning) {
            return Some((format!("{}*{}", &name[..start], &name[start + word.len()..]), rank));
        }
        start += word.len() + 1;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each pair as `name=input+answer`.
    fn paired(files: &str) -> String {
        let files: Vec<_> = files.split(' ').map(PathBuf::from).collect();
        let show = |path: Option<PathBuf>| path.unwrap_or_default().display().to_string();
        let pairs = pair(&files).into_iter();
        let shown = pairs.map(|it| format!("{}={}+{}", it.name, show(it.input), show(it.answer)));
        shown.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn every_layout_is_paired() {
        for (files, pairs) in [
            ("1.in 1.out 1.ans", "1=1.in+1.ans"),
            ("A.IN a.Out", "A=A.IN+a.Out"),
            ("a.in A.in a.out", "a=a.in+a.out A=A.in+"),
            ("1.in.txt 1.out.txt", "1=1.in.txt+1.out.txt"),
            ("in/a.b out/a.b", "a.b=in/a.b+out/a.b"),
            ("in/01 out/01", "01=in/01+out/01"),
            ("in/x.in out/x.in", "x=in/x.in+out/x.in"),
            ("t/in/g/x.in t/out/g/x.out", "t/g/x=t/in/g/x.in+t/out/g/x.out"),
            ("in/max_ans.txt out/max_ans.txt", "max_ans=in/max_ans.txt+out/max_ans.txt"),
            ("in/in1 in/out1 out/in1 out/out1", "in1=in/in1+out/in1 out1=in/out1+out/out1"),
            ("out/1.in out/1.out", "out/1=out/1.in+out/1.out"),
            ("tests/01 tests/01.a", "tests/01=tests/01+tests/01.a"),
            ("input1.txt output1.txt", "input1=input1.txt+output1.txt"),
            ("样例_in.txt 样例_out.txt", "样例_in=样例_in.txt+样例_out.txt"),
            ("input/input0.txt output/output0.txt", "input0=input/input0.txt+output/output0.txt"),
            ("2.out 07", "07=07+ 2=+2.out"),
            ("problem.toml info.txt input.rs libm.a in/.gitkeep README", ""),
        ] {
            assert_eq!(paired(files), pairs, "{files}");
        }
    }
}
