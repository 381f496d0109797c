//! A problem's address on the web, and the judge that compiles what is submitted there.

use crate::judges::Judge;

/// In lower case.
pub struct Address {
    pub host: String,
    /// All that follows the host.
    pub place: String,
}

impl Address {
    pub fn parse(url: &str) -> Option<Self> {
        let url = url.to_lowercase();
        let rest = url.strip_prefix("https://").or(url.strip_prefix("http://"))?;
        let (host, place) = rest.split_once(['/', '?', '#'])?;
        Some(Self { host: host.split(':').next()?.into(), place: place.into() })
    }

    /// The judge whose site this is.
    pub fn site(&self) -> Option<&'static Judge> {
        Judge::at_host(&self.host)
    }

    /// The judge that compiles a submission, if that is one that we know.
    pub fn judge(&self) -> Option<&'static Judge> {
        self.passed_on_to().map_or(self.site(), |other| Judge::named(other).ok())
    }

    /// What the user should know, where the judge is not simply the site's.
    pub fn remark(&self) -> Option<String> {
        let assumed = "so luogu's compiler and comparison are assumed; to choose, set `judge` in \
                       problem.toml";
        match (self.passed_on_to(), self.judge()) {
            (None, Some(_)) => None,
            (None, None) => Some(format!("{} is not a known judge, {assumed}", self.host)),
            (Some(other), Some(_)) => {
                Some(format!("this is a remote problem of Luogu's, so its judge is {other}"))
            }
            (Some(other), None) => Some(format!(
                "this is a remote problem of Luogu's, compiled by {other}, which is not a known \
                 judge, {assumed}"
            )),
        }
    }

    fn passed_on_to(&self) -> Option<&'static str> {
        let number = self.place.strip_prefix("problem/")?;
        let mut remote = self.site()?.remote.iter();
        remote.find_map(|(start, site)| number.starts_with(start).then_some(&**site))
    }
}
