//! CSV and TSV as spreadsheets save them.
//!
//! Cells are split here rather than by the `csv` crate, which lets an unclosed quote swallow the
//! rows after it without a word.

use anyhow::{Result, bail};
use serde_json::Value;

use super::fields::{FieldMap, jspsych_name, normalise};
use super::lines::{Line, Lines, MAX_ROW_BYTES};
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
            let has = |field: &str| {
                let is_named = |name: &String| {
                    *name == normalise(map.column(field)) || Some(&**name) == jspsych_name(field)
                };
                header.names.iter().any(is_named)
            };
            let has_puzzle_ids = has("id") && (header.names.len() == 1 || has("minimum"));
            (has("start") && has("goal")) || has("discs") || has("answer") || has_puzzle_ids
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
                let (cells, fault) = match first.text {
                    Ok(text) if text.trim() == "```" => continue,
                    Ok(text) => self.cells(&text, &mut lines),
                    Err(fault) => return Some(Record::new(line, Err(fault))),
                };
                let is_header_again = cells
                    .iter()
                    .map(|cell| normalise(cell))
                    .eq(self.names.iter().cloned());
                if fault.is_some() || !(is_header_again || are_blank(&cells)) {
                    return Some(self.record(line, cells, fault));
                }
            }
        })
    }

    /// A row's cells, and any fault. If its quotes do not close properly, only its first line is
    /// used up.
    fn cells(&self, first: &str, lines: &mut Lines) -> (Vec<String>, Option<String>) {
        let (mut cells, mut later, mut bytes) = (Cells::default(), Vec::new(), 0);
        let mut is_clean = cells.read(first, self.delimiter);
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
            return (cells.done, None);
        }
        // Plain TSV has no quoting, so there a quote may be just a character.
        let is_plain = self.delimiter == '\t' && later.is_empty() && !is_clean;
        lines.put_back(later.into_iter());
        let fault = (!is_plain).then(|| {
            "a cell's quotes are not closed, or a quote inside it is not doubled".to_owned()
        });
        (
            first.split(self.delimiter).map(String::from).collect(),
            fault,
        )
    }

    fn record(&self, line: u64, cells: Vec<String>, fault: Option<String>) -> Record {
        let (found, expected, delimiter) = (cells.len(), self.names.len(), self.delimiter);
        let surplus = (!are_blank(cells.get(expected..).unwrap_or_default()))
            .then(|| format!("the row has {found} cells, and the header {expected}; put quotes around a cell that holds {delimiter:?}"));
        let padded = cells.into_iter().chain(std::iter::repeat(String::new()));
        Record {
            line,
            fields: self
                .names
                .iter()
                .cloned()
                .zip(padded.map(Value::String))
                .collect(),
            fault: fault.or(surplus),
        }
    }
}

fn are_blank(cells: &[String]) -> bool {
    cells.iter().all(|cell| cell.trim().is_empty())
}
