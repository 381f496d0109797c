//! Removes the text of the nodes that are not live.

use crate::index::{Index, Kind, NodeId};
use crate::model::Sources;
use crate::text::source::{Edits, Source};
use crate::text::{imports, tokens::extent};

pub fn cut(index: &Index, live: &[bool], sources: &Sources) -> Sources {
    let roots = index.roots.iter().filter(|(_, &root)| live[root]);
    let each = roots.map(|(krate, &root)| {
        let mut edits = Edits::default();
        cut_below(index, root, live, &sources[krate], &mut edits);
        (*krate, sources[krate].apply(edits))
    });
    each.collect()
}

fn cut_below(index: &Index, parent: NodeId, live: &[bool], source: &Source, edits: &mut Edits) {
    for &id in &index.nodes[parent].children {
        let node = &index.nodes[id];
        let Some(text) = node.range.clone() else {
            continue;
        };
        match &node.kind {
            _ if !live[id] => edits.remove(source, text),
            Kind::Use(tree) if node.children.iter().any(|&import| !live[import]) => {
                let mut kept = node.children.iter().map(|&import| live[import]);
                match imports::remainder(tree, source.text(), &mut |_| kept.next() == Some(true)) {
                    Some(rest) => edits.replace(extent(tree), rest),
                    None => edits.remove(source, text),
                }
            }
            _ => cut_below(index, id, live, source, edits),
        }
    }
}
