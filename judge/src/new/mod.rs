//! `judge new`: adds a problem crate, by name or from the browser.

mod companion;
mod draft;
mod listen;
mod member;
mod name;
mod request;
mod scaffold;

use crate::terminal::{self, say};
use crate::{select, Status};
use anyhow::Result;
use draft::Draft;
use judge_referee::config::{Config, Role};
use judge_referee::workspace::Workspace;
use std::path::Path;

#[derive(clap::Args)]
pub struct Args {
    /// The crate's name: lower-case letters, digits, `_` and `-`
    #[arg(required_unless_present = "listen", conflicts_with = "listen")]
    name: Option<String>,
    /// Wait for a problem or a contest from the Competitive Companion browser extension
    #[arg(long)]
    listen: bool,
    /// The port to listen on [default: the first free one that the extension sends to]
    #[arg(long, conflicts_with = "name")]
    port: Option<u16>,
    /// Write examples/NAME_checker.rs too; to a problem that exists, add only that
    #[arg(long)]
    checker: bool,
    /// Write examples/NAME_interactor.rs too; to a problem that exists, add only that
    #[arg(long, alias = "interactive")]
    interactor: bool,
}

pub fn run(args: &Args, manifest: Option<&Path>) -> Result<Status> {
    let workspace = Workspace::find(manifest)?;
    let asked =
        [args.checker.then_some(Role::Checker), args.interactor.then_some(Role::Interactor)];
    let helpers: Vec<_> = asked.into_iter().flatten().collect();
    let Some(name) = &args.name else {
        return listen::run(&workspace.root, args.port, &helpers);
    };
    if let (Ok(program), [_, ..]) = (select::named(&workspace, name), &helpers[..]) {
        for path in scaffold::add_helpers(&workspace, program, &helpers)? {
            say(format_args!(
                "created {}, which is a toy: put yours in it",
                terminal::short(&path)
            ));
        }
        return Ok(Status::Passed);
    }
    let interactive = args.interactor.then_some(true);
    let draft = Draft {
        name: name.clone(),
        config: Config { title: Some(name.clone()), interactive, ..Config::default() },
        samples: vec![draft::toy_sample()],
        helpers,
    };
    scaffold::create(&workspace.root, &draft)?;
    say(format_args!(
        "created {name}/ and testdata/{name}/, which hold a toy problem: put yours in \
         {name}/src/main.rs and testdata/{name}/sample.*"
    ));
    Ok(Status::Passed)
}
