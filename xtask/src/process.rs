//! Runs cargo and the command.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Cargo in the workspace. The arguments are split at spaces.
pub fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command
        .args(arguments.split(' '))
        .current_dir(crate::workspace());
    command
}

pub fn finish(command: &mut Command) -> Result<()> {
    let status = command
        .status()
        .with_context(|| format!("cannot run {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// Whether a command is there, and succeeds.
pub fn works(command: &mut Command) -> bool {
    command.output().is_ok_and(|output| output.status.success())
}

pub fn output(command: &mut Command) -> Result<String> {
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}

pub fn target_folder() -> Result<PathBuf> {
    let metadata: Value = serde_json::from_str(&output(&mut cargo(
        "metadata --no-deps --format-version 1",
    ))?)?;
    Ok(metadata["target_directory"]
        .as_str()
        .context("cargo names no target folder")?
        .into())
}

/// The platform that this toolchain builds for.
pub fn host() -> Result<String> {
    let version = output(&mut cargo("-vV"))?;
    Ok(version
        .lines()
        .find_map(|line| line.strip_prefix("host: "))
        .context("cargo names no host")?
        .to_owned())
}

pub fn binary_in(folder: &Path) -> PathBuf {
    folder.join(format!("disc{EXE_SUFFIX}"))
}

/// Builds the command, and returns its path.
pub fn release_binary() -> Result<PathBuf> {
    finish(&mut cargo(
        "build --quiet --locked --release --package disc-cli",
    ))?;
    Ok(binary_in(&target_folder()?.join("release")))
}
