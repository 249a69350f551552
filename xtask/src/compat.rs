//! Holds the libraries to an earlier revision's interface.

use anyhow::{Context, Result};

use crate::process::{cargo, finish, output};

pub fn run(revision: &str) -> Result<()> {
    output(&mut cargo("semver-checks --version"))
        .context("this needs `cargo install --locked cargo-semver-checks`")?;
    // No version number excuses a break, so every change is judged as a minor release.
    finish(
        cargo("semver-checks --workspace --all-features --release-type minor --baseline-rev")
            .arg(revision),
    )
}
