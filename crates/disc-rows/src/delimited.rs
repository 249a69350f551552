//! CSV and TSV as spreadsheets save them, and R's tables.
//!
//! Cells are split here rather than by the `csv` crate, which lets an unclosed quote swallow the
//! rows after it without a word.

use crate::cell::Record;
use crate::columns::Columns;
use crate::error::Result;
use crate::header::{Header, are_blank};
use crate::lines::{Line, Lines, MAX_ROW_BYTES};

/// A space parts cells only in R's tables, whose names are all in quotes.
const DELIMITERS: [char; 5] = [' ', '\t', ';', ',', '|'];

const BAD_QUOTES: &str = "a cell's quotes are not closed, or a quote inside it is not doubled";
const LONE_QUOTE: &str =
    "a cell opens a quote that a later row closes, and both were read as plain text";

pub(crate) struct Delimited {
    header: Header,
    delimiter: char,
    is_quoted: bool,
    /// R puts a name before each row, and none above them. The first row tells.
    has_row_names: Option<bool>,
    /// A quote that is open at the end of a line before this one is known not to close properly.
    unclosed_until: u64,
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
    fn read(&mut self, line: &str, delimiter: char, has_escapes: bool) -> bool {
        let (mut chars, mut closed, mut is_clean) = (line.chars().peekable(), false, true);
        while let Some(c) = chars.next() {
            match c {
                '\\' if has_escapes && self.in_quotes && chars.next_if_eq(&'"').is_some() => {
                    self.current.push('"')
                }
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

impl Delimited {
    /// The table whose header this line is, if it is one.
    pub(crate) fn find(line: &str, columns: &Columns) -> Result<Option<Self>> {
        let mut best: Option<Self> = None;
        for delimiter in DELIMITERS {
            let mut cells = Cells::default();
            cells.read(line, delimiter, false);
            let is_quoted = line.matches('"').count() == 2 * cells.done.len();
            if (delimiter != ' ' || is_quoted)
                && let Some(header) = Header::find(&cells.done, columns)?
                && best
                    .as_ref()
                    .is_none_or(|best| best.header.names.len() <= header.names.len())
            {
                best = Some(Self {
                    header,
                    delimiter,
                    is_quoted,
                    has_row_names: None,
                    unclosed_until: 0,
                });
            }
        }
        Ok(best)
    }

    pub(crate) fn records(mut self, mut lines: Lines) -> impl Iterator<Item = Record> {
        let mut section = 0;
        std::iter::from_fn(move || {
            loop {
                let first = lines.next()?;
                let is_comment =
                    first.text.starts_with('#') && self.header.is_comment(&self.split(&first.text));
                if is_comment || first.text.trim() == "```" {
                    continue;
                }
                let (cells, remark) = self.cells(&first, &mut lines);
                let fault = first.fault.or_else(|| {
                    remark
                        .filter(|&remark| remark == BAD_QUOTES)
                        .map(String::from)
                });
                if fault.is_some() || !self.header.is_filler(&cells) {
                    let record = self.record(first.number, cells);
                    return Some(Record {
                        fault: fault.or(record.fault),
                        note: remark.filter(|&remark| remark == LONE_QUOTE),
                        section,
                        ..record
                    });
                }
                section += u32::from(!are_blank(&cells));
            }
        })
    }

    fn split<'a>(&self, line: &'a str) -> Vec<&'a str> {
        line.split(self.delimiter).collect()
    }

    /// A row's cells, and any remark. If its quotes do not close properly, only its first line is
    /// used up.
    fn cells(&mut self, first: &Line, lines: &mut Lines) -> (Vec<String>, Option<&'static str>) {
        let (mut cells, mut later, mut bytes) = (Cells::default(), Vec::new(), 0);
        let has_escapes = self.delimiter == ' ' || self.has_row_names == Some(true);
        let mut is_clean = cells.read(&first.text, self.delimiter, has_escapes);
        while is_clean
            && cells.in_quotes
            && first.number >= self.unclosed_until
            && bytes < MAX_ROW_BYTES
            && let Some(line) = lines.next()
        {
            is_clean = line.fault.is_none() && cells.read(&line.text, self.delimiter, has_escapes);
            bytes += size_of::<Line>() + line.text.len();
            later.push(line);
        }
        // Plain TSV has no quoting, so there a quote may be just a character.
        let (is_closed, tabs) = (is_clean && !cells.in_quotes, self.header.names.len() - 1);
        let is_whole_row = |line: &Line| tabs > 0 && line.text.matches('\t').count() == tabs;
        let remark = match (self.delimiter, later.last()) {
            ('\t', Some(last)) if is_closed && is_whole_row(first) && is_whole_row(last) => {
                Some(LONE_QUOTE)
            }
            _ if is_closed => return (cells.done, None),
            ('\t', None) if !is_clean => None,
            (_, last) => {
                self.unclosed_until = last.map_or(self.unclosed_until, |last| last.number);
                Some(BAD_QUOTES)
            }
        };
        lines.put_back(later.into_iter());
        let bare = |cell: &str| {
            let inner = cell
                .strip_prefix('"')
                .and_then(|rest| rest.strip_suffix('"'));
            inner
                .filter(|inner| remark.is_some() && !inner.contains('"'))
                .unwrap_or(cell)
                .to_owned()
        };
        (
            self.split(&first.text).into_iter().map(bare).collect(),
            remark,
        )
    }

    fn record(&mut self, line: u64, mut cells: Vec<String>) -> Record {
        let (expected, delimiter) = (self.header.names.len(), self.delimiter);
        let has_row_name = || {
            self.is_quoted
                && cells.len() == expected + 1
                && !are_blank(&cells[expected..])
                && (delimiter == ' ' || cells[0].parse::<u64>().is_ok())
        };
        if *self.has_row_names.get_or_insert_with(has_row_name) {
            cells.remove(0);
        }
        let fault = (!are_blank(cells.get(expected..).unwrap_or_default()))
            .then(|| format!("the row has {} cells, and the header {expected}; put quotes around a cell that holds {delimiter:?}", cells.len()));
        Record {
            fault,
            ..self.header.record(line, cells)
        }
    }
}
