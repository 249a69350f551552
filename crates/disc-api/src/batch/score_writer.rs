//! Scores as CSV.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use super::row_writer::{cell, kept_cell, plain, write_record};
use crate::Columns;
use crate::reply::{Participant, Trial};

/// Writes a table with a row for each trial, or for each participant.
///
/// ```
/// let mut table = Vec::new();
/// disc_api::ScoreWriter::of_participants(&mut table, &disc_api::Columns::new())?;
/// assert!(table.starts_with(b"participant,trials,solved,"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct ScoreWriter<W> {
    out: W,
    columns: Vec<String>,
}

impl<W: Write> ScoreWriter<W> {
    /// Writes the header of a table of [trials](Trial).
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn of_trials(out: W, columns: &Columns) -> io::Result<Self> {
        Self::new(out, Trial::COLUMNS, columns)
    }

    /// Writes the header of a table of [participants](Participant).
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn of_participants(out: W, columns: &Columns) -> io::Result<Self> {
        Self::new(out, Participant::COLUMNS, columns)
    }

    fn new(mut out: W, own: &str, columns: &Columns) -> io::Result<Self> {
        let kept = columns.kept().iter().cloned().map(Trial::kept_name);
        let columns: Vec<String> = own.split(' ').map(String::from).chain(kept).collect();
        write_record(&mut out, columns.iter().map(|column| cell(column)))?;
        Ok(Self { out, columns })
    }

    /// Writes one row.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn write(&mut self, row: &impl Serialize) -> io::Result<()> {
        let fields = serde_json::to_value(row)?;
        let text = |column: &String| match fields
            .get(column)
            .unwrap_or_else(|| column.split('.').fold(&fields, |value, key| &value[key]))
        {
            Value::Null if column == "practice" => "false".to_owned(),
            Value::Null => String::new(),
            Value::String(text) => kept_cell(text),
            Value::Array(notes) if column == "notes" => cell(
                &notes
                    .iter()
                    .filter_map(Value::as_str)
                    .collect::<Vec<&str>>()
                    .join("; "),
            ),
            moves if column == "best_first_moves" => cell(&plain(moves, "from")),
            other => kept_cell(&other.to_string()),
        };
        write_record(&mut self.out, self.columns.iter().map(text))
    }
}
