//! The files in a folder.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::Error;
use crate::Rows;
use crate::error::{Result, ensure};

/// More than a bay can take, so that a longer file is refused.
const MOST_BYTES: u64 = 4 << 20;

/// The files in a folder and in the folders inside it, by name. Hidden files are left out.
///
/// # Errors
///
/// If a folder cannot be read.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut paths = Vec::new();
    for entry in walkdir::WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_shown)
    {
        let entry = entry.map_err(|error| Error::cannot_read(folder.display(), error))?;
        paths.extend(entry.file_type().is_file().then(|| entry.into_path()));
    }
    Ok(paths)
}

impl Rows {
    /// One row for each pre-marshalling file in a folder, with its name for the `id`. A file that is
    /// not text, such as a workbook, is passed over, and `note` is told of it.
    ///
    /// # Errors
    ///
    /// If the folder cannot be read, or holds no files.
    pub fn of_bays(folder: &Path, mut note: impl FnMut(String)) -> Result<Self> {
        let (mut paths, folder) = (files_in(folder)?, folder.to_owned());
        paths.retain(|path| match File::open(path).and_then(disc_io::text_only) {
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                note(format!("{} is passed over, as {error}", path.display()));
                false
            }
            _ => true,
        });
        ensure!(
            !paths.is_empty(),
            "{} holds no files of text",
            folder.display()
        );
        let file = move |path: PathBuf| {
            let text = File::open(&path).and_then(|file| disc_io::read_text(file.take(MOST_BYTES)));
            let name = path
                .strip_prefix(&folder)
                .unwrap_or(&path)
                .display()
                .to_string();
            (
                name,
                text.map_err(|error| Error::cannot_read(path.display(), error)),
            )
        };
        Ok(Self::of_files("bay", paths.into_iter().map(file)))
    }
}
