//! Writes a problem's files and enters it in the workspace: all of that, or nothing.

use super::draft::{self, Draft};
use crate::terminal::{say, short};
use crate::Status;
use anyhow::{ensure, Context, Result};
use judge_referee::workspace::{Program, Workspace};
use judge_referee::{compile, config::Role};
use judge_system::{interrupt, lock, tool};
use std::path::{Path, PathBuf};
use std::{fs, io::Write};
use toml_edit::DocumentMut;

pub fn create(root: &Path, draft: &Draft) -> Result<()> {
    // The workspace is read under the lock, as another `new` may just have changed it.
    let _lock = lock::exclusive(root)?;
    let manifest_path = root.join("Cargo.toml");
    let workspace = Workspace::find(Some(&manifest_path))?;
    super::name::validate(&workspace, &draft.name)?;
    let before = fs::read_to_string(&manifest_path)?;
    let mut manifest: DocumentMut = before.parse()?;
    let files = draft.files(&workspace, &manifest)?;
    super::member::add(&mut manifest, &draft.name)?;
    let mut after = manifest.to_string();
    if before.contains("\r\n") {
        after = after.replace("\r\n", "\n").replace('\n', "\r\n");
    }

    let mut undo = Undo::default();
    for (path, text) in &files {
        undo.write(&root.join(path), text)?;
    }
    replace(&manifest_path, &after)?;
    if let Err(error) = Workspace::find(Some(&manifest_path)) {
        let _ = replace(&manifest_path, &before);
        return Err(error);
    }
    undo.keep();

    // Keeps `--locked` builds working. If it cannot be done offline, the next build does it.
    let (lock_file, mut update) = (root.join("Cargo.lock"), workspace.cargo("update"));
    let locked = fs::read_to_string(&lock_file);
    if tool::output(update.args(["--workspace", "--offline"]), tool::CARGO).is_err() {
        // Cargo may have been stopped with half of it written.
        let _ = locked.map(|text| replace(&lock_file, &text));
    }
    Ok(())
}

/// Writes helpers for a problem that exists.
pub fn add_helpers(
    workspace: &Workspace,
    program: &Program,
    roles: &[Role],
    multi: bool,
) -> Result<Status> {
    let _lock = lock::exclusive(&workspace.root)?;
    let (package, target) = (program.package_folder(), &program.target);
    let (mut undo, mut paths) = (Undo::default(), Vec::new());
    for &role in roles {
        let name = role.name_for(target);
        let is_taken = workspace
            .programs
            .iter()
            .any(|it| it.manifest == program.manifest && it.target == name)
            || compile::source_named(&package.join("examples"), &name).is_some();
        ensure!(!is_taken, "{} has {name} already", program.name);
        let (path, text) = draft::helper(workspace, target, role, multi)?;
        undo.write(&package.join(&path), &text)?;
        paths.push(package.join(path));
    }
    undo.keep();
    for path in paths {
        say(format_args!("created {}, which is a toy: put yours in it", short(&path)));
    }
    Ok(Status::Passed)
}

/// New files and folders, which go again when this is dropped.
#[derive(Default)]
pub struct Undo(Vec<PathBuf>);

impl Undo {
    pub fn write(&mut self, path: &Path, text: &str) -> Result<()> {
        interrupt::check()?;
        let missing: Vec<_> = path.ancestors().skip(1).take_while(|it| !it.exists()).collect();
        let mut write = || {
            for folder in missing.iter().rev() {
                fs::create_dir(folder)?;
                self.0.push(folder.into());
            }
            let mut file = fs::File::options().write(true).create_new(true).open(path)?;
            self.0.push(path.into());
            file.write_all(text.as_bytes())
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn keep(mut self) {
        self.0.clear();
    }
}

impl Drop for Undo {
    fn drop(&mut self) {
        for path in self.0.iter().rev() {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}

/// Rewrites a file in one step, so that a full disk cannot leave half of it.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    let path = path.canonicalize()?;
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().set_permissions(fs::metadata(&path)?.permissions())?;
    file.persist(path)?;
    Ok(())
}
