//! Tells a batch file's format from its first lines.

use std::io::Read;

use anyhow::{Result, bail};

use super::delimited::Header;
use super::lines::{Line, Lines};
use super::objects;
use super::row::FieldMap;
use crate::json::Object;

/// Titles and notes above a header take at most so many lines.
const MAX_LINES_BEFORE_HEADER: usize = 50;

/// One row as the file has it.
pub struct Record {
    pub line: u64,
    /// Its fields, or why they cannot be read.
    pub fields: Result<Object, String>,
}

pub fn records(
    source: Box<dyn Read + Send>,
    map: &FieldMap,
) -> Result<Box<dyn Iterator<Item = Record> + Send>> {
    let mut lines = Lines::new(source)?;
    if lines.peek()? == Some(b'[') {
        return Ok(Box::new(objects::of_array(lines)));
    }
    let mut above: Vec<Line> = Vec::new();
    while above.len() < MAX_LINES_BEFORE_HEADER
        && let Some(line) = lines.next()
    {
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
