//! The archive for people who have no Rust.

use std::fs;
use std::process::Command;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::process::{self, binary_in, finish, output};
use crate::workspace;

/// Each shell, and the name that it looks for.
const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "disc.bash"),
    ("elvish", "disc.elv"),
    ("fish", "disc.fish"),
    ("powershell", "_disc.ps1"),
    ("zsh", "_disc"),
];

pub fn run() -> Result<()> {
    let (binary, stage) = (process::release_binary()?, tempfile::tempdir()?);
    let stage = stage.path();
    fs::copy(&binary, binary_in(stage))?;
    for file in ["README.md", "LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(workspace().join(file), stage.join(file))?;
    }
    finish(Command::new(&binary).arg("man").arg(stage.join("man")))?;
    fs::create_dir(stage.join("completions"))?;
    for (shell, file) in COMPLETIONS {
        fs::write(
            stage.join("completions").join(file),
            output(Command::new(&binary).args(["completions", shell]))?,
        )?;
    }

    let name = format!("disc-{}-{}", env!("CARGO_PKG_VERSION"), process::host()?);
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    archive.mode(tar::HeaderMode::Deterministic);
    archive.append_dir_all(&name, stage)?;
    archive.append_dir_all(format!("{name}/docs"), workspace().join("docs"))?;
    let folder = process::target_folder()?.join("dist");
    let (draft, path) = (folder.join("draft"), folder.join(name + ".tar.gz"));
    fs::create_dir_all(&folder)?;
    fs::write(&draft, archive.into_inner()?.finish()?)?;
    fs::rename(draft, &path)?;
    println!("{}", path.display());
    Ok(())
}
