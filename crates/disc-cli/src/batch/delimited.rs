//! CSV and TSV as spreadsheets save them.
//!
//! Cells are split here rather than by the `csv` crate, which lets an unclosed quote swallow the
//! rows after it without a word.

use anyhow::{Result, bail};
use serde_json::Value;

use super::lines::{Line, Lines, MAX_ROW_BYTES};
use super::row::{FieldMap, normalise};
use super::source::Record;

const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];

pub struct Header {
    delimiter: char,
    names: Vec<String>,
}

/// A row's cells so far.
#[derive(Default)]
struct Cells {
    done: Vec<String>,
    current: String,
    in_quotes: bool,
}

impl Cells {
    /// Returns false if text follows a closing quote.
    fn read(&mut self, line: &str, delimiter: char) -> bool {
        let (mut chars, mut closed, mut is_clean) = (line.chars().peekable(), false, true);
        while let Some(c) = chars.next() {
            match c {
                '"' if self.in_quotes && chars.next_if_eq(&'"').is_some() => self.current.push('"'),
                '"' if self.in_quotes => (self.in_quotes, closed) = (false, true),
                _ if self.in_quotes => self.current.push(c),
                _ if c == delimiter => {
                    self.done.push(std::mem::take(&mut self.current));
                    closed = false;
                }
                ' ' if closed || self.current.is_empty() => {}
                '"' if self.current.is_empty() && !closed => self.in_quotes = true,
                _ => {
                    is_clean &= !closed;
                    self.current.push(c);
                }
            }
        }
        if self.in_quotes {
            self.current.push('\n');
        } else {
            self.done.push(std::mem::take(&mut self.current));
        }
        is_clean
    }
}

impl Header {
    /// The line as a header, if it names the columns that a problem or an answer needs.
    pub fn find(line: &str, map: &FieldMap) -> Result<Option<Self>> {
        let headers = DELIMITERS.into_iter().map(|delimiter| {
            let mut cells = Cells::default();
            cells.read(line, delimiter);
            Self {
                delimiter,
                names: cells.done.iter().map(|name| normalise(name)).collect(),
            }
        });
        let fitting = headers.filter(|header| {
            let has = |field: &str| header.names.contains(&normalise(map.column(field)));
            (has("start") && has("goal")) || has("discs") || has("answer")
        });
        let Some(header) = fitting.max_by_key(|header| header.names.len()) else {
            return Ok(None);
        };
        if let Some(column) = map
            .columns()
            .map(normalise)
            .find(|column| header.names.iter().filter(|&name| name == column).count() > 1)
        {
            bail!("two columns are named {column:?}");
        }
        Ok(Some(header))
    }

    pub fn records(self, mut lines: Lines) -> impl Iterator<Item = Record> {
        std::iter::from_fn(move || {
            loop {
                let first = lines.next()?;
                let line = first.number;
                match self.cells(first, &mut lines) {
                    Ok(cells) if cells.iter().all(|cell| cell.trim().is_empty()) => {}
                    Ok(cells)
                        if cells
                            .iter()
                            .map(|cell| normalise(cell))
                            .eq(self.names.iter().cloned()) => {}
                    cells => {
                        return Some(Record {
                            line,
                            fields: cells.and_then(|cells| self.name(cells)),
                        });
                    }
                }
            }
        })
    }

    /// A row's cells. If its quotes do not close properly, only its first line is used up.
    fn cells(&self, first: Line, lines: &mut Lines) -> Result<Vec<String>, String> {
        let (mut cells, mut later, mut bytes) = (Cells::default(), Vec::new(), 0);
        let mut is_clean = cells.read(&first.text?, self.delimiter);
        while is_clean
            && cells.in_quotes
            && bytes < MAX_ROW_BYTES
            && let Some(line) = lines.next()
        {
            is_clean = line
                .text
                .as_ref()
                .is_ok_and(|text| cells.read(text, self.delimiter));
            bytes += size_of::<Line>() + line.text.as_ref().map_or(0, String::len);
            later.push(line);
        }
        if is_clean && !cells.in_quotes {
            return Ok(cells.done);
        }
        lines.put_back(later.into_iter());
        Err("a cell's quotes are not closed, or a quote inside it is not doubled".to_owned())
    }

    fn name(&self, cells: Vec<String>) -> Result<crate::json::Object, String> {
        if cells
            .iter()
            .skip(self.names.len())
            .any(|cell| !cell.trim().is_empty())
        {
            let (found, expected) = (cells.len(), self.names.len());
            return Err(format!(
                "the row has {found} cells, and the header {expected}; put quotes around a cell that holds {:?}",
                self.delimiter
            ));
        }
        let padded = cells.into_iter().chain(std::iter::repeat(String::new()));
        Ok(self
            .names
            .iter()
            .cloned()
            .zip(padded.map(Value::String))
            .collect())
    }
}
