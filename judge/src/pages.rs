//! From a problem's id to its address, and from there to its submit page, by `judges.toml`.

use anyhow::{bail, Result};
use itertools::Itertools;
use judge_referee::{address::Address, judges::Judge};
use regex_lite::Regex;

/// What the first of `rules` that matches all of `text` makes of it.
fn rewrite(rules: &[(String, String)], text: &str) -> Option<String> {
    rules.iter().find_map(|(pattern, template)| {
        let pattern = Regex::new(&format!("^(?:{pattern})$")).expect("judges.toml is valid");
        pattern.is_match(text).then(|| pattern.replace(text, template).into())
    })
}

/// The address that `typed` is, or whose id it is. `judge` decides an id that several judges have.
pub fn address(typed: &str, judge: Option<&Judge>) -> Result<Option<String>> {
    let whole = format!("https://{typed}");
    if Address::parse(typed).is_some() {
        return Ok(Some(typed.into()));
    } else if Address::parse(&whole).is_some_and(|address| address.site().is_some()) {
        return Ok(Some(whole));
    }
    let spellings = [typed.into(), typed.to_uppercase(), typed.to_lowercase()];
    let at = |site: &Judge| spellings.iter().find_map(|id| rewrite(&site.ids, id));
    let mut found =
        Judge::all().iter().filter_map(|site| Some((&site.name, at(site)?))).collect_vec();
    if let Some(own) = judge.and_then(|judge| Some((&judge.name, at(judge)?))) {
        found = vec![own];
    }
    match &found[..] {
        [] => Ok(None),
        [(site, url)] if url.is_empty() => {
            bail!("on {site}, the address of {typed} does not follow from its id: give the address")
        }
        [(_, url)] => Ok(Some(url.clone())),
        _ => {
            let names = found.iter().map(|(name, _)| name).join(" or ");
            bail!("{typed} could be a problem of {names}: say which with --judge, or give its address")
        }
    }
}

/// `None` if the site, or that kind of address on it, is not known.
pub fn submit_page(url: &str) -> Option<String> {
    let site = Address::parse(url)?.site()?;
    let place = url.splitn(4, '/').nth(3)?;
    let page = rewrite(&site.submit, place)?;
    let host = if page.starts_with("https://") { "" } else { url.strip_suffix(place)? };
    Some(format!("{host}{page}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_in_any_letter_case_gives_its_address() {
        for (ids, url) in [
            ("P2148 p2148", "www.luogu.com.cn/problem/P2148"),
            ("CF1966C cf1966c", "www.luogu.com.cn/problem/CF1966C"),
            ("AT_dp_k at_dp_k", "www.luogu.com.cn/problem/AT_dp_k"),
            (
                "1194D 1194d codeforces.com/contest/1194/problem/D",
                "codeforces.com/contest/1194/problem/D",
            ),
            ("1738G2", "codeforces.com/contest/1738/problem/G2"),
            ("100001A", "codeforces.com/gym/100001/problem/A"),
            ("abc354_e ABC354E", "atcoder.jp/contests/abc354/tasks/abc354_e"),
            ("arc072_d", "atcoder.jp/contests/arc072/tasks/arc072_d"),
            ("arc013_3", "atcoder.jp/contests/arc013/tasks/arc013_3"),
            ("ABC059B", "atcoder.jp/contests/abc059/tasks/abc059_b"),
            ("ABC051C", "atcoder.jp/contests/abc051/tasks/abc051_c"),
            ("ABC300Ex", "atcoder.jp/contests/abc300/tasks/abc300_h"),
            ("ARC104A", "atcoder.jp/contests/arc104/tasks/arc104_a"),
        ] {
            for id in ids.split(' ') {
                assert_eq!(address(id, None).unwrap(), Some(format!("https://{url}")));
            }
        }
        for name in ["stones", "p1", "a", "abc", "file:///x", "a.b/c"] {
            assert_eq!(address(name, None).unwrap(), None);
        }
        for id in
            "ARC058C ARC072D arc103f arc072_e ABC042C ABC111D abc059_d ABC019A ARC034C".split(' ')
        {
            assert!(address(id, None).unwrap_err().to_string().contains("give the address"));
        }
        assert!(address("1729", None).unwrap_err().to_string().contains("cses or yukicoder"));
        let url = address("1729", Judge::named("cses").ok()).unwrap().unwrap();
        assert_eq!(url, "https://cses.fi/problemset/task/1729");
    }

    #[test]
    fn each_judge_has_its_submit_page() {
        for (host, place, page) in [
            ("www.luogu.com.cn", "problem/AT_dp_k", "problem/AT_dp_k#submit"),
            ("luogu.org", "problem/P1001?contestId=7#ide", "problem/P1001?contestId=7#submit"),
            ("m1.codeforces.com", "contest/1/problem/A?locale=en", "contest/1/submit/A"),
            ("codeforces.com", "gym/100001/problem/A", "gym/100001/submit/A"),
            ("codeforces.com", "problemset/problem/1/A", "problemset/submit/1/A"),
            ("codeforces.com", "contest/1/problem/0", "contest/1/submit"),
            ("codeforces.com", "group/aB1/contest/2/problem/A", "group/aB1/contest/2/submit"),
            ("codeforces.com", "edu/course/2/contest/3/problem/A", "edu/course/2/contest/3/submit"),
            ("codeforces.com", "problemset/gymProblem/101991/E", "gym/101991/submit"),
            (
                "codeforces.com",
                "problemsets/acmsguru/problem/99999/123",
                "problemsets/acmsguru/submit/99999/123",
            ),
            (
                "atcoder.jp",
                "contests/APG4b/tasks/APG4b_a",
                "contests/APG4b/submit?taskScreenName=APG4b_a",
            ),
            ("cses.fi", "problemset/task/1729/", "problemset/submit/1729/"),
            ("open.kattis.com", "problems/hello", "problems/hello/submit"),
            ("judge.yosupo.jp", "problem/aplusb", "problem/aplusb"),
            ("yukicoder.me", "problems/no/1", "problems/no/1/submit"),
        ] {
            let found = submit_page(&format!("https://{host}/{place}"));
            assert_eq!(found, Some(format!("https://{host}/{page}")));
        }
        let relayed = submit_page("https://www.luogu.com.cn/problem/CF1738G2");
        assert_eq!(relayed.unwrap(), "https://codeforces.com/problemset/submit/1738/G2");
        assert_eq!(submit_page("https://example.org/problem/1"), None);
    }
}
