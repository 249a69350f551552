//! Tells a batch file's format from its first lines.

use std::io::Read;

use anyhow::{Result, bail};

use super::delimited::Header;
use super::fields::FieldMap;
use super::lines::{Line, Lines};
use super::objects;
use crate::json::Object;

/// Titles and notes above a header take at most so many lines.
const MAX_LINES_BEFORE_HEADER: usize = 50;

/// One row as the file has it.
pub struct Record {
    pub line: u64,
    /// As many as can be made out.
    pub fields: Object,
    /// Why the row cannot be used.
    pub fault: Option<String>,
}

impl Record {
    pub fn new(line: u64, fields: Result<Object, String>) -> Self {
        match fields {
            Ok(fields) => Self {
                line,
                fields,
                fault: None,
            },
            Err(fault) => Self {
                line,
                fields: Object::new(),
                fault: Some(fault),
            },
        }
    }
}

pub fn records(
    source: Box<dyn Read + Send>,
    map: &FieldMap,
) -> Result<Box<dyn Iterator<Item = Record> + Send>> {
    let mut lines = Lines::new(source)?;
    let mut above: Vec<Line> = Vec::new();
    while above.len() < MAX_LINES_BEFORE_HEADER {
        if lines.opens_array()? {
            return Ok(Box::new(objects::of_array(lines)));
        }
        let Some(line) = lines.next() else { break };
        let text = line.text.as_deref().unwrap_or("?").trim();
        if text.starts_with('{') {
            above.push(line);
            lines.put_back(above.into_iter());
            return Ok(Box::new(objects::of_lines(lines)));
        }
        if let Some(header) = Header::find(line.text.as_deref().unwrap_or(""), map)? {
            return Ok(Box::new(header.records(lines)));
        }
        if !text.is_empty() {
            above.push(line);
        }
    }
    if above.is_empty() {
        return Ok(Box::new(std::iter::empty()));
    }
    bail!(
        "it is not JSON, and none of its first lines is a header with the columns start and goal, discs, or answer \
         (--field NAME=COLUMN maps other names)"
    )
}
