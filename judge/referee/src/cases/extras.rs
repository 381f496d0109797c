//! What a file in a folder of cases is, if it is no input or answer.

use crate::{compile::Language, config::Config, files};
use std::path::Path;

pub enum Extra {
    /// It holds several cases.
    Pack,
    /// A checker or an interactor for the cases in and below its folder, as the settings to use it.
    Helper(Box<Config>),
    /// Luogu's limits for each case.
    Limits,
    /// It has no say in a verdict.
    Bystander,
    /// With the reason why it is not used.
    Unknown(&'static str),
}

const ARCHIVES: [&str; 7] = ["7z", "bz2", "gz", "rar", "tar", "tgz", "xz"];
const DOCUMENTS: [&str; 11] =
    ["md", "pdf", "html", "tex", "png", "jpg", "svg", "h", "hpp", "pyc", "swp"];
const NOTES: [&str; 6] = ["readme", "license", "licence", "sources", "thumbs", "desktop"];

/// In Luogu's data, its presence makes the checker an interactor.
const LIBRARY: &str = "interactive_lib.cpp";

pub fn classify(file: &Path) -> Extra {
    let name = files::name(file).to_lowercase();
    let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
    let helper = |config| Extra::Helper(Box::new(config));
    let is_source = Language::of(file).is_some();
    let is_checker = is_source && stem == "checker"
        || name == "check.cpp" && file.with_file_name("problem.xml").exists();
    let library = files::read_text(&file.with_file_name(LIBRARY)).map(|it| it.trim().is_empty());
    let is_in_crate =
        |folder: &Path| folder.with_file_name("Cargo.toml").exists() && folder.ends_with("tests");
    match library.ok() {
        Some(true) if name == LIBRARY => Extra::Bystander,
        Some(false) if name == LIBRARY => {
            Extra::Unknown("a Rust solution cannot be linked with it")
        }
        Some(true) if is_checker => {
            helper(Config { interactor: Some(file.into()), ..Config::default() })
        }
        _ if is_checker => helper(Config { checker: Some(file.into()), ..Config::default() }),
        _ if is_source && stem == "interactor" => {
            helper(Config { interactor: Some(file.into()), ..Config::default() })
        }
        _ if is_pack(file) => Extra::Pack,
        _ if name == "config.yml" => Extra::Limits,
        _ if name.starts_with('.') || name.ends_with('~') => Extra::Bystander,
        _ if DOCUMENTS.contains(&ending) || NOTES.contains(&stem) => Extra::Bystander,
        _ if ending == "rs" && file.ancestors().any(is_in_crate) => Extra::Bystander,
        _ if ARCHIVES.contains(&ending) => Extra::Unknown("only zip archives are opened"),
        _ if ending == "interaction" => Extra::Unknown("it is a transcript"),
        _ if is_source => Extra::Unknown("a program is used only under a name such as checker.cpp"),
        _ if ["toml", "xml", "yml", "yaml", "json", "conf"].contains(&ending) => {
            Extra::Unknown("its settings are not read")
        }
        _ => Extra::Unknown("its name marks no input or answer, as X.in and X.out do"),
    }
}

pub fn is_zip(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

/// Whether `file` holds several cases.
pub fn is_pack(file: &Path) -> bool {
    let is_suite = |text: String| {
        let mut kinds = text.lines().filter_map(|line| line.strip_prefix("type:"));
        kinds.any(|kind| kind.contains("Batch") || kind.contains("Interactive"))
    };
    is_zip(file)
        || file.extension().is_some_and(|ending| ending == "yml" || ending == "yaml")
            && files::read_text(file).is_ok_and(is_suite)
}
