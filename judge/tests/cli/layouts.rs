//! Tests as people have them.

use crate::support::{manifest, program, Ran, Sandbox};
use crate::verdicts::check;
use std::io::{Cursor, Write};
use zip::{write::SimpleFileOptions, ZipWriter};

/// An input's path, its answer's, and the case's name.
const LAYOUTS: [(&str, &str, &str); 7] = [
    ("A.IN", "a.Ans", "A"),
    ("data/secret/g1/1.in", "data/secret/g1/1.ans", "data/secret/g1/1"),
    ("in/hand_01.txt", "out/hand_01.txt", "hand_01"),
    ("input1.txt", "output1.txt", "input1"),
    ("lc/in/max_00.in", "lc/out/max_00.out", "lc/max_00"),
    ("tests/01", "tests/01.a", "tests/01"),
    ("样例.in", "样例.out", "样例"),
];

/// Each answer fits only its own input.
fn files() -> Vec<(&'static str, String)> {
    let pair = |(input, answer, name): (_, _, &str)| {
        let word = name.replace('/', "_");
        [(input, format!("say {word}")), (answer, word)]
    };
    LAYOUTS.into_iter().flat_map(pair).collect()
}

fn zipped(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn check_at(sandbox: &Sandbox, cases: &str) -> Ran {
    sandbox.judge(&["check", "--json", "--exe", &program("actor"), "--cases", cases])
}

#[test]
fn every_layout_works_in_a_folder_in_testdata_and_in_a_zip() {
    let sandbox = Sandbox::package("laid", "", "fn main() {}");
    for (path, text) in files() {
        sandbox.write(&format!("testdata/laid/{path}"), text);
    }
    sandbox.write("all.ZIP", zipped(&[files(), vec![("__MACOSX/._A.IN", "".into())]].concat()));
    let names = LAYOUTS.map(|(_, _, name)| name);
    for place in ["testdata/laid", "all.ZIP"] {
        let ran = check_at(&sandbox, place).exits(0);
        assert_eq!((ran.field("case"), &*ran.stderr), (names.map(Into::into).into(), ""));
    }
    sandbox.copy(&sandbox.path("all.ZIP"), "testdata/laid/more.zip");
    let ran = sandbox.judge(&["check", "--exe", &program("actor")]).exits(0);
    ran.says("laid/more.zip/tests/01").says("14 of 14");
}

#[test]
fn one_case_is_chosen_by_its_file_or_its_name() {
    let sandbox = Sandbox::package("picky", "", "fn main() {}");
    for (path, text) in files() {
        sandbox.write(&format!("testdata/picky/{path}"), text);
    }
    for (input, answer, name) in LAYOUTS {
        let paths = [input, answer, name].map(|it| format!("testdata/picky/{it}"));
        for asked in paths.iter().map(String::as_str).chain([name]) {
            assert_eq!(check_at(&sandbox, asked).exits(0).field("verdict"), ["AC"], "{asked}");
        }
    }
    let named = |names: &[&str]| {
        sandbox.judge(&[&["check", "--json", "--exe", &program("actor")], names].concat())
    };
    let ran = named(&["--case=secret", "--case=01"]).exits(0);
    assert_eq!(ran.field("case"), ["data/secret/g1/1", "tests/01"]);
    named(&["--case=nope"]).exits(2).says("the cases are: A, data/secret/g1/1");
}

#[test]
fn what_looks_like_a_case_and_is_not_run_is_named() {
    let sandbox = Sandbox::empty();
    sandbox.case("cases/1", "say a", "a").write("cases/notes.md", "");
    let strays =
        ["2.out", "input3.txt", "secret/4.in", "05", "all.tar.gz", "cut.zip", "1.interaction"];
    for stray in strays {
        sandbox.write(&format!("cases/{stray}"), "");
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(".", sandbox.path("cases/loop")).unwrap();
    let warnings = check(&sandbox, &[]).exits(0).says("1 of 1").stderr.replace('\\', "/");
    assert_eq!(warnings.lines().count(), strays.len(), "{warnings}");
    assert!(strays.iter().all(|stray| warnings.contains(&format!("cases/{stray} is not run"))));
}

#[test]
fn a_bad_zip_is_refused_and_leaves_nothing() {
    let sandbox = Sandbox::empty();
    let claiming = |size: u32| {
        let mut zip = zipped(&[("1.in", "say a"), ("1.out", "a")]);
        for at in 0..zip.len() {
            if zip[at..].starts_with(b"PK\x01\x02") {
                zip[at + 24..][..4].copy_from_slice(&size.to_le_bytes());
            }
        }
        zip
    };
    let mut crowd = ZipWriter::new(Cursor::new(Vec::new()));
    (0..20_001)
        .for_each(|n| crowd.add_directory(n.to_string(), SimpleFileOptions::default()).unwrap());
    let mut link = ZipWriter::new(Cursor::new(Vec::new()));
    link.add_symlink("1.in", "../x", SimpleFileOptions::default()).unwrap();
    let absolute = sandbox.path("tmp/1.in");
    for (zip, reason) in [
        (zipped(&[("../1.in", "")]), "leads outside"),
        (zipped(&[("a\\..\\..\\1.in", "")]), "leads outside"),
        (zipped(&[(absolute.to_str().unwrap(), "")]), "leads outside"),
        (link.finish().unwrap().into_inner(), "is a link"),
        (crowd.finish().unwrap().into_inner(), "over 20000 entries"),
        (claiming(3 << 30), "over 4 GiB"),
        (claiming(1), "larger than it says"),
        (b"not a zip".into(), "cannot use t.zip"),
    ] {
        sandbox.write("t.zip", zip).write("tmp/kept", "");
        let before = sandbox.snapshot();
        let mut command = sandbox.judge_command(&["check", "--exe=x", "--cases=t.zip"]);
        command.envs(["TMPDIR", "TMP"].map(|name| (name, sandbox.path("tmp"))));
        Ran::from(command).exits(2).says(reason);
        assert!(sandbox.snapshot() == before);
    }
}

#[test]
fn cargo_competes_samples_are_found_with_their_settings() {
    let more = "[package.metadata.cargo-compete.bin]\n\
                round-a = { alias = 'a', problem = 'https://atcoder.jp/contests/r/tasks/r_a' }\n\
                b = { name = 'round-b', problem = { url = 'https://atcoder.jp/r_b' } }";
    let sandbox = Sandbox::workspace(&manifest("round", "2021", more));
    let main = "fn main() { println!(\"{}\", if cfg!(atcoder) { 0.501 } else { 9.0 }) }";
    sandbox.write("src/bin/round-a.rs", main).write("src/bin/round-b.rs", main);
    let suite = |rule: &str| {
        format!(
            "---\ntype: Batch\ntimelimit: 10s 500ms\nmatch:{rule}\n\ncases:\n  - name: sample1\n    \
             in: |\n      1\n    out: |\n      0.5\n  - in: 2\n    out: ~\n"
        )
    };
    sandbox.write(
        "testcases/a.yml",
        suite("\n  Float:\n    relative_error: ~\n    absolute_error: 0.01"),
    );
    sandbox.write("testcases/b.yml", suite(" Lines").replace('\n', "\r\n"));
    sandbox.write("testcases/a/in/full.txt", "").write("testcases/a/out/full.txt", "0.5");
    sandbox.case("testdata/round-a/mine", "", "0.5");
    let ran = sandbox.judge(&["check", "--json"]).exits(1).says("2.in is not run");
    assert_eq!(ran.field("case"), ["mine", "sample1", "full", "sample1"]);
    assert_eq!(ran.field("verdict"), ["AC", "AC", "AC", "WA"]);
    sandbox.judge(&["check", "a"]).exits(0);
    sandbox.write("testcases/a.yml", "type: [").judge(&["check", "a"]).exits(2).says("a.yml");
}

#[test]
fn ojs_samples_are_found_beside_their_program() {
    let sandbox =
        Sandbox::workspace("[workspace]\nresolver = \"2\"\nmembers = [\"oj_one\", \"oj_many\"]");
    for name in ["oj_one", "oj_many"] {
        sandbox.write(&format!("{name}/Cargo.toml"), manifest(name, "2021", ""));
    }
    for (source, folder, word) in [
        ("oj_one/src/main.rs", "oj_one/test", "one"),
        ("oj_many/src/bin/oj_a/main.rs", "oj_many/src/bin/oj_a/test", "a"),
        ("oj_many/src/bin/oj_b.rs", "oj_many/test/oj_b", "b"),
    ] {
        sandbox.write(source, format!("fn main() {{ println!({word:?}) }}"));
        sandbox.case(&format!("{folder}/sample-1"), "", word);
    }
    sandbox.judge(&["check"]).exits(0).says("3 of 3");
}

#[test]
fn a_file_of_an_unknown_layout_is_named() {
    let sandbox = Sandbox::empty();
    sandbox.case("cases/1", "say a", "a");
    let strays = ["game.i1", "game.o1", "2.dat", "game.in.3", "spj.cpp", "info.json"];
    for stray in strays {
        sandbox.write(&format!("cases/{stray}"), "say b");
    }
    let warnings = check(&sandbox, &[]).exits(0).says("1 of 1").stderr;
    assert!(strays.iter().all(|stray| warnings.matches(stray).count() == 1), "{warnings}");
}

#[test]
fn luogus_zip_brings_its_checker_and_its_limits() {
    let sandbox = Sandbox::empty();
    let files = [
        ("1.in", "say other"),
        ("1.out", "one"),
        ("2.in", "hold 40"),
        ("2.out", ""),
        ("checker.rs", "fn main() { eprintln!(\"ok\") }"),
        (
            "config.yml",
            "1.in:\n  timeLimit: 60000\n2.in:\n  timeLimit: 60000\n  memoryLimit: 30720\n",
        ),
    ];
    let ran = check_at(sandbox.write("luogu.zip", zipped(&files)), "luogu.zip").exits(1);
    assert_eq!(ran.field("verdict"), ["AC", "MLE"]);
    assert!(!ran.says("the checker is luogu.zip").stderr.contains("warning"));
}

#[test]
fn a_byte_order_mark_changes_no_verdict() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let sandbox = Sandbox::empty();
    sandbox.case("cases/1", "\u{feff}say 先手", "\u{feff}先手");
    for (name, bytes) in [("le", u16::to_le_bytes as fn(_) -> _), ("be", u16::to_be_bytes)] {
        sandbox.write(&format!("cases/{name}.in"), utf16("say 先手", bytes));
        sandbox.write(&format!("cases/{name}.out"), utf16("先手\r\n", bytes));
    }
    check(&sandbox, &[]).exits(0).says("3 of 3");
}
