//! The manuals of earlier releases. Their examples must still run on today's code.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::process;

pub const RELEASES: [&str; 2] = ["868216f", "79a86a8"];

/// The tests of the manual read it from the folder that this variable names.
pub const MANUAL: &str = "DISC_MANUAL";

/// Unpacks a release, and returns its folder. `None` if the git history does not have it.
pub fn unpack(release: &str) -> Result<Option<PathBuf>> {
    let mut git = Command::new("git");
    git.args(["archive", release])
        .current_dir(crate::workspace());
    let Some(archive) = git.output().ok().filter(|output| output.status.success()) else {
        return Ok(None);
    };
    let folder = process::target_folder()?.join("releases").join(release);
    tar::Archive::new(&archive.stdout[..]).unpack(&folder)?;
    add_programs_to_the_manual(&folder)?;
    Ok(Some(folder))
}

/// The programs of `examples` then run as doctests, like the page's own.
fn add_programs_to_the_manual(release: &Path) -> Result<()> {
    let page = release.join("docs/libraries.md");
    let mut text = fs::read_to_string(&page)?;
    for entry in fs::read_dir(release.join("examples"))? {
        let path = entry?.path();
        if path.extension().is_some_and(|ending| ending == "rs") {
            text += &format!("\n```rust\n{}```\n", fs::read_to_string(path)?);
        }
    }
    Ok(fs::write(page, text)?)
}
