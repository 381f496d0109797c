//! `check --exe --cases`: each verdict, outside any workspace.

use crate::support::{program, project, Ran, Sandbox};

pub fn check(sandbox: &Sandbox, flags: &[&str]) -> Ran {
    sandbox.judge(&[&["check", "--exe", &program("actor"), "--cases", "cases"], flags].concat())
}

pub fn act(script: &str, answer: &str, flags: &[&str]) -> Ran {
    check(Sandbox::empty().case("cases/1", script, answer), flags)
}

#[test]
fn accepted_is_a_line_and_a_summary_without_colour() {
    let ran = act("say a /b", "a\r\nb", &[]).exits(0).says("AC ").says("1 of 1 cases passed");
    assert_eq!(ran.stdout.lines().count(), 2);
    assert!(!ran.stdout.contains('\x1b'));
}

#[test]
fn wrong_answer_shows_the_line_and_its_whitespace() {
    act("say a/b c\t", "a\nb c\n", &[])
        .exits(1)
        .says("WA ")
        .says("line 2")
        .says("got:      b·c\\t");
    act("say a", "a\nb\n", &[]).exits(1).says("got:      (end of output)");
    let long = act("print 100000", &"y".repeat(70_000), &[]).exits(1).says("byte 70001");
    assert!(long.stdout.len() < 500);
}

#[test]
fn runtime_error_shows_the_cause_and_the_end_of_stderr() {
    let ran = act("fail", "", &[]).exits(1).says("RE ").says("exit code 7").says("noise 999");
    assert!(ran.stdout.lines().count() < 20);
    act("abort", "", &[]).exits(1).says(if cfg!(unix) { "SIGABRT" } else { "exit code" });
}

#[test]
fn limits() {
    act("sleep", "", &["--time-limit=0.2"]).exits(1).says("TLE");
    act("hog", "", &["--memory-limit=64", "--time-limit=60"]).exits(1).says("MLE");
    act("hold 40", "", &["--memory-limit=30", "--time-limit=60"]).exits(1).says("MLE");
    act("hold 100000000000", "", &[]).exits(1).says("MLE");
    act("flood", "", &["--time-limit=60"]).exits(1).says("OLE");
}

#[test]
fn a_large_output_passes_and_is_not_counted_against_the_next_case() {
    let sandbox = Sandbox::empty();
    sandbox.case("cases/1", "print 20000000", &"y".repeat(20_000_000));
    sandbox.case("cases/2", "print 20000000", &"y".repeat(20_000_000));
    sandbox.case("cases/3", "say a", "a");
    let ran = check(&sandbox, &["--json", "--time-limit=60"]).exits(0);
    let memory = ran.field("memory_kb");
    assert!(memory[0].as_u64() > Some(19_000) && memory[2].as_u64() < Some(15_000), "{memory:?}");
}

#[test]
fn unread_input_blocks_nothing() {
    act(&format!("say a\n{}", "0 ".repeat(1 << 20)), "a", &[]).exits(0);
}

#[test]
fn comparisons() {
    act("say a ", "a\n", &["--compare=exact"]).exits(1);
    act("say a/b", "a  b", &["--compare=tokens"]).exits(0);
    act("say 0.501", "0.5", &["--compare=float"]).exits(1);
    act("say 0.501", "0.5", &["--compare=float", "--tolerance=0.01"]).exits(0);
    act("say 1000000007", "1000000008", &["--tolerance=1e-6"]).exits(1);
}

#[test]
fn a_testlib_checker_decides() {
    let checker = ["--checker", &program("actor")];
    act("say 0", "other", &checker).exits(0);
    act("say 1", "other", &checker).exits(1).says("saw say 1 / 1 / other");
    act("say 2", "other", &checker).exits(1).says("presentation error");
    act("say 3", "other", &checker).exits(2).says("itself failed");
    act("say 0", "other", &["--checker=absent"]).exits(2).says("cannot run absent");
}

#[test]
fn a_partial_score_is_a_verdict_and_no_pass() {
    let ruled = |ending: &str, judge| {
        act(&format!("say {ending}"), "", &["--checker", &program("actor"), "--judge", judge])
    };
    for ending in [
        "0 partially correct (0) none",
        "3 partially correct (3) some",
        "50 partially correct (50) half",
        "7 points 0.5 half",
    ] {
        ruled(ending, "luogu").exits(1).says("WA ").says("partial score");
    }
    ruled("7 points 1 all", "luogu").exits(0);
    ruled("7 points 1 of a hundred", "codeforces").exits(1);
    ruled("8 unexpected eof in the output", "luogu").exits(1).says("presentation error");
    ruled("3 FAIL the jury is wrong", "luogu").exits(2).says("the jury is wrong");
}

#[test]
fn any_failure_shows_input_output_and_stderr_cut_short() {
    let input = format!("trace 4\n{}", format!("{}\n", "1 ".repeat(5000)).repeat(100));
    let ran = act(&input, "3", &[]).exits(1).says("input:    trace 4\n").says("96 more lines");
    assert!(ran.says("printed:  4\n").says("stderr:   trace 4\n").stdout.len() < 1000);
    act("say-and-fail so far", "", &[]).exits(1).says("RE ").says("printed:  so far");
    let late = act("say-and-sleep so far", "", &["--time-limit=1"]).exits(1);
    late.says("printed:  so far").says("s on the clock, 0.0").says("the machine is busy");
    assert!(!act("trace 4", "4", &[]).exits(0).stdout.contains("trace"));
}

#[test]
fn a_program_is_not_charged_for_the_memory_of_the_judge() {
    // The judge holds 20 MB of names while it runs the cases.
    let sandbox = Sandbox::empty();
    let padding = format!("  - in: x\n    name: {}\n", "n".repeat(1000)).repeat(20_000);
    let cases =
        "cases:\n  - {in: say a, out: a}\n  - {in: hold 12, out: ''}\n  - {in: hog, out: ''}";
    sandbox.write("cases/a.yml", format!("type: Batch\n{cases}\n{padding}"));
    let ran = check(&sandbox, &["--json", "--memory-limit=20", "--time-limit=60"]).exits(1);
    assert_eq!(ran.field("verdict"), ["AC", "AC", "MLE"]);
}

#[test]
#[cfg(unix)]
fn a_temporary_folder_that_takes_no_more_gives_no_verdict() {
    let sandbox = Sandbox::empty();
    sandbox.case("cases/1", "print 100000", &"y".repeat(100_000));
    // A limit on the size of files fails writes as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 4; exec \"$@\"";
    let judge = [env!("CARGO_BIN_EXE_judge"), "check", "--cases=cases", "--exe", &program("actor")];
    let ran = Ran::from(sandbox.command("sh", &[&["-c", script, "sh"], &judge[..]].concat()));
    assert_eq!(ran.exits(2).says("is full").stdout, "");
}

#[test]
fn json_has_the_cases_in_natural_order() {
    let sandbox = Sandbox::empty();
    sandbox.case("cases/10", "say a", "b").case("cases/9.b", "say a", "a");
    sandbox.write("cases/2.in", "say a").write("cases/2.ans", "a");
    let ran = check(&sandbox, &["--json"]).exits(1);
    assert_eq!(ran.field("case"), ["2", "9.b", "10"]);
    assert_eq!(ran.field("verdict"), ["AC", "AC", "WA"]);
    assert_eq!(ran.field("problem"), ["actor"; 3]);
    assert!(ran.field("time_ms").iter().all(|time| time.is_u64()));
}

#[test]
fn no_cases_or_no_answer_is_no_pass() {
    let sandbox = Sandbox::empty();
    check(&sandbox, &[]).exits(2).says("no cases in cases");
    sandbox.write("cases/1.in", "say a").case("cases/2", "say a", "a");
    check(&sandbox, &[]).exits(2).says("add 1.out or 1.ans").says("1 not judged");
    sandbox.write("cases/1.out", b"\xff\xfea");
    check(&sandbox, &[]).exits(2).says("UTF-16");
}

#[test]
fn senseless_flags_are_refused() {
    for (flags, reason) in [
        (&["--time-limit=0"][..], "time limit"),
        (&["--time-limit=nan"], "time limit"),
        (&["--memory-limit=0"], "memory limit"),
        (&["--tolerance=-1"], "tolerance"),
        (&["--tolerance=1", "--compare=exact"], "needs the `float`"),
        (&["--checker=x", "--compare=exact"], "one or the other"),
    ] {
        act("say a", "a", flags).exits(2).says(reason);
    }
}

#[test]
fn the_cases_reject_inexact_wythoff_solutions() {
    let manifest = project().join("Cargo.toml");
    for (wrong, trap) in [("wythoff_1618", "trap_1_618"), ("wythoff_f64", "trap_f64")] {
        let args = [
            "check",
            "wythoff_game",
            "--json",
            "--exe",
            &program(wrong),
            "--manifest-path",
            manifest.to_str().unwrap(),
        ];
        let ran = Sandbox::empty().judge(&args).exits(1);
        let verdict = |case| {
            ran.field("verdict")[ran.field("case").iter().position(|name| name == case).unwrap()]
                .clone()
        };
        assert_eq!([verdict("sample"), verdict(trap)], ["AC", "WA"]);
    }
}

#[cfg(unix)]
mod nothing_outlives_the_judge {
    use super::*;
    use std::{fs, process::Command, thread::sleep, time::Duration};

    fn assert_all_gone(sandbox: &Sandbox) {
        let pids = sandbox.read("pids");
        assert_eq!(pids.split_whitespace().count(), 3);
        for pid in pids.split_whitespace() {
            let probe = Command::new("sh").args(["-c", "kill -0 $0", pid]).output().unwrap();
            assert!(!probe.status.success(), "{pid} still runs");
        }
    }

    #[test]
    fn after_an_exit_or_a_limit() {
        for (script, code) in [("spawn pids", 0), ("spawn-and-sleep pids", 1)] {
            let sandbox = Sandbox::empty();
            check(sandbox.case("cases/1", script, ""), &[]).exits(code);
            assert_all_gone(&sandbox);
        }
    }

    #[test]
    fn after_ctrl_c() {
        let sandbox = Sandbox::empty();
        sandbox.case("cases/1", "spawn-and-sleep pids", "");
        let args = ["check", "--exe", &program("actor"), "--cases=cases", "--time-limit=60"];
        let mut judge = sandbox.judge_command(&args).spawn().unwrap();
        while !fs::read_to_string(sandbox.path("pids")).is_ok_and(|pids| pids.ends_with('\n')) {
            assert!(judge.try_wait().unwrap().is_none());
            sleep(Duration::from_millis(10));
        }
        Command::new("sh").args(["-c", "kill -INT $0", &judge.id().to_string()]).status().unwrap();
        assert_eq!(judge.wait().unwrap().code(), Some(130));
        assert_all_gone(&sandbox);
    }
}
