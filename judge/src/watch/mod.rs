//! `check --watch`: runs the same command without that flag, and again after each save.

mod rerun;
mod subjects;

pub use subjects::Subjects;

use crate::terminal::{note, say};
use crate::Status;
use anyhow::{bail, Context, Result};
use judge_system::interrupt::interrupted;
use notify::{Event, RecursiveMode, Watcher};
use rerun::Rerun;
use std::{env, sync::mpsc, time::Duration};

/// An editor's save is several changes, and has ended after this long without one.
const QUIET: Duration = Duration::from_millis(40);

/// `subjects` says what to watch. It is asked after each run, which may have brought a new library.
pub fn run(is_json: bool, subjects: impl Fn() -> Result<Subjects>) -> Result<Status> {
    let (exe, mut watched) = (env::current_exe()?, subjects()?);
    let tell = |line: &str| if is_json { note(line) } else { say(line) };
    let (sender, changes) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if !event.is_ok_and(|event| event.kind.is_access()) {
            let _ = sender.send(());
        }
    })
    .context("cannot watch files")?;
    // Folders, since a file that is saved by renaming is a new one each time.
    let mut follow = |subjects: &Subjects| {
        let state = subjects.state();
        for folder in &state.folders {
            match watcher.watch(folder, RecursiveMode::NonRecursive) {
                Err(error) if folder.exists() => {
                    bail!("cannot watch {}: {error}", folder.display())
                }
                _ => {}
            }
        }
        Ok(state.files)
    };

    let (mut seen, mut running) = (follow(&watched)?, Some(Rerun::start(&exe)?));
    while !interrupted() {
        let mut is_outdated = false;
        if changes.recv_timeout(QUIET).is_ok() {
            // A folder that never rests, such as one with a log, must not hold the check back.
            (0..10).take_while(|_| changes.recv_timeout(QUIET).is_ok()).for_each(drop);
            is_outdated = follow(&watched)? != seen;
        } else if running.as_mut().is_some_and(Rerun::has_ended) {
            running = None;
            // A manifest that is broken for now leaves the last subjects in place.
            if let Ok(anew) = subjects() {
                let files = follow(&anew)?;
                is_outdated = watched.state().files != seen;
                (watched, seen) = (anew, files);
            }
            tell("watching for a save; Ctrl-C ends it");
        }
        if is_outdated {
            tell(if running.take().is_some() {
                "\nsaved again, so that run is dropped"
            } else {
                ""
            });
            (seen, running) = (follow(&watched)?, Some(Rerun::start(&exe)?));
        }
    }
    bail!("interrupted")
}
