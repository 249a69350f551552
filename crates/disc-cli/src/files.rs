//! The files that arguments name, where `-` is a standard stream.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use crate::output::Output;

/// Formats that are not text, which a name may promise.
const BINARY_FORMATS: [&str; 9] = [
    "png", "jpg", "jpeg", "gif", "webp", "bmp", "tiff", "pdf", "mp4",
];

/// The files that this command reads, which no output may replace.
static INPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn inputs() -> std::sync::MutexGuard<'static, Vec<PathBuf>> {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn forget_inputs() {
    inputs().clear();
}

pub fn keep_safe(input: &Path) {
    inputs().push(input.to_owned());
}

/// Whether two names lead to one file, or would once it is written.
pub fn are_one(first: &Path, second: &Path) -> bool {
    let place = |path: &Path| {
        let whole = std::path::absolute(path).ok()?;
        let target = whole.read_link().map_or(whole.clone(), |target| {
            whole.with_file_name("").join(target)
        });
        Some(
            target
                .parent()?
                .canonicalize()
                .ok()?
                .join(target.file_name()?),
        )
    };
    let are_files = first.is_file() && second.is_file();
    first == second
        || (are_files && same_file::is_same_file(first, second).unwrap_or(false))
        || (!first.exists() && place(first).is_some_and(|first| Some(first) == place(second)))
}

/// Refuses an output that would replace an input.
pub fn check_output(path: &Path) -> Result<()> {
    let is_replaced = |input: &PathBuf| match input.to_str() {
        Some("-") => Handle::stdin()
            .is_ok_and(|stdin| Handle::from_path(path).is_ok_and(|file| file == stdin)),
        _ => are_one(input, path),
    };
    ensure!(
        path == Path::new("-") || !path.is_file() || !inputs().iter().any(is_replaced),
        "cannot write {}: this command reads that file; give the output another name",
        path.display()
    );
    Ok(())
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    keep_safe(path);
    Ok(if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    })
}

/// As much of a file as a position or a bay can take, and a little more so that it is refused.
const MOST_TEXT_BYTES: u64 = 2 << 20;

pub fn read_text(path: &Path) -> Result<String> {
    open(path)
        .and_then(|file| disc_io::read_text(file.take(2 * MOST_TEXT_BYTES)))
        .with_context(|| format!("cannot read {}", path.display()))
}

/// Whether an argument names a file rather than a position. A file may well be named after the
/// position or the puzzle id that it is about.
pub fn is_named(argument: &str) -> bool {
    let (path, is_position) = (Path::new(argument), |c: char| {
        c.is_ascii_digit() || ",/|".contains(c)
    });
    let has_ending = path.extension().is_some_and(|ending| {
        ["txt", "json", "dat", "bay", "pddl"]
            .iter()
            .any(|known| ending.eq_ignore_ascii_case(known))
    });
    let is_word = argument == "tower" || disc_api::disc_core::Goal::from_code(argument).is_some();
    argument == "-"
        || (has_ending && !argument.contains(','))
        || (!argument.chars().all(is_position)
            && !is_word
            && path.exists()
            && !path.is_dir()
            && argument.parse::<disc_api::Puzzle>().is_err())
}

/// An argument's position, or that of the file which it names.
pub fn position(argument: &str) -> Result<String> {
    if is_named(argument) {
        read_text(Path::new(argument))
    } else {
        Ok(argument.to_owned())
    }
}

/// Refuses an input's name, and one under which a file in `format` would be taken for something else.
pub fn check_name(path: &Path, format: &str) -> Result<()> {
    let ending = path
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_ascii_lowercase();
    let is_misleading = BINARY_FORMATS.contains(&&*ending) || (format == "PNG" && ending == "svg");
    ensure!(
        !is_misleading || ending.eq_ignore_ascii_case(format),
        "cannot write {}: this is {format}, not {}; give the file another ending",
        path.display(),
        ending.to_ascii_uppercase()
    );
    check_output(path)
}

pub fn save(out: &mut Output, path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    save_with(out, path, |file| file.write_all(content.as_ref()))
}

pub fn save_with(
    out: &mut Output,
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    check_output(path)?;
    // The file that standard output goes to is shared with it, not replaced.
    let is_output = || {
        path.is_file()
            && Handle::from_path(path)
                .ok()
                .is_some_and(|file| Handle::stdout().is_ok_and(|stdout| stdout == file))
    };
    if path == Path::new("-") || is_output() {
        return Ok(fill(out)?);
    }
    disc_io::write_file_with(path, fill).with_context(|| format!("cannot write {}", path.display()))
}
