//! The options that name a file with a whole puzzle in it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use disc_api::{Rows, Spec};

use crate::files;

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Board")]
pub struct FileOptions {
    /// In place of START and GOAL: a pre-marshalling file, to be sorted. For solve, also a folder of them
    #[arg(long, value_name = "FILE")]
    bay: Option<PathBuf>,
    /// In place of START and GOAL: a problem of the blocks or Hanoi domain, in PDDL
    #[arg(long, value_name = "FILE", conflicts_with = "bay")]
    pddl: Option<PathBuf>,
}

impl FileOptions {
    pub fn is_given(&self) -> bool {
        self.bay.is_some() || self.pddl.is_some()
    }

    pub fn is_piped(&self) -> bool {
        self.bay.as_deref().or(self.pddl.as_deref()) == Some(Path::new("-"))
    }

    pub fn folder(&self) -> Option<&Path> {
        self.bay.as_deref().filter(|path| path.is_dir())
    }

    pub fn add_to(&self, spec: Spec) -> Result<Spec> {
        if let Some(path) = &self.pddl {
            return Ok(spec.with("pddl", files::read_text(path)?)?);
        }
        let Some(path) = &self.bay else {
            return Ok(spec);
        };
        ensure!(
            !path.is_dir(),
            "{} is a folder; only disc solve takes a folder of bays",
            path.display()
        );
        Ok(spec.with("bay", files::read_text(path)?)?)
    }
}

/// A row for each file in a folder and those inside it, by name. Hidden files are left out.
pub fn rows(folder: &Path) -> Result<Rows> {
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
        let entry = entry.with_context(|| format!("cannot read {}", folder.display()))?;
        paths.extend(entry.file_type().is_file().then(|| entry.into_path()));
    }
    ensure!(!paths.is_empty(), "{} holds no files", folder.display());
    let folder = folder.to_owned();
    let file = move |path: PathBuf| {
        let name = path
            .strip_prefix(&folder)
            .unwrap_or(&path)
            .display()
            .to_string();
        (
            name,
            files::read_text(&path).map_err(|error| format!("{error:#}")),
        )
    };
    Ok(Rows::of_files("bay", paths.into_iter().map(file)))
}
