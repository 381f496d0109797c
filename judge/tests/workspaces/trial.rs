//! Holds the bundle of one workspace to Cargo's build of it.

use crate::generate::Workspace;
use std::process::{Command, Output};
use std::{env::consts::EXE_SUFFIX, fs, path::Path};

pub enum Outcome {
    Same,
    /// With a clear message, and for a cause that the generator knows of.
    Refused,
    /// The bundle prints something else.
    Different(String),
    /// There is no bundle and no good cause, or the bundle does not compile.
    Failed(String),
    /// Cargo rejects the workspace, or its program fails: the generator is at fault.
    Invalid(String),
}

/// Writes the workspace into `folder` and tries it there.
pub fn trial(workspace: &Workspace, folder: &Path) -> Outcome {
    for (path, text) in &workspace.files {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), text).unwrap();
    }
    let build = run(folder, env!("CARGO"), &["build", "--quiet", "--message-format=short"]);
    if !build.status.success() {
        return Outcome::Invalid(errors(&build));
    }
    let wanted = run(folder, folder.join(format!("target/debug/sol{EXE_SUFFIX}")), &[]);
    if !wanted.status.success() || wanted.stdout.is_empty() {
        return Outcome::Invalid(text(&wanted.stderr));
    }

    let mut args = vec!["bundle", "sol", "--judge", workspace.judge, "-o", "bundle.rs"];
    args.extend((!workspace.verify).then_some("--no-verify"));
    let bundled = run(folder, env!("CARGO_BIN_EXE_judge"), &args);
    let (command, message) = (args.join(" "), text(&bundled.stderr));
    match bundled.status.code() {
        Some(0) => {}
        Some(2) if workspace.refusals.iter().any(|words| message.contains(words)) => {
            return Outcome::Refused
        }
        _ => return Outcome::Failed(format!("judge {command}\n{message}")),
    }
    let got = match compile_and_run(workspace, folder) {
        Ok(got) => got,
        Err(why) => return Outcome::Failed(format!("judge {command}\n{why}")),
    };
    if got.status.success() && got.stdout == wanted.stdout {
        return Outcome::Same;
    }
    let (wanted, printed) = (text(&wanted.stdout), text(&got.stdout));
    let same = wanted.lines().zip(printed.lines()).take_while(|(a, b)| a == b).count();
    Outcome::Different(format!(
        "judge {command}\nline {} is {:?} from Cargo's build, and {:?} from the bundle ({})",
        same + 1,
        wanted.lines().nth(same),
        printed.lines().nth(same),
        got.status
    ))
}

fn compile_and_run(workspace: &Workspace, folder: &Path) -> Result<Output, String> {
    let bundle = fs::read_to_string(folder.join("bundle.rs")).map_err(|error| error.to_string())?;
    let notice = bundle.lines().find(|line| line.contains("Bundled by")).unwrap_or_default();
    let mut editions = workspace.editions.iter().map(ToString::to_string);
    let edition = editions
        .find(|edition| notice.contains(&format!("edition {edition}")))
        .ok_or("the file names no edition that the judge has")?;
    let compiled =
        run(folder, "rustc", &["bundle.rs", "--error-format=short", "--edition", &edition]);
    if !compiled.status.success() {
        return Err(format!("the file does not compile:\n{}", errors(&compiled)));
    }
    Ok(run(folder, folder.join(format!("bundle{EXE_SUFFIX}")), &[]))
}

fn run(folder: &Path, program: impl AsRef<Path>, args: &[&str]) -> Output {
    let mut command = Command::new(program.as_ref());
    command.args(args).current_dir(folder).env("CARGO_TARGET_DIR", folder.join("target"));
    command.env("CARGO_NET_OFFLINE", "true").env("CARGO_TERM_COLOR", "never");
    // The generated code draws warnings, which a caller's flags may deny.
    command.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS").output().unwrap()
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn errors(output: &Output) -> String {
    let all = text(&output.stderr);
    Vec::from_iter(all.lines().filter(|line| !line.contains("warning")).take(8)).join("\n")
}
