//! A file as numbered lines of text, whatever its encoding and line endings.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use disc_io::Decoder;

pub(crate) const MAX_ROW_BYTES: usize = 64 << 20;

/// So much shows whether a text opens a JSON array.
const OPENING_BYTES: usize = 16;

pub(crate) struct Line {
    pub(crate) number: u64,
    /// Without its ending.
    pub(crate) text: String,
    /// Why that is only its beginning.
    pub(crate) fault: Option<String>,
}

pub(crate) struct Lines {
    source: Box<dyn BufRead + Send>,
    /// The number of the line that `source` is in.
    number: u64,
    after_return: bool,
    put_back: VecDeque<Line>,
}

impl Lines {
    pub(crate) fn new(source: Box<dyn Read + Send>) -> io::Result<Self> {
        let (mut source, mut start) = (
            BufReader::with_capacity(64 << 10, Decoder::new(source)?),
            Vec::new(),
        );
        // A program that sends one short line waits for its result.
        while start.len() < OPENING_BYTES
            && !start.contains(&b'\n')
            && !source.fill_buf()?.is_empty()
        {
            start.extend(source.buffer());
            source.consume(source.buffer().len());
        }
        Ok(Self {
            source: Box::new(io::Cursor::new(start).chain(source)),
            number: 1,
            after_return: false,
            put_back: VecDeque::new(),
        })
    }

    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    /// Has these lines come next.
    pub(crate) fn put_back(&mut self, lines: impl DoubleEndedIterator<Item = Line>) {
        lines.rev().for_each(|line| self.put_back.push_front(line));
    }

    /// Whether what is at hand opens a JSON array of rows, rather than a title in brackets.
    pub(crate) fn opens_array(&mut self) -> io::Result<bool> {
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
    pub(crate) fn take_until(
        &mut self,
        mut ends: impl FnMut(u8) -> bool,
    ) -> Option<(Line, Option<u8>)> {
        let (mut bytes, mut number, mut last, mut fault) = (Vec::new(), None, None, None);
        while last.is_none() {
            let buffer = match self.source.fill_buf() {
                Ok([]) if bytes.is_empty() => return None,
                Ok([]) => break,
                Ok(buffer) => buffer,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => {
                    (self.source, fault) = (
                        Box::new(io::empty()),
                        Some(format!("the file cannot be read further: {error}")),
                    );
                    break;
                }
            };
            let skipped = usize::from(std::mem::take(&mut self.after_return) && buffer[0] == b'\n');
            let rest = &buffer[skipped..];
            let length = rest
                .iter()
                .position(|&byte| ends(byte))
                .unwrap_or(rest.len());
            last = rest.get(length).copied();
            let taken = &rest[..length + usize::from(last.is_some())];
            let blank = taken.len() - taken.trim_ascii_start().len();
            if blank < taken.len() {
                number.get_or_insert_with(|| self.number + line_ends(&taken[..blank]));
            }
            (self.number, self.after_return) =
                (self.number + line_ends(taken), taken.last() == Some(&b'\r'));
            let room = MAX_ROW_BYTES - bytes.len();
            bytes.extend_from_slice(&rest[..length.min(room)]);
            if length > room {
                fault = Some(format!("a row takes at most {} MiB", MAX_ROW_BYTES >> 20));
            }
            let used = skipped + taken.len();
            self.source.consume(used);
        }
        // A row that is too long may have been cut inside a character.
        let text = String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        Some((
            Line {
                number: number.unwrap_or(self.number),
                text,
                fault,
            },
            last,
        ))
    }
}

fn line_ends(bytes: &[u8]) -> u64 {
    let count = |end: u8| bytes.iter().filter(|&&byte| byte == end).count();
    match count(b'\r') {
        0 => count(b'\n') as u64,
        returns => {
            (returns + count(b'\n') - bytes.windows(2).filter(|pair| pair == b"\r\n").count())
                as u64
        }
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
