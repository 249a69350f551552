//! Writes files so that a failure loses nothing.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};

use crate::output::Output;

/// `-` is standard output.
pub fn save(out: &mut Output, path: &Path, text: &str) -> Result<()> {
    if path == Path::new("-") {
        return Ok(out.write_all(text.as_bytes())?);
    }
    replace(path, text.as_bytes()).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device or a pipe has no old content to keep, and must not be renamed over.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return std::fs::write(path, bytes);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new()
        .prefix(".disc-")
        .make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(&path).map(drop)?)
}
