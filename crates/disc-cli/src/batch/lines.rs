//! A batch file as numbered lines of text, whatever its encoding and line endings.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub const MAX_ROW_BYTES: usize = 64 << 20;

fn too_long() -> String {
    format!("a row takes at most {} MiB", MAX_ROW_BYTES >> 20)
}

pub struct Line {
    pub number: u64,
    /// Without its ending; or why it cannot be read.
    pub text: Result<String, String>,
}

pub struct Lines {
    source: Box<dyn BufRead + Send>,
    /// The number of the line that `source` is in.
    number: u64,
    after_return: bool,
    put_back: VecDeque<Line>,
}

impl Lines {
    pub fn new(mut source: Box<dyn Read + Send>) -> io::Result<Self> {
        let mut start = Vec::new();
        source.by_ref().take(3).read_to_end(&mut start)?;
        // One more read, so that more than those three bytes are at hand.
        let mut more = [0; 256];
        let length = if start.len() == 3 {
            source.read(&mut more)?
        } else {
            0
        };
        start.extend(&more[..length]);
        let (encoding, mark) = Encoding::for_bom(&start).unwrap_or(match start[..] {
            [1..=127, 0, ..] => (UTF_16LE, 0),
            [0, 1..=127, 0, ..] => (UTF_16BE, 0),
            _ => (UTF_8, 0),
        });
        let rest = io::Cursor::new(start.split_off(mark)).chain(source);
        let source: Box<dyn BufRead + Send> = if encoding == UTF_8 {
            Box::new(BufReader::new(rest))
        } else {
            Box::new(BufReader::new(
                DecodeReaderBytesBuilder::new()
                    .encoding(Some(encoding))
                    .build(rest),
            ))
        };
        Ok(Self {
            source,
            number: 1,
            after_return: false,
            put_back: VecDeque::new(),
        })
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    /// Has these lines come next.
    pub fn put_back(&mut self, lines: impl DoubleEndedIterator<Item = Line>) {
        lines.rev().for_each(|line| self.put_back.push_front(line));
    }

    /// Whether what is at hand opens a JSON array of rows, rather than a title in brackets.
    pub fn opens_array(&mut self) -> io::Result<bool> {
        let mut marks = self
            .source
            .fill_buf()?
            .iter()
            .filter(|byte| !byte.is_ascii_whitespace());
        Ok(marks.next() == Some(&b'[')
            && !marks.next().is_some_and(|byte| byte.is_ascii_alphabetic()))
    }

    /// The bytes up to one for which `ends` holds, and that byte unless the file ends first. Past
    /// the limit on a row they are dropped.
    pub fn take_until(&mut self, mut ends: impl FnMut(u8) -> bool) -> Option<(Line, Option<u8>)> {
        let (mut bytes, mut number, mut length, mut last) = (Vec::new(), None, 0, None);
        while last.is_none() {
            let buffer = match self.source.fill_buf() {
                Ok([]) if length == 0 => return None,
                Ok([]) => break,
                Ok(buffer) => buffer,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => {
                    self.source = Box::new(io::empty());
                    return Some((
                        Line {
                            number: self.number,
                            text: Err(error.to_string()),
                        },
                        None,
                    ));
                }
            };
            let mut taken = 0;
            for &byte in buffer {
                taken += 1;
                if std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n' {
                    continue;
                }
                if !byte.is_ascii_whitespace() {
                    number.get_or_insert(self.number);
                }
                self.number += u64::from(matches!(byte, b'\r' | b'\n'));
                if ends(byte) {
                    last = Some(byte);
                    break;
                }
                length += 1;
                if length <= MAX_ROW_BYTES {
                    bytes.push(byte);
                }
            }
            self.source.consume(taken);
        }
        let text = String::from_utf8(bytes).unwrap_or_else(|error| {
            WINDOWS_1252
                .decode_without_bom_handling(error.as_bytes())
                .0
                .into_owned()
        });
        let text = if length > MAX_ROW_BYTES {
            Err(too_long())
        } else {
            Ok(text)
        };
        Some((
            Line {
                number: number.unwrap_or(self.number),
                text,
            },
            last,
        ))
    }
}

impl Iterator for Lines {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        self.put_back
            .pop_front()
            .or_else(|| Some(self.take_until(|byte| matches!(byte, b'\r' | b'\n'))?.0))
    }
}
