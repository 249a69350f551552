//! Tells a picture or an archive from text, so that its bytes are never read as words.

use std::io::{self, Cursor, Read};

use infer::{Matcher, archive};

use crate::Decoder;

/// Enough for each of the signatures below.
const SIGNATURE_BYTES: usize = 12;

/// Those whose signature no text begins with by chance.
const KINDS: [(Matcher, &str); 8] = [
    (infer::image::is_png, "a PNG picture"),
    (infer::image::is_jpeg, "a JPEG picture"),
    (infer::image::is_webp, "a WebP picture"),
    (archive::is_pdf, "a PDF document"),
    (archive::is_zip, "a workbook, a document or a ZIP archive"),
    (archive::is_msi, "an old Office workbook or document"),
    (archive::is_gz, "a gzip archive"),
    (archive::is_7z, "a 7z archive"),
];

/// The same source, unless it is a known kind of file that is not text.
///
/// # Errors
///
/// If the source fails; or with `InvalidData` and the kind of file.
pub fn text_only<R: Read>(mut source: R) -> io::Result<impl Read + use<R>> {
    // One read, since a program that sends a short line waits for its result.
    let mut start = vec![0; SIGNATURE_BYTES];
    let length = source.read(&mut start)?;
    start.truncate(length);
    match KINDS.iter().find(|(matches, _)| matches(&start)) {
        Some((_, kind)) => Err(io::Error::new(
            io::ErrorKind::InvalidData,
            format!("it is {kind}, not text"),
        )),
        None => Ok(Cursor::new(start).chain(source)),
    }
}

/// All of a source's text.
///
/// ```
/// let error = disc_io::read_text(&b"\x89PNG\r\n\x1a\n"[..]).unwrap_err();
/// assert_eq!(error.to_string(), "it is a PNG picture, not text");
/// ```
///
/// # Errors
///
/// As for [`text_only`].
pub fn read_text(source: impl Read) -> io::Result<String> {
    io::read_to_string(Decoder::new(text_only(source)?)?)
}
