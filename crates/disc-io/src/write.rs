//! Writes a file so that nothing that was there is lost.

use std::fs::{File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Gives a file new content, and keeps its mode and any link that leads to it.
///
/// The old content stays whole until the new content is. A device, a pipe or an open stream such as
/// `/dev/stderr` is added to, not replaced.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// disc_io::write_file(&folder.path().join("note"), b"text")?;
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// If the file is read-only, or the system refuses.
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_file_with(path, |out| out.write_all(bytes))
}

/// As [`write_file`], for content that `fill` writes piece by piece.
///
/// # Errors
///
/// As for [`write_file`], or if `fill` fails.
pub fn write_file_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let fill = |file: &mut dyn Write| {
        let mut out = BufWriter::new(file);
        fill(&mut out).and_then(|()| out.flush())
    };
    let target = follow_links(path)?;
    let found = path.metadata().ok();
    if is_descriptor(&target) || found.as_ref().is_some_and(|found| !found.is_file()) {
        return fill(&mut File::options().append(true).open(path)?);
    }
    match found {
        Some(found) if found.permissions().readonly() => Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "it is read-only",
        )),
        found => replace(
            &target,
            found.is_some_and(|found| has_other_names(&found)),
            fill,
        ),
    }
}

/// Unlike `canonicalize`, this follows a link whose target does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match path.read_link() {
            Ok(next) if !is_descriptor(&path) => path = path.with_file_name("").join(next),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn is_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder.is_some_and(|folder| {
        folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"))
    })
}

#[cfg(unix)]
fn has_other_names(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &Metadata) -> bool {
    false
}

/// On Linux the draft has no name until it is whole, so no signal leaves it behind.
#[cfg(not(target_family = "wasm"))]
fn replace(
    path: &Path,
    has_other_names: bool,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    use std::io::{Read, Seek, SeekFrom};

    let mut draft = atomic_write_file::AtomicWriteFile::options()
        .read(true)
        .open(path)?;
    fill(&mut draft)?;
    if !has_other_names {
        return draft.commit();
    }
    // The other names must see the new content, so it is copied into the file itself. The part that
    // needs new room goes first, while the old content can still be kept.
    let mut file = File::options().write(true).open(path)?;
    let (old, new) = (file.seek(SeekFrom::End(0))?, draft.stream_position()?);
    draft.seek(SeekFrom::Start(old))?;
    if let Err(error) = io::copy(&mut draft, &mut file) {
        return file.set_len(old).and(Err(error));
    }
    draft.rewind()?;
    file.rewind()?;
    io::copy(&mut Read::take(&mut draft, old), &mut file)?;
    file.set_len(new)
}

#[cfg(target_family = "wasm")]
fn replace(
    path: &Path,
    _: bool,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    fill(&mut File::create(path)?)
}
