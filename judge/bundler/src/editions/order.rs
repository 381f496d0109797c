//! Finds the drops that two builds of one program do at different moments, where that can be seen.

use crate::index::closure::closure;
use crate::tools::ir::{Call, Function, Place, Program, INDIRECT};
use itertools::Itertools;
use std::collections::{BTreeSet, HashMap, HashSet};

/// The destructors that do more than free memory, by the starts of their names.
pub struct Destructors {
    /// They act, so their order among each other counts.
    pub acting: Vec<String>,
    /// They release something, which only other code can notice.
    pub releasing: Vec<String>,
}

/// A drop that has moved.
pub struct Moved {
    pub type_name: String,
    /// Where it is done in either build.
    pub places: BTreeSet<Place>,
}

pub fn moved_drops(builds: [&Program; 2], destructors: &Destructors) -> Vec<Moved> {
    let acting = builds.map(|program| reaching(program, &destructors.acting));
    let releasing = builds.map(|program| reaching(program, &destructors.releasing));
    let key = |function: &Function| (with_unit(&function.name), function.place.line);
    let after: HashMap<_, _> = builds[1].functions.iter().map(|own| (key(own), own)).collect();
    let mut moved = Vec::new();
    for first in builds[0].functions.iter().sorted_by_key(|own| &own.name) {
        let Some(&second) = after.get(&key(first)) else { continue };
        let is_in = |sets: &[HashSet<&str>; 2], call: &Call| {
            call.dropped().is_some() && sets.iter().any(|set| set.contains(&*call.callee))
        };
        let acts = |call: &Call| is_in(&acting, call);
        moved.extend(compare([first, second], acts, |call| acts(call) || is_in(&releasing, call)));
    }
    moved
}

/// Where nothing decides a type, edition 2024 takes `!` and the others `()`.
fn with_unit(name: &str) -> String {
    name.replace('!', "()")
}

/// The functions that may lead to one whose name starts with one of `starts`.
fn reaching<'a>(program: &'a Program, starts: &[String]) -> HashSet<&'a str> {
    let mut edges = Vec::new();
    for function @ Function { name, .. } in &program.functions {
        edges.extend(function.calls().map(|call| (&**name, &*call.callee)));
        // Errors and panics are boxed everywhere, and hold nothing that acts.
        let has_dyn = name.contains("dyn ") && !name.contains("Error") && !name.contains("::Any");
        if has_dyn && function.calls().any(|call| call.callee == INDIRECT) {
            edges.extend(program.behind_dyn.iter().map(|callee| (&**name, &**callee)));
        }
    }
    let names = edges.iter().flat_map(|&(caller, callee)| [caller, callee]).unique().collect_vec();
    let numbers: HashMap<_, _> = names.iter().copied().zip(0..).collect();
    let callers = edges.iter().map(|(from, to)| (numbers[to], numbers[from])).into_group_map();
    let seeds = names.iter().positions(|name| {
        starts.iter().any(|start| name.trim_start_matches('<').starts_with(start))
    });
    let found = closure(seeds.collect(), |id| callers.get(&id).into_iter().flatten().copied());
    found.into_iter().map(|id| names[id]).collect()
}

/// A call as it is known in both builds: by its place, or if it is a drop by what it drops.
type Key = (String, String, Place);

fn compare(
    builds: [&Function; 2],
    acts: impl Fn(&Call) -> bool,
    is_visible: impl Fn(&Call) -> bool,
) -> Vec<Moved> {
    let drops = builds.map(|own| own.calls().filter(|call| is_visible(call)).collect_vec());
    if drops.iter().all(Vec::is_empty) {
        return Vec::new();
    }
    // Temporaries are numbered, and nearly always alike in both builds.
    let arguments =
        [0, 1].map(|side| BTreeSet::from_iter(drops[side].iter().map(|own| &own.argument)));
    let key = |call: &Call| -> Key {
        let is_named = arguments[0] == arguments[1] || !call.argument.starts_with('_');
        // The file's name is its text's hash, which the edition is part of.
        let place = Place { file: String::new(), ..call.place.clone() };
        match call.dropped() {
            None => (with_unit(&call.callee), call.repeat.to_string(), place),
            Some(_) if is_named => {
                (with_unit(&call.callee), call.argument.clone(), Place::default())
            }
            Some(_) => (with_unit(&call.callee), String::new(), Place::default()),
        }
    };
    // After a call that gives `!` the rest is left out, and there is nothing to compare it with.
    let plain = builds.map(|own| {
        BTreeSet::from_iter(own.calls().filter(|call| call.dropped().is_none()).map(key))
    });
    let diverges = |own: &&Function| own.calls().any(|call| call.callee.contains('!'));
    if plain[0] != plain[1] && builds.iter().any(diverges) {
        return Vec::new();
    }
    let [before, after] = builds.map(|function| {
        let mut all = BTreeSet::new();
        for (step, drop) in function.steps.iter().enumerate() {
            let Some(drop) = drop.as_ref().filter(|call| is_visible(call)) else { continue };
            let counts = |call: &Call| call.dropped().is_none() || acts(drop) && acts(call);
            for later in [false, true] {
                let next = neighbours(function, step, later, counts);
                all.extend(next.into_iter().map(|call| (key(drop), later, key(call))));
            }
        }
        all
    });
    let changed = before.symmetric_difference(&after).map(|(drop, ..)| drop).dedup();
    let each = changed.filter_map(|changed| {
        let [first, second] = [0, 1].map(|side| {
            let same = drops[side].iter().filter(|call| key(call) == *changed);
            same.map(|call| ((call.place.line, call.place.column), *call)).collect_vec()
        });
        // A drop that stays in its place has only been passed by another. Without columns, there
        // is no telling that it stays.
        let spots =
            [&first, &second].map(|own| BTreeSet::from_iter(own.iter().map(|(spot, _)| spot)));
        let calls = first.iter().chain(&second).map(|(_, call)| call);
        let has_moved = spots[0] != spots[1] || calls.clone().any(|call| call.place.column == 0);
        has_moved.then_some(Moved {
            type_name: calls.clone().next()?.dropped()?.into(),
            places: calls.map(|call| call.place.clone()).collect(),
        })
    });
    each.collect()
}

/// The calls that `count`, and that can come next after `step`, or else last before it.
fn neighbours(
    function: &Function,
    step: usize,
    later: bool,
    counts: impl Fn(&Call) -> bool,
) -> Vec<&Call> {
    let edges =
        function.edges.iter().map(|&(from, to)| if later { (from, to) } else { (to, from) });
    let next = edges.into_group_map();
    let counted = |id: usize| function.steps[id].as_ref().filter(|call| counts(call));
    let reached = closure(vec![step], |id| {
        let goes_on = id == step || counted(id).is_none();
        next.get(&id).filter(|_| goes_on).into_iter().flatten().copied()
    });
    reached.into_iter().skip(1).filter_map(counted).collect()
}
