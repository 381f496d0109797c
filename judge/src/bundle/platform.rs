//! A judge, as the bundler needs to know it.

use anyhow::Result;
use judge_bundler::{Installed, Platform};
use judge_referee::judges::Judge;

pub fn of(judge: &Judge) -> Result<Platform> {
    let crates = judge.crates.iter().map(|installed| {
        Ok(Installed {
            name: installed.name.clone(),
            version: installed.version.parse()?,
            features: installed.features.clone(),
        })
    });
    Ok(Platform {
        name: judge.name.clone(),
        editions: [&[judge.edition], &judge.other_editions[..]].concat(),
        flags: judge.flags.clone(),
        variables: judge.variables.clone(),
        target: judge.target.clone().unwrap_or("x86_64-unknown-linux-gnu".into()),
        size_limit: judge.size_limit.unwrap_or(usize::MAX),
        size_is_reported: judge.size_is_reported,
        crates: crates.collect::<Result<_>>()?,
    })
}
