//! Files that a task writes and the repository keeps.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

/// Writes the file; or with `check`, fails unless it has this text already.
pub fn keep(path: &Path, text: &str, task: &str, check: bool) -> Result<()> {
    if fs::read_to_string(path).is_ok_and(|old| old == text) {
        return Ok(());
    }
    ensure!(
        !check,
        "{} is missing or stale; run `cargo xtask {task}`",
        path.display()
    );
    Ok(fs::write(path, text)?)
}
