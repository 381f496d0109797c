//! The parts of the libraries that are idle, and the texts without them.

use crate::model::{CrateId, Model};
use crate::text::source::{Edits, Source};
use itertools::Itertools;
use std::collections::BTreeSet;
use std::ops::Range;

pub struct Parts(pub Vec<Site>);

/// A stretch of a crate's text that goes when all its parts do.
pub struct Site {
    pub krate: CrateId,
    pub range: Range<usize>,
    /// One, or the entries of a list.
    pub parts: Vec<Part>,
}

pub struct Part {
    pub range: Range<usize>,
    pub is_idle: bool,
    /// The trait that it implements, or the method that it is.
    pub name: String,
    /// Its type, and the methods that it gives that type.
    pub subject: String,
    pub methods: Vec<String>,
}

impl Parts {
    /// The model without the idle parts, if there are any.
    pub fn cut<'a>(&self, model: &Model<'a>) -> Option<Model<'a>> {
        let due = self.0.iter().filter(|site| site.parts.iter().any(|part| part.is_idle));
        let due = Some(due.into_group_map_by(|site| site.krate)).filter(|due| !due.is_empty())?;
        let mut model = model.clone();
        for (krate, sites) in due {
            let (source, mut edits) = (&model.sources[&krate], Edits::default());
            sites.into_iter().for_each(|site| site.cut(source, &mut edits));
            model.sources.insert(krate, source.apply(edits));
        }
        Some(model)
    }

    /// For each error, keeps the idle parts that its names fit best. Returns whether there are any.
    pub fn put_back(&mut self, errors: &[BTreeSet<String>]) -> bool {
        let parts = self.0.iter_mut().flat_map(|site| &mut site.parts);
        let mut idle = parts.filter(|part| part.is_idle).collect_vec();
        for names in errors {
            let best = idle.iter().map(|part| part.fit(names)).max().filter(|&fit| fit > 0);
            idle.iter_mut().for_each(|part| part.is_idle &= Some(part.fit(names)) != best);
        }
        idle.iter().any(|part| !part.is_idle)
    }
}

impl Site {
    fn cut(&self, source: &Source, edits: &mut Edits) {
        let kept = self.parts.iter().filter(|part| !part.is_idle);
        let kept = kept.map(|part| &source.text()[part.range.clone()]).collect_vec();
        match &self.parts[..] {
            [first, .., last] if !kept.is_empty() => {
                let has_commas = source.text()[first.range.end..].trim_start().starts_with(',');
                let list = kept.join(if has_commas { ", " } else { " " });
                edits.replace(first.range.start..last.range.end, list);
            }
            _ => edits.remove(source, self.range.clone()),
        }
    }
}

impl Part {
    /// How likely an error that quotes `names` is about this part.
    fn fit(&self, names: &BTreeSet<String>) -> u8 {
        let has_method = self.methods.iter().any(|method| names.contains(method));
        match (names.contains(&self.name), names.contains(&self.subject)) {
            (true, true) => 4,
            (false, true) if has_method => 4,
            (true, false) => 3,
            (false, false) if has_method => 2,
            (false, has_subject) => has_subject.into(),
        }
    }
}
