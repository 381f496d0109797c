//! The name of the crate for a problem at an address.

use super::name::MAX_LEN;
use itertools::Itertools;
use judge_referee::address::Address;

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

/// The site's name, the words of the address that tell the problem, and its letter if it needs one.
pub fn crate_name(address: &Address, letter: Option<String>) -> String {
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
    let mut own = words(&telling.replace("gymproblem", "gym"));
    // As a round starts, Codeforces shows its first problem as 0.
    if site == "codeforces" && telling.trim_end_matches('/').ends_with("/problem/0") {
        own.pop();
        own.extend(letter.is_none().then(|| "a".into()));
    }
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
            ("https://codeforces.com/contest/1/problem/0", "codeforces_1_a", Some("codeforces")),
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
