//! Bytes to UTF-8, for answers and for files of rows.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The other encodings would bring 130 kB of tables to a page, which has its own decoders.
const IS_UTF8_ONLY: bool = cfg!(target_family = "wasm");

fn not_utf8() -> io::Error {
    io::Error::new(
        io::ErrorKind::InvalidData,
        "it is not UTF-8, and WebAssembly reads no other encoding; decode it first",
    )
}

/// Reads UTF-8, UTF-16 or Windows-1252 as UTF-8, without its byte order mark. In WebAssembly it reads only UTF-8.
///
/// ```
/// let text = disc_io::Decoder::new(&b"caf\xe9"[..]).and_then(std::io::read_to_string)?;
/// assert_eq!(text, "café");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Decoder<R> {
    source: Encoded<io::Chain<io::Cursor<Vec<u8>>, R>>,
    converted: io::Cursor<Vec<u8>>,
    has_bom: bool,
    is_foreign: bool,
}

enum Encoded<R> {
    Bytes(R),
    /// Buffered, as a read of under four bytes at the end would lose part of a character.
    Utf16(Box<io::BufReader<encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>>>),
}

impl<R: Read> Decoder<R> {
    /// Reads the first bytes, which tell the encoding.
    ///
    /// # Errors
    ///
    /// If the source fails.
    pub fn new(mut source: R) -> io::Result<Self> {
        let mut start = Vec::with_capacity(3);
        source.by_ref().take(3).read_to_end(&mut start)?;
        let (encoding, mark) = Encoding::for_bom(&start).unwrap_or(match start[..] {
            [1..=127, 0, ..] => (UTF_16LE, 0),
            [0, 1..=127, 0] => (UTF_16BE, 0),
            _ => (UTF_8, 0),
        });
        start.drain(..mark);
        let rest = io::Cursor::new(start).chain(source);
        let source = if encoding == UTF_8 {
            Encoded::Bytes(rest)
        } else if IS_UTF8_ONLY {
            return Err(not_utf8());
        } else {
            let mut builder = DecodeReaderBytesBuilder::new();
            let text = builder.encoding(Some(encoding)).build(rest);
            Encoded::Utf16(Box::new(io::BufReader::new(text)))
        };
        Ok(Self {
            source,
            converted: io::Cursor::default(),
            has_bom: mark > 0,
            is_foreign: encoding != UTF_8,
        })
    }
}

impl<R> Decoder<R> {
    /// Whether the text began with a byte order mark.
    pub fn has_bom(&self) -> bool {
        self.has_bom
    }

    /// Whether anything read so far was not UTF-8.
    pub fn has_converted(&self) -> bool {
        self.is_foreign
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let source = match (&mut self.source, self.converted.read(buffer)?) {
            (Encoded::Utf16(_), _) if IS_UTF8_ONLY => return Err(not_utf8()),
            (Encoded::Utf16(text), _) => return text.read(buffer),
            (Encoded::Bytes(source), 0) => source,
            (_, waiting) => return Ok(waiting),
        };
        let length = source.read(buffer)?;
        if Encoding::utf8_valid_up_to(&buffer[..length]) == length {
            return Ok(length);
        }
        // The read may have ended inside a character.
        let mut bytes = buffer[..length].to_vec();
        let is_cut = |bytes: &[u8]| {
            let tail = bytes[bytes.len().saturating_sub(4)..].utf8_chunks().last();
            tail.and_then(|tail| str::from_utf8(tail.invalid()).err())
                .is_some_and(|error| error.error_len().is_none())
        };
        while bytes.len() < length + 64
            && is_cut(&bytes)
            && source.by_ref().take(1).read_to_end(&mut bytes)? > 0
        {}
        let mut text = String::new();
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            if !IS_UTF8_ONLY {
                text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
            } else if !chunk.invalid().is_empty() {
                return Err(not_utf8());
            }
            self.is_foreign |= !chunk.invalid().is_empty();
        }
        self.converted = io::Cursor::new(text.into_bytes());
        self.converted.read(buffer)
    }
}

impl<R> std::fmt::Debug for Decoder<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Decoder").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf16_that_stops_inside_a_character_is_whole_in_reads_of_any_size() {
        for size in 1..8 {
            let mut decoder = Decoder::new(&b"\xff\xfeA\0\x92\x21C"[..]).unwrap();
            let (mut text, mut buffer) = (Vec::new(), vec![0; size]);
            while let length @ 1.. = decoder.read(&mut buffer).unwrap() {
                text.extend_from_slice(&buffer[..length]);
            }
            assert_eq!(text, "A→\u{fffd}".as_bytes(), "{size}");
        }
    }
}
