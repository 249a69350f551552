//! Bytes to lines, in constant memory.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Deviation, GradeError};

/// A longer line is read in pieces, cut between items.
pub(super) const MAX_PIECE_BYTES: usize = 128 << 10;
const FIRST_READ_BYTES: usize = 2 << 10;

/// How a piece of text ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    LineFeed,
    /// CR, or CR LF.
    Return,
    /// The line goes on.
    Cut,
    /// The line goes on, and there was nowhere to cut it.
    TooLong,
}

/// The source as UTF-8, and what that took.
pub(super) fn decode<'a>(
    mut source: impl Read + 'a,
) -> io::Result<(Box<dyn Read + 'a>, Vec<Deviation>)> {
    let mut start = Vec::new();
    source.by_ref().take(4).read_to_end(&mut start)?;
    let (encoding, mark) = Encoding::for_bom(&start).unwrap_or(match start[..] {
        [1..=127, 0, _, 0] => (UTF_16LE, 0),
        [0, 1..=127, 0, _] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    let mut deviations = Vec::from_iter((mark > 0).then_some(Deviation::Bom));
    let rest = io::Cursor::new(start.split_off(mark)).chain(source);
    if encoding == UTF_8 {
        return Ok((Box::new(rest), deviations));
    }
    deviations.push(Deviation::Encoding);
    Ok((
        Box::new(
            DecodeReaderBytesBuilder::new()
                .encoding(Some(encoding))
                .build(rest),
        ),
        deviations,
    ))
}

/// What is not UTF-8 is taken for Windows-1252, and comes back owned.
pub(super) fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(
        |_| WINDOWS_1252.decode_without_bom_handling(bytes).0,
        Cow::Borrowed,
    )
}

pub(super) trait LineReader {
    /// Takes one line, and returns whether to go on.
    fn take(&mut self, line: &[u8], ending: Ending) -> Result<bool, GradeError>;

    /// May take whole lines from the start of `text`, and returns the bytes taken.
    fn skim(&mut self, text: &[u8]) -> Result<usize, GradeError>;
}

pub(super) fn read_lines(
    mut source: impl Read,
    reader: &mut impl LineReader,
) -> Result<(), GradeError> {
    let (mut buffer, mut filled) = (vec![0; FIRST_READ_BYTES], 0);
    loop {
        // Filling the whole buffer makes the pieces the same however the source delivers them.
        while filled < buffer.len() {
            match source.read(&mut buffer[filled..]) {
                Ok(0) => break,
                Ok(bytes) => filled += bytes,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        let (text, is_last) = (&buffer[..filled], filled < buffer.len());
        let mut start = 0;
        while let Some(length) = memchr::memchr2(b'\n', b'\r', &text[start..]) {
            let end = start + length;
            let is_return = text[end] == b'\r';
            if is_return && end + 1 == filled && !is_last {
                break;
            }
            if !reader.take(
                &text[start..end],
                if is_return {
                    Ending::Return
                } else {
                    Ending::LineFeed
                },
            )? {
                return Ok(());
            }
            start = end + 1 + usize::from(is_return && text.get(end + 1) == Some(&b'\n'));
            start += reader.skim(&text[start..])?;
        }
        if is_last {
            return reader.take(&text[start..], Ending::LineFeed).map(drop);
        }
        if start == 0 && filled == MAX_PIECE_BYTES {
            let cut = cut_between_items(text);
            start = cut.unwrap_or(filled);
            if !reader.take(&text[..start], cut.map_or(Ending::TooLong, |_| Ending::Cut))? {
                return Ok(());
            }
        }
        buffer.copy_within(start..filled, 0);
        filled -= start;
        buffer.resize(MAX_PIECE_BYTES.min(8 * buffer.len()), 0);
    }
}

/// Just past the last separator, of the kind least likely to be inside a move.
fn cut_between_items(text: &[u8]) -> Option<usize> {
    let half = text.len() / 2;
    let separators: [&[u8]; 9] = [b"},", b"],", b"),", b"] ", b") ", b";", b",", b". ", b" "];
    separators
        .into_iter()
        .find_map(|mark| Some(half + memchr::memmem::rfind(&text[half..], mark)? + mark.len()))
}
