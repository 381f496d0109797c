//! The parts of the libraries that are idle, and the texts without them.

use crate::model::{CrateId, Model};
use crate::text::source::{Edits, Source};
use itertools::Itertools;
use std::collections::BTreeSet;
use std::ops::Range;

#[derive(Default)]
pub struct Parts {
    pub sites: Vec<Site>,
    /// The methods that are never called, whether or not they can be cut.
    pub sleepers: Vec<Sleeper>,
}

/// A stretch of a crate's text that goes when all its parts do.
pub struct Site {
    pub krate: CrateId,
    pub range: Range<usize>,
    /// Whether it is a method's body, which leaves a `;`.
    pub is_body: bool,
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

pub struct Sleeper {
    pub krate: CrateId,
    /// The last byte of its body.
    pub end: usize,
    pub calls: Vec<String>,
}

impl Parts {
    /// The model without the idle parts, if there are any.
    pub fn cut<'a>(&self, model: &Model<'a>) -> Option<Model<'a>> {
        let due = self.sites.iter().filter(|site| site.parts.iter().any(|part| part.is_idle));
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
        let parts = self.sites.iter_mut().flat_map(|site| &mut site.parts);
        let mut idle = parts.filter(|part| part.is_idle).collect_vec();
        for names in errors {
            let best = idle.iter().map(|part| part.fit(names)).max().filter(|&fit| fit > 0);
            idle.iter_mut().for_each(|part| part.is_idle &= Some(part.fit(names)) != best);
        }
        let found = idle.iter().any(|part| !part.is_idle);
        while self.put_back_callees() {}
        found
    }

    /// Keeps the methods that the sleepers which stay may call, so rustc need not ask for each.
    fn put_back_callees(&mut self) -> bool {
        let gone = self.sites.iter().filter(|site| site.parts.iter().all(|part| part.is_idle));
        let staying = self.sleepers.iter().filter(|own| {
            !gone.clone().any(|site| site.krate == own.krate && site.range.contains(&own.end))
        });
        let called: BTreeSet<_> = staying.flat_map(|own| &own.calls).collect();
        let parts = self.sites.iter_mut().filter(|own| !own.is_body).flat_map(|own| &mut own.parts);
        let due = parts.filter(|part| part.is_idle && called.contains(&part.name));
        due.fold(false, |_, part| std::mem::take(&mut part.is_idle))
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
            _ if self.is_body => edits.replace(self.range.clone(), ";"),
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
