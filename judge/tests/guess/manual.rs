//! The manual's page does what it says.

use crate::page::{blocks, page};
use crate::support::Sandbox;

#[test]
fn the_reference_opens_with_real_output() {
    let (page, sandbox) = (page("guess.md"), Sandbox::empty());
    let [(_, _, command), (_, _, printed), ..] = blocks(&page)[..] else { panic!() };
    sandbox.write("sequence", command.strip_prefix("$ echo").unwrap().split('|').next().unwrap());
    assert_eq!(sandbox.judge(&["guess", "sequence"]).exits(0).stdout, printed);
}
